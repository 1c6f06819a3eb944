import type { SequenceBuilder } from '../sequence/builder';

export type Numbering = NonNullable<SequenceBuilder['numbering']>;

/** The numbering after an `autonumber` with these arguments. */
export function renumbered(current: Numbering, rest: string): Numbering {
  const [from, step] = rest.replace(/["“].*/, '').match(/\d+(?:[.:;,]\d+)*/g) ?? [];
  if (/^(?:stop|resume)/i.test(rest)) return { ...current, step: Number(from ?? current.step) };
  const level = /^inc\s*([a-z])?/i.exec(rest);
  if (!level) return { levels: (from ?? '1').split(/\D/).map(Number), step: Number(step ?? 1) };
  const raised = level[1] ? level[1].toUpperCase().charCodeAt(0) - 65 : current.levels.length - 2;
  const levels = current.levels.map((value, index) => (index < raised ? value : index === raised ? value + 1 : 1));
  return { ...current, levels };
}
