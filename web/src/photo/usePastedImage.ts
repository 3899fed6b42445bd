import { useLayoutEffect } from 'preact/hooks';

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
