import type { Id } from '../model/ids';
import { positionFinder, statementsById, type Source, type Statement } from './source';

/** Finds an element's statement, or that of its annotation with some key. */
export function statementFinder(source: Source): (id: Id | undefined, annotation?: string) => Statement | undefined {
  const statements = statementsById(source);
  return (id, annotation) =>
    annotation === undefined
      ? statements.get(id ?? -2)
      : source.statements.findLast((statement) => statement.id === id && statement.part === `:${annotation}`);
}

/** A stretch of text. Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive. */
export interface TextRange {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export const startOfFile: TextRange = { line: 1, column: 1, endLine: 1, endColumn: 1 };

/** Turns offsets into ranges. One with no end runs to the end of its line. */
export function rangeFinder(text: string): (start: number, end?: number) => TextRange {
  let positionAt: ReturnType<typeof positionFinder> | undefined;
  return (start, end = start + text.slice(start).search(/[\r\n]|$/)) => {
    positionAt ??= positionFinder(text);
    const [first, last] = [positionAt(start), positionAt(end)];
    return { line: first.line, column: first.column, endLine: last.line, endColumn: last.column };
  };
}

export type Locate = (id: Id | undefined, diagram?: string, annotation?: string) => TextRange;

/** Finds the statement of an element or of its annotation. An element that has none stands at its diagram's head. */
export function locator(source: Source): Locate {
  const rangeOf = rangeFinder(source.text);
  let find: ReturnType<typeof statementFinder> | undefined;
  return (id, diagram, annotation) => {
    find ??= statementFinder(source);
    const statement = find(id, annotation) ?? find(source.document.diagrams.find(({ name }) => name === diagram)?.id);
    return statement ? rangeOf(statement.start, statement.end) : startOfFile;
  };
}
