import type { Span } from '../syntax';

/** A stretch of a text, and what takes its place. */
export interface Splice extends Span {
  readonly text: string;
}

/** Gives the new text, and where in it each splice's text begins. Those at one place keep their order. */
export function spliced<Change extends Splice>(
  text: string,
  splices: readonly Change[],
  onPlaced?: (splice: Change, offset: number) => void,
): string {
  let [result, done] = ['', 0];
  for (const splice of splices.toSorted((one, other) => one.start - other.start || one.end - other.end)) {
    result += text.slice(done, Math.max(done, splice.start));
    onPlaced?.(splice, result.length);
    result += splice.text;
    done = Math.max(done, splice.end);
  }
  return result + text.slice(done);
}

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !'\r\n\uFEFF'.includes(text[start - 1])) start--;
  return start;
}

const lineEnd = /\r\n?|\n/g;

/** How the line at an offset ends. A last line that has no end takes that of the first. */
export function lineEndAt(text: string, offset: number): string {
  lineEnd.lastIndex = offset;
  return lineEnd.exec(text)?.[0] ?? text.match(/\r\n?|\n/)?.[0] ?? '\n';
}

/** The indentation of the line at an offset, with the marks of a quotation or of a comment that holds the diagram. */
export const marginAt = (text: string, offset: number): string =>
  /^(?:[ \t\u00a0>]|\*(?!\/)|\/\/[/!]|#+(?=\s))*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
