import type { Origin } from '../semantics/plan';
import type { Occurrence } from './check';

const longestLabel = 60;

export function quoted(label: string): string {
  if (label === '') return '(unnamed)';
  const line = /[^\S ]/.test(label) ? label.replace(/\s+/g, ' ') : label;
  return `“${line.length > longestLabel ? `${[...line.slice(0, 2 * longestLabel)].slice(0, longestLabel - 1).join('')}…` : line}”`;
}

export function listed(names: readonly string[], conjunction = 'and'): string {
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} ${conjunction} ${names.at(-1)}`;
}

/** Up to four names in full, else three and how many more there are. */
export const abridged = (names: readonly string[]): readonly string[] =>
  names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

const verbs = {
  send: ['sending', 'has sent'],
  receive: ['receiving', 'has received'],
  action: ['doing', 'has done'],
} as const;

export const doing = ({ kind, label }: Occurrence): string => `${verbs[kind][0]} ${quoted(label)}`;

export const hasDone = ({ kind, label, lifeline }: Occurrence): string =>
  `${lifeline} ${verbs[kind][1]} ${quoted(label)}`;

/** Where a choice is made, to follow "the choice". */
export function choicePlace({ node, label, diagram }: Origin): string {
  if (diagram.kind === 'chart') return `at this ${label}`;
  return node?.kind === 'start' ? 'at the start' : `${node ? 'after' : 'in'} ${label}`;
}
