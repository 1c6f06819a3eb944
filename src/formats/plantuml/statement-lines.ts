import { linesIn } from '../sequence/builder';
import type { Span } from '../syntax';
import type { OutputLine } from './preprocessor';

export interface Line extends OutputLine {
  /** Where continued lines begin: in the text, and in the file. */
  readonly joins?: readonly { readonly index: number; readonly start: number }[];
}

/** Where a stretch of a line's text stands in the file. */
export function spanIn(line: Line, from: number, to: number): Span {
  if (line.isExpanded) return { start: line.start, end: line.end };
  const offsetOf = (at: number): number => {
    const { index, start } = line.joins?.findLast((join) => join.index <= at) ?? { index: 0, start: line.start };
    return start + at - index;
  };
  return { start: offsetOf(from), end: to > from ? offsetOf(to - 1) + 1 : offsetOf(from) };
}

/** A stretch of a line, without the space around it. */
export function partOf(line: Line, from: number, to = line.text.length): Line {
  const rest = line.text.slice(from, to).trimStart();
  const [first, text] = [to - rest.length, rest.trimEnd()];
  const joins = line.joins?.map(({ index, start }) => ({ index: index - first, start }));
  return { ...line, ...spanIn(line, first, first + text.length), text, joins };
}

/** A backslash at the end of a line continues it, unless that is a comment. */
export function statementLines(text: string, span: Span): Line[] {
  const written = linesIn(text, span, false);
  const lines: Line[] = [];
  const continues = (at: number): boolean =>
    at + 1 < written.length && written[at].text.endsWith('\\') && /[^\\-]\\$/.test(written[at].text.slice(-2));
  for (let at = 0; at < written.length; at++) {
    const first = written[at];
    if (!continues(at) || first.text.startsWith("'")) {
      lines.push(first);
      continue;
    }
    const joins = [];
    let joined = '';
    for (; continues(at); at++) {
      joined += written[at].text.slice(0, -1);
      joins.push({ index: joined.length, start: written[at + 1].start });
    }
    lines.push({ text: joined + written[at].text, start: first.start, end: written[at].end, joins });
  }
  return lines;
}
