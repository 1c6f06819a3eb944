import type { Diagram, Document } from '../model/document';
import { diagramFinder } from '../model/references';

/** The diagram that a link or a command names. An untitled one also answers to its place, as in “Diagram 2”. */
export function diagramCalled(document: Document, name: string): Diagram | undefined {
  const place = Number(/^Diagram ([1-9]\d*)$/i.exec(name)?.[1]);
  const numbered = document.diagrams[place - 1] as Diagram | undefined;
  return (
    diagramFinder(document)(name) ??
    (numbered?.kind === 'chart' && numbered.untitled === 'heading' ? numbered : undefined)
  );
}
