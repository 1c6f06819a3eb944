import { groupBy } from '../basics/collections';
import { isEvent, type Architecture, type Diagram, type Document, type Event } from '../model/document';
import type { Id } from '../model/ids';
import { elementsOf } from '../model/references';
import { rowsOf, type Row } from '../model/rows';
import { fixesFor } from '.';
import type { Advice } from './verdict';
import { Audit } from './verify';

/** A fix as it leaves the worker. A diagram that it does not change is only its id. */
export interface Offer extends Advice {
  readonly architecture: Architecture;
  readonly delays: Document['delays'];
  readonly diagrams: readonly (Diagram | Id)[];
  /** The elements that it adds, moves or changes, or else those that it is about. */
  readonly touched: readonly Id[];
}

const lookOf = (element: { id: Id }): string =>
  isEvent(element as Row) ? `${(element as Event).label} ${'sync' in element && element.sync}` : '';

const looksAlike = (old: { id: Id }, element: { id: Id }): boolean =>
  old === element || lookOf(old) === lookOf(element);

/** Two lists without the beginning and the end that they have in common. A fix changes little of a long chart. */
function differingParts<Element extends { id: Id }>(
  before: readonly Element[],
  after: readonly Element[],
): [before: Element[], after: Element[]] {
  const isKept = (old: Element, element: Element): boolean => old.id === element.id && looksAlike(old, element);
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && isKept(before[head], after[head])) head++;
  while (head + tail < most && isKept(before[before.length - 1 - tail], after[after.length - 1 - tail])) tail++;
  return [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
}

/** Deleting rows lifts others too, so this counts only where none has gone. */
function rowsMovedUp(before: Diagram | undefined, after: Diagram): Id[] {
  if (before?.kind !== 'chart' || after.kind !== 'chart') return [];
  const [old, rows] = differingParts(rowsOf(before), rowsOf(after));
  const ids = new Set(rows.map(({ id }) => id));
  if (old.some(({ id }) => !ids.has(id))) return [];
  const oldIndexes = new Map(old.map(({ id }, index) => [id, index]));
  return rows.filter(({ id }, index) => index < (oldIndexes.get(id) ?? 0)).map(({ id }) => id);
}

function changedElements(before: Diagram | undefined, after: Diagram): Id[] {
  const [old, elements] = differingParts(before ? elementsOf(before) : [], elementsOf(after));
  const known = groupBy(old, ({ id }) => id);
  return elements
    .filter((element) => !known.get(element.id)?.some((one) => looksAlike(one, element)))
    .map(({ id }) => id);
}

export function offersFor(document: Document, fingerprint: string): Offer[] | undefined {
  const audit = new Audit(document);
  const finding = audit.findings.find((one) => one.fingerprint === fingerprint);
  const old = new Set(document.diagrams);
  const touchedIn = (diagram: Diagram): Id[] => {
    const before = document.diagrams.find(({ id }) => id === diagram.id);
    return [...rowsMovedUp(before, diagram), ...changedElements(before, diagram)];
  };
  return (
    finding &&
    fixesFor(audit, finding).map(({ document: { architecture, delays, diagrams }, ...rest }) => {
      const touched = diagrams.filter((diagram) => !old.has(diagram)).flatMap(touchedIn);
      return {
        ...rest,
        architecture,
        delays,
        diagrams: diagrams.map((diagram) => (old.has(diagram) ? diagram.id : diagram)),
        touched: touched.length > 0 ? touched : finding.marks.subject,
      };
    })
  );
}
