import type { Check, Finding } from '../checks/check';
import { recursion } from '../checks/recursion';
import { undefinedReference } from '../checks/undefined-reference';
import { unreadStatement } from '../checks/unread-statement';
import type { Diagram, Document } from '../model/document';
import { diagramsUnder } from '../model/references';

const checks = [unreadStatement, undefinedReference, recursion];

/** The analysis lies above this folder, so callers pass it in. */
export type Analyse = (document: Document, options: { checks: Check[] }) => { findings: readonly Finding[] };

const withParts = (document: Document, diagrams: readonly Diagram[]): Set<Diagram> =>
  new Set([
    ...diagrams,
    ...diagramsUnder(
      document,
      diagrams.map(({ name }) => name),
    ),
  ]);

/** The findings that say that some diagrams' runs are not all known. An accepted one is not among them. */
export function blindSpots(document: Document, diagrams: readonly Diagram[], analyse: Analyse): Finding[] {
  const names = new Set([...withParts(document, diagrams)].map(({ name }) => name));
  return analyse(document, { checks }).findings.filter(
    (finding) => names.has(finding.diagram) && checks.some(({ id }) => id === finding.check),
  );
}

/** The diagrams of a file that are no part of the chosen ones. */
export function leftOut(document: Document, chosen: readonly Diagram[]): Diagram[] {
  const used = withParts(document, chosen);
  return document.diagrams.filter((diagram) => !used.has(diagram));
}
