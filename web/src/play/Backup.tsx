/** Export and import of records, and whether the browser will keep them. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../engine/library';
import { count } from '../engine/words';
import { isPersistent } from '../storage/persistence';
import { readRecordFile, writeRecordFile } from '../storage/recordFile';
import { addRecords, allRecords, results } from '../storage/records';
import { Fault } from '../ui/Fault';

/** Safari reads the file only once the user has agreed to the download. */
const DOWNLOAD_MILLISECONDS = 60_000;

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

function storageWords(): string {
  if (isPersistent.value)
    return 'This browser has granted persistent storage, and keeps your records until you clear its data.';
  const request =
    results.value.size > 0
      ? 'This browser has not granted persistent storage, so it may clear your records.'
      : 'The page asks for persistent storage once you have a record.';
  return `${request} Safari deletes a site’s data after seven days without a visit, so export a copy.`;
}

export function Backup(): JSX.Element {
  const [outcome, setOutcome] = useState<{ note?: string; fault?: string }>();
  const [chooser, report] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => {
    if (outcome) report.current?.scrollIntoView({ block: 'nearest' });
  }, [outcome]);

  async function exportAll(): Promise<void> {
    const records = await allRecords();
    if (records.length === 0) return setOutcome({ note: 'There are no records yet.' });
    const day = new Date().toISOString().slice(0, 'YYYY-MM-DD'.length);
    download(`taquin-records-${day}.json`, writeRecordFile(records));
    const replays = records.filter(({ recording }) => recording).length;
    setOutcome({ note: `Exported ${count(records.length, 'game')}, ${replays} with a replay.` });
  }

  async function importFrom(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    try {
      const records = await readRecordFile(file);
      const { added, replaysRestored } = await addRecords(records);
      const known = added < records.length ? ` You had ${records.length - added} already.` : '';
      const restored = replaysRestored > 0 ? ` Restored ${count(replaysRestored, 'replay')}.` : '';
      setOutcome({ note: `Imported ${count(added, 'game')}.${known}${restored}` });
    } catch (error) {
      setOutcome({ fault: `${file.name}: ${messageOf(error)}` });
    }
    input.value = '';
  }

  return (
    <>
      <p class="faint">{storageWords()}</p>
      <div class="row actions">
        <button type="button" onClick={() => void exportAll()}>
          Export
        </button>
        <button type="button" onClick={() => chooser.current?.click()}>
          Import
        </button>
        <input
          ref={chooser}
          hidden
          type="file"
          accept=".json,application/json"
          aria-label="File of records"
          onChange={(event) => void importFrom(event.currentTarget)}
        />
      </div>
      <div ref={report} class="outcome">
        <p role="status">{outcome?.note}</p>
        {outcome?.fault && <Fault lead="Nothing was imported." message={outcome.fault} />}
      </div>
    </>
  );
}
