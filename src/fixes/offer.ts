import { cached, groupBy } from '../basics/collections';
import { isEvent, type Architecture, type Diagram, type Document, type Event } from '../model/document';
import type { Id } from '../model/ids';
import { elementsOf } from '../model/references';
import { rowIndexes, rowsOf, type Row } from '../model/rows';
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

/** Deleting rows lifts others too, so this counts only where none has gone. */
function rowsMovedUp(before: Diagram | undefined, after: Diagram): Id[] {
  if (before?.kind !== 'chart' || after.kind !== 'chart') return [];
  if (rowsOf(before).some(({ id }) => !rowIndexes(after).has(id))) return [];
  return rowsOf(after).flatMap(({ id }, index) => (index < (rowIndexes(before).get(id) ?? 0) ? id : []));
}

export function offersFor(document: Document, fingerprint: string): Offer[] | undefined {
  const audit = new Audit(document);
  const finding = audit.findings.find((one) => one.fingerprint === fingerprint);
  const old = new Set(document.diagrams);
  const known = cached((diagram: Diagram) => groupBy(elementsOf(diagram), ({ id }) => id));
  const touchedIn = (diagram: Diagram): Id[] => {
    const before = document.diagrams.find(({ id }) => id === diagram.id);
    const changed = elementsOf(diagram).filter(
      (element) =>
        !before ||
        !known(before)
          .get(element.id)
          ?.some((one) => looksAlike(one, element)),
    );
    return [...rowsMovedUp(before, diagram), ...changed.map(({ id }) => id)];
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
