import { quoted } from '../basics/wording';
import type { Origin } from './lowering/plan';
import type { Occurrence } from './occurrence';

const verbs = {
  send: ['sending', 'has sent'],
  receive: ['receiving', 'has received'],
  action: ['doing', 'has done'],
} as const;

export const doing = ({ kind, label }: Occurrence): string => `${verbs[kind][0]} ${quoted(label)}`;

export const hasDone = ({ kind, label, lifeline }: Occurrence): string =>
  `${lifeline} ${verbs[kind][1]} ${quoted(label)}`;

const fragmentWords: Partial<Record<string, string>> = {
  alt: 'these alternatives',
  opt: 'this optional part',
  break: 'this early exit',
};

/** Where a choice is made, to follow "the choice". */
export function whereChosen({ node, label, guard, diagram }: Origin): string {
  if (diagram.kind === 'chart') return guard ? `at ${quoted(guard)}` : `at ${fragmentWords[label] ?? `this ${label}`}`;
  return node?.kind === 'start' ? 'at the start' : `${node ? 'after' : 'in'} ${label}`;
}
