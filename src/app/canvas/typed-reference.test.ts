import { expect, it } from 'vitest';
import { readSource } from '../../formats';
import { textToEdit, typedReference, typedTitle } from './typed-reference';

const { document } = readSource("msc Login; endmsc; msc Back; endmsc; msc 'Opt in'; endmsc;");
const named = (name) => ({ kind: 'name', name });
const before = named('Back');

it.each(['Login (ok)', 'Opt in', 'Opt out', 'Loop Back', 'Empty', 'Pay(card)', 'opt out'])(
  'takes %s for a name',
  (text) => {
    expect(typedReference(text, document, before)).toEqual(named(text));
    expect(typedTitle(text, document, before)).toEqual(named(text));
  },
);

it.each(['Login par Back', 'opt Login', 'loop <1,3> Back', "'Opt in' alt Login"])('reads %s back', (text) => {
  const expression = typedTitle(text, document, before);
  expect(expression.kind).not.toBe('name');
  expect(textToEdit(expression)).toBe(text);
});

it.each(['Login(x)', 'Later par Back', 'empty'])('takes %s for an expression, except as a title', (text) => {
  expect(typedReference(text, document, before)).not.toEqual(named(text));
  expect(typedTitle(text, document, before)).toEqual(named(text));
});
