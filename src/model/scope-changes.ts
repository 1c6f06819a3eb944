import type { Diagram, Document, Scope } from './document';
import { replaceDiagram } from './document-edits';
import { diagramsAround, diagramWithId } from './references';

// What all edits of settings share. An `owner` is the diagram that holds them, or nothing for the file.

type Change = <Holder extends Scope>(scope: Holder) => Holder;

export const changeScope = (document: Document, owner: Diagram | undefined, change: Change): Document =>
  owner ? replaceDiagram(document, change(diagramWithId(document, owner.id) as Diagram)) : change(document);

export const diagramsOfScope = (document: Document, owner: Diagram | undefined): readonly Diagram[] =>
  owner ? diagramsAround(document, owner) : document.diagrams;

/** The old and new name of each lifeline that an edit renamed in a diagram. */
export function renamesIn(before: Document, diagram: Diagram): Map<string, string> {
  const old = diagramWithId(before, diagram.id);
  if (old?.kind !== 'chart' || diagram.kind !== 'chart' || old.lifelines === diagram.lifelines) return new Map();
  const names = new Map(diagram.lifelines.map(({ id, name }) => [id, name]));
  return new Map(
    old.lifelines.flatMap(({ id, name }) =>
      (names.get(id) ?? name) === name ? [] : [[name, names.get(id) as string]],
    ),
  );
}
