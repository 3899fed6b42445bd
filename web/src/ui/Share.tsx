import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { announce } from './announce';
import { Icon } from './Icon';

/** Copies a link, and shows it too, since a browser may refuse the clipboard. */
export function Share({ label, link }: { label: string; link: string }): JSX.Element {
  const [shown, setShown] = useState<{ link: string; note: string }>();
  async function copy(): Promise<void> {
    let note = 'Link copied';
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      note = 'Copy this link';
    }
    setShown({ link, note });
    announce(note);
  }
  return (
    <>
      <button type="button" onClick={() => void copy()}>
        <Icon name="link" />
        {label}
      </button>
      {shown?.link === link && (
        <label class="labelled wide">
          <span>{shown.note}</span>
          <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
      )}
    </>
  );
}
