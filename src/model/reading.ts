import type { AssumptionId } from './assumptions';
import type { Diagram, Document } from './document';

/** A sketch leaves out replies, triggers and waits. An exact diagram leaves out nothing. */
export type Reading = 'exact' | 'sketch';

export const readingOf = (_document: Document, diagram: Diagram): Reading =>
  diagram.kind === 'chart' && diagram.isSketch ? 'sketch' : 'exact';

/** Whether the author says that an assumption holds in a diagram. Nothing where they have not said. */
export const answerTo = (_document: Document, _diagram: Diagram, _assumption: AssumptionId): boolean | undefined =>
  undefined;
