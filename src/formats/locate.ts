import type { Document } from '../model/document';
import type { Id } from '../model/ids';
import type { DocumentSource } from '.';
import { positionFinder, statementsById, type Position, type Source, type Statement } from './source';

/** Finds an element's statement, or that of its annotation with some key. */
export function statementFinder(source: Source): (id: Id | undefined, annotation?: string) => Statement | undefined {
  const statements = statementsById(source);
  return (id, annotation) =>
    annotation === undefined
      ? statements.get(id ?? -2)
      : source.statements.findLast((statement) => statement.id === id && statement.part === `:${annotation}`);
}

/** An element with no statement of its own, such as a node of a graph inside a node, stands at its diagram's head. */
export function locator({
  source,
  document,
}: {
  source: DocumentSource;
  document: Document;
}): (id: Id | undefined, diagram?: string, annotation?: string) => Position {
  let find: ReturnType<typeof statementFinder> | undefined;
  let positionAt: ReturnType<typeof positionFinder> | undefined;
  return (id, diagram, annotation) => {
    find ??= statementFinder(source);
    positionAt ??= positionFinder(source.text);
    const statement = find(id, annotation) ?? find(document.diagrams.find(({ name }) => name === diagram)?.id);
    return positionAt(statement?.start ?? 0);
  };
}
