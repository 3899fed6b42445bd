/** Form controls that several views share. */
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { SIDES, type Size } from '../engine/boards';

interface ChoiceProps<T extends string> {
  label: string;
  options: Record<T, string>;
  value: T | undefined;
  onChange: (value: T) => void;
}

/** After a pointer has chosen, the arrow keys belong to the board again. */
function release(event: MouseEvent): void {
  if (event.detail > 0) (event.currentTarget as HTMLElement).blur();
}

/** One of a few, side by side. */
export function Choice<T extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as T[]).map((key) => (
        <label key={key}>
          <input
            type="radio"
            name={name}
            checked={key === value}
            onChange={() => onChange(key)}
            onClick={release}
          />
          {options[key]}
        </label>
      ))}
    </div>
  );
}

interface SwitchProps {
  isOn: boolean;
  onChange: (isOn: boolean) => unknown;
  children: ComponentChildren;
}

export function Switch({ isOn, onChange, children }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

export function SizeFields({
  size,
  onChange,
}: {
  size: Size;
  onChange: (size: Size) => void;
}): JSX.Element {
  const { rows, columns } = size;
  const field = (label: string, side: keyof Size): JSX.Element => (
    <label class="labelled">
      <span>{label}</span>
      <select
        value={size[side]}
        onChange={(event) => onChange({ rows, columns, [side]: Number(event.currentTarget.value) })}
      >
        {SIDES.map((length) => (
          <option key={length} value={length}>
            {length}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <>
      {field('Rows', 'rows')}
      {field('Columns', 'columns')}
    </>
  );
}
