/** Words that stay folded away until someone asks for them. */
import type { ComponentChildren, JSX } from 'preact';

interface Props {
  label: string;
  /** With `onToggle`, this lets the caller keep the state. */
  isOpen?: boolean;
  onToggle?: (isOpen: boolean) => void;
  children: ComponentChildren;
}

export function More({ label, isOpen, onToggle, children }: Props): JSX.Element {
  /** Only a press scrolls. A fold that comes back open must leave the page where it is. */
  function reveal(event: MouseEvent): void {
    const fold = (event.currentTarget as HTMLElement).closest('details');
    if (fold && !fold.open) setTimeout(() => fold.scrollIntoView({ block: 'nearest' }), 50);
  }
  return (
    <details class="more" open={isOpen} onToggle={(event) => onToggle?.(event.currentTarget.open)}>
      <summary onClick={reveal}>{label}</summary>
      <div>{children}</div>
    </details>
  );
}
