import { useId, useRef, type ComponentProps, type ReactElement } from 'react';
import { useDraft } from '../state/typing';

interface ChooserProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly (readonly [value: Value, text: string])[];
  onChoose(value: Value): void;
}

export function Chooser<Value extends string | number>({
  label,
  value,
  options,
  onChoose,
}: ChooserProps<Value>): ReactElement {
  return (
    <label className="field">
      {label}
      <select
        value={options.findIndex(([option]) => option === value)}
        onChange={({ target }) => onChoose(options[Number(target.value)][0])}
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TextInputProps extends Omit<ComponentProps<'input'>, 'value'> {
  readonly value: string;
  readonly suggestions?: readonly string[];
  /** Called on Enter or on leaving, if the text has changed. */
  onApply(text: string): void;
  onClose?(): void;
}

export function TextInput({ value, suggestions, onApply, onClose, ...rest }: TextInputProps): ReactElement {
  const list = useId();
  const field = useRef<HTMLInputElement>(null);
  const close = (input: HTMLInputElement): void => {
    const text = input.value.trim();
    input.value = value;
    if (text !== value) onApply(text);
    onClose?.();
  };
  useDraft({
    isChanged: () =>
      field.current !== null && field.current === document.activeElement && field.current.value.trim() !== value,
    apply: () => field.current && close(field.current),
  });
  return (
    <>
      <input
        key={value}
        ref={field}
        defaultValue={value}
        list={suggestions && list}
        spellCheck={false}
        {...rest}
        onBlur={({ target }) => close(target)}
        onKeyDown={(event) => {
          const { key, currentTarget, nativeEvent } = event;
          if (nativeEvent.isComposing || (key !== 'Escape' && key !== 'Enter')) return;
          // Escape would go on to close a dialog around the field.
          event.preventDefault();
          if (key === 'Escape') currentTarget.value = value;
          currentTarget.blur();
        }}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((name, index) => (
            <option key={index} value={name} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function Toggle({
  label,
  isOn = false,
  onToggle,
}: {
  label: string;
  isOn?: boolean;
  onToggle(isOn: boolean): void;
}): ReactElement {
  return (
    <label className="field">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onToggle(target.checked)} />
      {label}
    </label>
  );
}
