import type { ReactElement } from 'react';

interface Props {
  readonly legend: string;
  readonly names: readonly string[];
  readonly hidden: readonly string[];
  onChange(hidden: string[]): void;
}

export function LifelineChoice({ legend, names, hidden, onChange }: Props): ReactElement {
  return (
    <fieldset className="options">
      <legend>{legend}</legend>
      {names.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={!hidden.includes(name)}
            onChange={({ target }) =>
              onChange(target.checked ? hidden.filter((other) => other !== name) : [...hidden, name])
            }
          />
          {name}
        </label>
      ))}
    </fieldset>
  );
}
