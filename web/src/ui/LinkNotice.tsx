import type { JSX } from 'preact';
import { More } from './More';
import { Notice } from './Notice';

interface Props {
  /** The library's words, which are folded away. */
  message: string;
  needsNetwork?: boolean;
  onDismiss?: () => void;
}

/** Says in plain words that a link is of no use. */
export function LinkNotice({ message, needsNetwork, onDismiss }: Props): JSX.Element {
  return (
    <Notice onDismiss={onDismiss}>
      <div class="fault" role="alert">
        <p>
          <strong>This link cannot be opened.</strong>{' '}
          {needsNetwork
            ? 'It needs the network once. Connect, and reload the page.'
            : 'Part of it is missing or was changed. Ask the sender for it again.'}
        </p>
        <More label="What is wrong">
          <p>{message.split('\n')[0]}</p>
        </More>
      </div>
    </Notice>
  );
}
