import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './Icon';

interface Props {
  onDismiss?: () => void;
  children: ComponentChildren;
}

/** A fault that can be dismissed. */
export function Notice({ onDismiss, children }: Props): JSX.Element | null {
  const [isOpen, setOpen] = useState(true);
  function dismiss(): void {
    setOpen(false);
    onDismiss?.();
  }
  if (!isOpen) return null;
  return (
    <div class="notice">
      {children}
      <button type="button" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}
