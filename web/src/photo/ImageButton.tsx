/** A button that takes a photo or chooses an image. */
import type { ComponentChildren, JSX } from 'preact';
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
