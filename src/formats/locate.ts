import type { Document } from '../model/document';
import type { Id } from '../model/ids';
import type { DocumentSource } from '.';
import { positionFinder, statementsById, type Position } from './source';

/** An element with no statement of its own, such as a node of a graph inside a node, stands at its diagram's head. */
export function locator({
  source,
  document,
}: {
  source: DocumentSource;
  document: Document;
}): (id: Id | undefined, diagram?: string) => Position {
  let find: ((id: Id | undefined) => Position | undefined) | undefined;
  return (id, diagram) => {
    if (!find) {
      const [statements, positionAt] = [statementsById(source), positionFinder(source.text)];
      find = (element) => {
        const statement = statements.get(element ?? -2);
        return statement && positionAt(statement.start);
      };
    }
    return find(id) ?? find(document.diagrams.find(({ name }) => name === diagram)?.id) ?? { line: 1, column: 1 };
  };
}
