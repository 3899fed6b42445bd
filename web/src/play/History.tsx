/** Every recorded game, to replay or to delete. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { clock, count, moment } from '../engine/words';
import { keptRecordings } from '../storage/recordings';
import { removeRecord, type Result, results } from '../storage/records';
import { Choice } from '../ui/controls';
import { More } from '../ui/More';
import { GameList, type GameRow, useDeletions } from './GameList';
import { groupOf, kindName, kindNames } from './groups';
import { ReplayButton } from './Replay';

/** With the controls above them, these fit a phone's screen. */
const FIRST_ROWS = 5;

const ORDERS = { latest: 'Latest', fastest: 'Fastest' };

function describe(id: string, result: Result): GameRow {
  const name = `${kindName(result)} in ${clock(result.milliseconds)}`;
  return {
    name,
    detail: [count(result.slides, 'slide'), groupOf(result), moment(result.date)].join(' · '),
    action: result.hasReplay && (
      <ReplayButton label={`Replay ${name}`} load={async () => (await keptRecordings([id]))[0]} />
    ),
  };
}

export function History(): JSX.Element | null {
  const deletions = useDeletions(results.value, removeRecord);
  const [kind, setKind] = useState('');
  const [order, setOrder] = useState<keyof typeof ORDERS>('latest');
  if (deletions.entries.length === 0) return null;
  const rank = (result: Result): number =>
    order === 'latest' ? -result.date : result.milliseconds;
  const entries = deletions.entries
    .filter(([, result]) => kind === '' || kindName(result) === kind)
    .sort(([idA, a], [idB, b]) => rank(a) - rank(b) || idA.localeCompare(idB));
  return (
    <More label="All games">
      <div class="row">
        <select
          aria-label="Size and mode"
          value={kind}
          onChange={(event) => setKind(event.currentTarget.value)}
        >
          <option value="">Any size</option>
          {kindNames(deletions.entries.map(([, result]) => result)).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Choice label="Order" options={ORDERS} value={order} onChange={setOrder} />
      </div>
      <GameList {...{ entries, deletions, describe }} firstRows={FIRST_ROWS} />
    </More>
  );
}
