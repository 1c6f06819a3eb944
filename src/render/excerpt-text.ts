import { distinct } from '../basics/collections';
import type { Finding } from '../checks/check';
import type { TextRange } from '../formats/locate';
import type { Document } from '../model/document';

// What a finding shows where it lies in text, rather than in a diagram.

export interface QuotedLine {
  readonly number: number;
  /** What stands before the marked stretch, in it, and after it. */
  readonly parts: readonly [string, string, string];
}

const margin = 200;

/** At most `count` lines around a stretch of text. Very long lines are cut. */
export function linesAround(text: string, range: TextRange, count: number): QuotedLine[] {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const first = Math.max(0, Math.min(range.line - Math.ceil(count / 2), lines.length - count));
  const cut = (part: string): string => (part.length > margin ? `${part.slice(0, margin)}…` : part);
  return lines.slice(first, first + count).map((line, index) => {
    const number = first + index + 1;
    if (number < range.line || number > range.endLine) return { number, parts: [cut(line), '', ''] };
    const [from, to] = [
      number === range.line ? range.column - 1 : 0,
      number === range.endLine ? range.endColumn - 1 : line.length,
    ];
    const before = from > margin ? `…${line.slice(from - margin, from)}` : line.slice(0, from);
    return { number, parts: [before, cut(line.slice(from, to)), cut(line.slice(to))] };
  });
}

/** The contract that a finding says is broken, as its author wrote it. Its diagram's own comes before any other. */
export function brokenContracts(document: Document, { check, title, diagram }: Finding): string[] {
  if (check !== 'broken-contract') return [];
  const contractsIn = (scopes: readonly Pick<Document, 'contracts'>[]): string[] =>
    scopes
      .flatMap(({ contracts = [] }) => contracts)
      .filter(({ lifeline }) => title.startsWith(`${lifeline} breaks `))
      .map(({ lifeline, text }) => `${lifeline} = ${text}`);
  const own = contractsIn(document.diagrams.filter(({ name }) => name === diagram));
  return own.length > 0 ? own : distinct(contractsIn([document, ...document.diagrams]));
}
