import { mermaid } from '../mermaid';
import { mscgen } from '../mscgen';
import { plantUml } from '../plantuml';
import type { Span } from '../syntax';
import type { SequenceLanguage } from './language';

export const sequenceLanguages: readonly SequenceLanguage[] = [mermaid, plantUml, mscgen];

export interface Stretch extends Span {
  readonly isQuoted: boolean;
  /** The first word after a Markdown fence, in lower case. Undefined outside fences. */
  readonly info?: string;
}

/** Cuts a text at its Markdown fences. A text with none is one stretch. */
export function stretchesOf(text: string): Stretch[] {
  const stretches: Stretch[] = [];
  let open: { fence: string; info: string; isQuoted: boolean } | undefined;
  let start = 0;
  for (const { 0: line, 1: margin, 2: fence, 3: rest, index } of text.matchAll(
    /^([ \t>\uFEFF]*)(?:(?:[-*+]|\d+\.) +)?(`{3,}|~{3,}|:{3})([^`\r\n]*)$/gm,
  )) {
    const info = /[\w-]+/.exec(rest)?.[0].toLowerCase() ?? '';
    if (open ? !fence.startsWith(open.fence) || rest.trim() !== '' : fence[0] === ':' && info !== 'mermaid') continue;
    stretches.push({ start, end: index, isQuoted: open?.isQuoted ?? false, info: open?.info });
    open = open ? undefined : { fence, info, isQuoted: margin.includes('>') };
    start = index + line.length;
  }
  return [...stretches, { start, end: text.length, isQuoted: open?.isQuoted ?? false, info: open?.info }];
}

/** A directive, a tag or a comment may share a line with the head. */
const lead = String.raw`(?:(?:%%\{.*\}%%|<(?:div|pre)\b[^>\r\n]*>|/\*.*\*/)[ \t]*)?`;

/** Where the next diagram of a stretch begins. */
export const openings = new RegExp(
  `^[ \\t>*\\uFEFF\\u00a0]*${lead}(?:${sequenceLanguages.map(({ opening }) => `(${opening.source})`).join('|')})`,
  'gim',
);
