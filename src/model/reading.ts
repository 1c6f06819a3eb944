import type { AssumptionId } from './assumptions';
import type { Diagram, Document, Reading, Scope } from './document';
import { settingsOf } from './scopes';

export type { Reading };

export const readingNames: Readonly<Record<Reading, string>> = { sketch: 'as a sketch', exact: 'exactly as drawn' };

const usualReading = (diagram: Diagram | undefined): Reading =>
  diagram?.kind === 'chart' && diagram.isSketch ? 'sketch' : 'exact';

export const readingOf = (document: Document, diagram: Diagram): Reading =>
  settingsOf(document, diagram).reading ?? usualReading(diagram);

/** The reading of one of `partsOf` a document. */
export const readingOfPart = ({ reading, diagrams }: Document): Reading => reading ?? usualReading(diagrams.at(0));

/** Whether the author says that an assumption holds in a diagram. Nothing where they have not said. */
export const answerTo = (document: Document, diagram: Diagram, assumption: AssumptionId): boolean | undefined =>
  settingsOf(document, diagram).answers?.[assumption];

/** A scope for a new text, which names its reading only if the text's language is usually read otherwise. */
export const statingReading = <Holder extends Scope>(scope: Holder, reading: Reading, usual: Reading): Holder => ({
  ...scope,
  reading: reading === usual ? undefined : reading,
});
