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

/** Where a choice is made, to follow "the choice". */
export function whereChosen({ node, label, diagram }: Origin): string {
  if (diagram.kind === 'chart') return `at this ${label}`;
  return node?.kind === 'start' ? 'at the start' : `${node ? 'after' : 'in'} ${label}`;
}
