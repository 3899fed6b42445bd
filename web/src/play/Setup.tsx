/** The dialog for the size of the next game, the look of the tiles, and the settings for speed solvers. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Size, sizeName } from '../engine/boards';
import { picture, showsNumbers } from '../storage/settings';
import { SizeFields, Switch } from '../ui/controls';
import { Fault } from '../ui/Fault';
import { Icon } from '../ui/Icon';
import { More } from '../ui/More';
import { sizeOf } from './attempt';
import { shrink } from './picture';
import type { Session } from './session';
import { Training } from './Training';

const USUAL = [
  [2, 3],
  [3, 3],
  [4, 4],
  [5, 5],
  [7, 7],
  [10, 10],
] as const;

export function Setup({ session }: { session: Session }): JSX.Element {
  const current = sizeOf(session.current());
  const dialog = useRef<HTMLDialogElement>(null);
  const [size, setSize] = useState<Size>(current);
  const [fault, setFault] = useState('');

  function open(): void {
    setSize(current);
    setFault('');
    session.pause();
    dialog.current?.showModal();
  }
  function start(size: Size): void {
    dialog.current?.close();
    session.newGame(size);
  }
  async function choose(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    try {
      picture.set(await shrink(file));
      dialog.current?.close();
    } catch {
      setFault(`${file.name} is not a picture that this browser can read.`);
    }
    input.value = '';
  }

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-label={`${sizeName(current)}: size and picture`}
        onClick={open}
      >
        {sizeName(current)}
        <Icon name="more" />
      </button>
      <dialog ref={dialog} aria-label="Size and picture">
        <header>
          <h2>Size and settings</h2>
          <button type="button" aria-label="Close" onClick={() => dialog.current?.close()}>
            <Icon name="close" />
          </button>
        </header>
        <div class="sizes">
          {USUAL.map(([rows, columns]) => (
            <button key={rows * columns} type="button" onClick={() => start({ rows, columns })}>
              {sizeName({ rows, columns })}
            </button>
          ))}
        </div>
        <div class="row">
          <SizeFields size={size} onChange={setSize} />
          <button type="button" class="primary" onClick={() => start(size)}>
            Start {sizeName(size)}
          </button>
        </div>
        <h2>Picture</h2>
        <label class="labelled wide">
          <span>Your own picture. It stays on this device.</span>
          <input
            type="file"
            accept="image/*"
            onChange={(event) => void choose(event.currentTarget)}
          />
        </label>
        {fault && <Fault lead="No picture." message={fault} />}
        {picture.value && (
          <div class="row">
            <Switch isOn={showsNumbers.value} onChange={showsNumbers.set}>
              Numbers on the picture
            </Switch>
            <button type="button" onClick={() => picture.set('')}>
              Remove picture
            </button>
          </div>
        )}
        <More label="For speed solvers">
          <Training session={session} />
        </More>
      </dialog>
    </>
  );
}
