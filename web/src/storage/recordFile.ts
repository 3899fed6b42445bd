/** The file that records are exported to. `docs/web.md` gives its form, which opens for ever. */
import { sizeName } from '../engine/boards';
import { messageOf } from '../engine/library';
import { isSide, readRecording, type Recording } from './recordings';
import { type FullRecord, readResult, type Result } from './records';
import { type Fields, isCount } from './store';

const FORMAT = 'taquin records';
const VERSION = 1;
/** Room for 100,000 games on 4×4. Reading a video that was chosen by mistake would stall the page. */
const MOST_MEGABYTES = 100;
/** A date in seconds falls before the first of these years, and one in microseconds after the last. */
const [FIRST_YEAR, LAST_YEAR] = [1980, 2999];

/** JSON, with one record on each line. */
export function writeRecordFile(records: FullRecord[]): string {
  const lines = records.map(({ id, result, recording }) =>
    JSON.stringify({ id, ...result, hasReplay: undefined, replay: recording }),
  );
  return `{"format":"${FORMAT}","version":${VERSION},"records":[\n${lines.join(',\n')}\n]}\n`;
}

/** Throws at the first fault, with its cause and place. */
export async function readRecordFile(file: Blob): Promise<FullRecord[]> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
  const { format, version, records } = parse(await file.text());
  if (format !== FORMAT) throw new Error('it is not a file of taquin’s records');
  if (isCount(version) && version > VERSION)
    throw new Error(`it is of version ${version}, from a later taquin`);
  if (version !== VERSION) throw new Error(`“version” is not the number ${VERSION}`);
  if (!Array.isArray(records)) throw new Error('it has no list of records');
  const seen = new Set<string>();
  return records.map((fields: Fields | null, index) => {
    try {
      const record = readRecord(fields ?? {});
      if (seen.has(record.id)) throw new Error('an earlier record has the same “id”');
      seen.add(record.id);
      return record;
    } catch (error) {
      throw new Error(`in record ${index + 1}, ${messageOf(error)}`, { cause: error });
    }
  });
}

function parse(text: string): Fields {
  if (text.trim() === '') throw new Error('it is empty');
  try {
    return (JSON.parse(text) ?? {}) as Fields;
  } catch (error) {
    const detail = messageOf(error).replaceAll(/\s+/g, ' ');
    throw new Error(`it is not whole JSON in UTF-8 (${detail})`, { cause: error });
  }
}

function readRecord(fields: Fields): FullRecord {
  const { id, replay } = fields;
  if (typeof id !== 'string' || !/^[\w-]{1,64}$/.test(id))
    throw new Error('“id” is missing, or is not a short word of letters and digits');
  const result = readResult({ ...fields, hasReplay: replay !== undefined });
  if (!isSide(result.rows) || !isSide(result.columns))
    throw new Error(`the size ${sizeName(result)} is not from 2×2 to 10×10`);
  if (result.date < Date.UTC(FIRST_YEAR, 0) || result.date >= Date.UTC(LAST_YEAR + 1, 0))
    throw new Error(
      `“date” is not in the years ${FIRST_YEAR} to ${LAST_YEAR}; it must count milliseconds since 1970`,
    );
  return { id, result, recording: result.hasReplay ? readReplay(replay, result) : undefined };
}

function readReplay(replay: unknown, result: Result): Recording {
  try {
    const recording = readRecording(replay);
    const [first, times] = [recording[0], recording.flatMap((board) => board.times)];
    const fits =
      first &&
      sizeName(first.start) === sizeName(result) &&
      times.length === result.slides &&
      times.at(-1) === result.milliseconds;
    if (!fits) throw new Error('it differs from the record in size, slides or time');
    return recording;
  } catch (error) {
    throw new Error(`the replay is damaged: ${messageOf(error)}`, { cause: error });
  }
}
