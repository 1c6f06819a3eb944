import type { AssumptionId } from './assumptions';
import type { Diagram, Document, Reading, Scope } from './document';
import { readingOf } from './reading';
import { diagramWithId } from './references';
import { changeScope, diagramsOfScope } from './scope-changes';
import { ownerOfSettings } from './scopes';

/** Changes each diagram that could overrule a setting made for `owner`, or else for the file. */
function inDiagramsOf(document: Document, owner: Diagram | undefined, change: (one: Diagram) => Diagram): Document {
  const around = new Set(diagramsOfScope(document, owner));
  return { ...document, diagrams: document.diagrams.map((one) => (around.has(one) ? change(one) : one)) };
}

const withoutReading = <Holder extends Scope>(scope: Holder): Holder =>
  scope.reading ? { ...scope, reading: undefined } : scope;

/** Sets how a diagram is read, or else every diagram. A diagram's is not written where it holds anyway. */
export function withReading(document: Document, reading: Reading, diagram?: Diagram): Document {
  const owner = diagram && ownerOfSettings(document, diagram);
  const cleared = changeScope(inDiagramsOf(document, owner, withoutReading), owner, withoutReading);
  const shown = diagram && diagramWithId(cleared, diagram.id);
  if (shown && readingOf(cleared, shown) === reading) return cleared;
  return changeScope(cleared, owner, (scope) => ({ ...scope, reading }));
}

function answering<Holder extends Scope>(scope: Holder, id: AssumptionId, isSo: boolean | undefined): Holder {
  if (scope.answers?.[id] === isSo) return scope;
  const given = Object.entries({ ...scope.answers, [id]: isSo }).filter(([, answer]) => answer !== undefined);
  return { ...scope, answers: given.length > 0 ? Object.fromEntries(given) : undefined };
}

/** Says whether an assumption holds in a diagram. With no answer, it takes back the one that was given. */
export function withAnswer(document: Document, diagram: Diagram, id: AssumptionId, isSo?: boolean): Document {
  const owner = ownerOfSettings(document, diagram);
  const cleared = inDiagramsOf(document, owner ?? diagram, (one) => answering(one, id, undefined));
  // An answer for the whole file is taken back only where it is the one in force.
  const wasOwn = cleared.diagrams.some((one, index) => one !== document.diagrams[index]);
  return changeScope(cleared, isSo === undefined && !wasOwn ? undefined : owner, (scope) => answering(scope, id, isSo));
}
