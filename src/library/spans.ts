import type { DocumentSource } from '../formats';
import { statementFinder } from '../formats/locate';
import { positionFinder } from '../formats/source';
import type { Id } from '../model/ids';

/** A stretch of text. Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive. */
export interface Span {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export const startOfFile: Span = { line: 1, column: 1, endLine: 1, endColumn: 1 };

/** Turns offsets into spans. One with no end runs to the end of its line. */
export function spanFinder(text: string): (start: number, end?: number) => Span {
  let positionAt: ReturnType<typeof positionFinder> | undefined;
  return (start, end = start + text.slice(start).search(/[\r\n]|$/)) => {
    positionAt ??= positionFinder(text);
    const [first, last] = [positionAt(start), positionAt(end)];
    return { line: first.line, column: first.column, endLine: last.line, endColumn: last.column };
  };
}

export type Locate = (id: Id | undefined, diagram?: string, annotation?: string) => Span;

/** Finds the statement of an element or of its annotation. An element that has none stands at its diagram's head. */
export function spanLocator(source: DocumentSource): Locate {
  const spanOf = spanFinder(source.text);
  let find: ReturnType<typeof statementFinder> | undefined;
  return (id, diagram, annotation) => {
    find ??= statementFinder(source);
    const statement = find(id, annotation) ?? find(source.document.diagrams.find(({ name }) => name === diagram)?.id);
    return statement ? spanOf(statement.start, statement.end) : startOfFile;
  };
}
