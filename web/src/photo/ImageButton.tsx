/** The ways in which an image comes into the page. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Icon } from '../ui/Icon';

interface Props {
  /** Has a phone open its camera. Other devices offer their files. */
  camera?: boolean;
  onImage: (file: File) => unknown;
  children: ComponentChildren;
}

export function ImageButton({ camera, onImage, children }: Props): JSX.Element {
  return (
    <label class={camera ? 'button file camera' : 'button file'}>
      <Icon name={camera ? 'camera' : 'image'} />
      {children}
      <input
        type="file"
        accept="image/*"
        capture={camera ? 'environment' : undefined}
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          // Otherwise choosing the same file again would be no change.
          input.value = '';
          if (file) onImage(file);
        }}
      />
    </label>
  );
}

/** Calls `onImage` with a file that is pasted or dropped anywhere on the page. */
export function usePastedImage(onImage: (file: File) => unknown): void {
  useLayoutEffect(() => {
    function take(event: Event, file: File | undefined): void {
      if (!file) return;
      event.preventDefault();
      onImage(file);
    }
    function onPaste(event: ClipboardEvent): void {
      const data = event.clipboardData;
      // A spreadsheet copies its cells both as text and as an image, and the text is exact.
      if (!data?.getData('text').includes('\t')) take(event, data?.files[0]);
    }
    const onDrop = (event: DragEvent): void => take(event, event.dataTransfer?.files[0]);
    function allowDrop(event: DragEvent): void {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    }
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener('paste', onPaste, options);
    addEventListener('drop', onDrop, options);
    addEventListener('dragover', allowDrop, options);
    return () => listening.abort();
  }, [onImage]);
}
