import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Fault } from './Fault';
import { Icon } from './Icon';

/** A fault that can be dismissed. */
export function Notice(props: { lead: string; message: string }): JSX.Element | null {
  const [isOpen, setOpen] = useState(true);
  if (!isOpen) return null;
  return (
    <div class="notice">
      <Fault {...props} />
      <button type="button" aria-label="Dismiss" onClick={() => setOpen(false)}>
        <Icon name="close" />
      </button>
    </div>
  );
}
