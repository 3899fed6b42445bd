import type { JSX } from 'preact';

/** The library's errors have the cause on the first line, and below it the place in the text. */
export function Fault({ lead, message }: { lead: string; message: string }): JSX.Element {
  const [cause, ...excerpt] = message.split('\n');
  return (
    <div class="fault" role="alert">
      <p>
        <strong>{lead}</strong> {cause}
      </p>
      {excerpt.length > 0 && <pre aria-hidden="true">{excerpt.join('\n')}</pre>}
    </div>
  );
}
