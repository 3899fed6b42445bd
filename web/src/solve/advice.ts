/** What a person can do in the editor about text that is not a board. */
import { SIDES, sizeName } from '../engine/boards';
import { messageOf, type ReadFacts } from '../engine/library';
import { factsOf } from '../engine/reading';

function advice({ sizes }: ReadFacts): string {
  const names = sizes
    .filter((sides) => sides.every((side) => SIDES.includes(side)))
    .map(([rows, columns]) => sizeName({ rows, columns }));
  return names.length > 0 ? `, or set Rows and Columns to ${names.join(' or ')}` : '';
}

/** The message of an error from `readPuzzle`, with advice after its cause and above its excerpt. */
export function withAdvice(error: unknown): string {
  const facts = factsOf(error);
  const [cause = '', ...excerpt] = messageOf(error).split('\n');
  return [cause + (facts ? advice(facts) : ''), ...excerpt].join('\n');
}
