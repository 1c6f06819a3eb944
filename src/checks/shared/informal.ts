import { cached } from '../../basics/collections';
import type { Chart, Document, Fragment } from '../../model/document';
import type { Id } from '../../model/ids';
import { findRow, isBoundary, rowsOf } from '../../model/rows';

const actorsWithoutReceives = cached((document: Document): ReadonlySet<Id> => {
  const charts = document.diagrams.filter((diagram) => diagram.kind === 'chart');
  const lifelines = charts.flatMap((chart) => chart.lifelines);
  const actors = lifelines.filter(({ type }) => type === 'actor');
  const rows = actors.length > 0 ? charts.flatMap(rowsOf) : [];
  const receiving = new Set(rows.flatMap((row) => (row.kind === 'receive' ? row.lifeline : [])));
  // Graphs and references join charts into one run. Without them, each chart speaks for itself.
  const isJoined = charts.length < document.diagrams.length || rows.some(({ kind }) => kind === 'reference');
  const names = new Set(isJoined ? lifelines.filter(({ id }) => receiving.has(id)).map(({ name }) => name) : []);
  return new Set(actors.filter(({ id, name }) => !receiving.has(id) && !names.has(name)).map(({ id }) => id));
});

/** Whether a message comes from an actor that never receives anything, and so stands for input at any time. */
export function isUserInput(document: Document, chart: Chart, receive: Id): boolean {
  if (actorsWithoutReceives(document).size === 0) return false;
  const row = findRow(chart, receive);
  const send = row?.kind === 'receive' ? findRow(chart, row.partner ?? -1) : undefined;
  return send?.kind === 'send' && actorsWithoutReceives(document).has(send.lifeline);
}

const endlessLoopsBySend = cached((chart: Chart): ReadonlyMap<Id, readonly Fragment[]> => {
  const around = new Map<Id, readonly Fragment[]>();
  let loops: readonly Fragment[] = [];
  for (const row of rowsOf(chart)) {
    if (row.kind === 'send') around.set(row.id, loops);
    if (
      !isBoundary(row) ||
      row.kind === 'operand' ||
      row.fragment.operator !== 'loop' ||
      /^\d+$/.test(row.fragment.bounds?.max ?? '')
    )
      continue;
    loops = row.kind === 'end' ? loops.slice(0, -1) : [...loops, row.fragment];
  }
  return around;
});

/** The loops without an upper bound around a send, outermost first. */
export const endlessLoopsAround = (chart: Chart, send: Id): readonly Fragment[] =>
  endlessLoopsBySend(chart).get(send) ?? [];

const countedWords =
  /\b(?:for\s?each|for\s+(?:all|every)|for\s+\w+\s+in|(?:\d+|n|two|three|four|five|ten)\s*(?:times|x)|twice)\b|^(?:each|per)\s/i;
const timeWords =
  /\b(?:each|every|per)\s+(?:\d+\s*)?(?:(?:milli)?sec(?:ond)?|min(?:ute)?|hour|day|tick|interval|period|m?s)s?\b/i;

/** Whether a loop's label says that it runs a set number of times. "For each minute" does not. */
export const isCounted = ({ operands: [{ guard }] }: Fragment): boolean =>
  countedWords.test(guard) && !timeWords.test(guard);
