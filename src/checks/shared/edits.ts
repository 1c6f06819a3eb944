import { distinct, freeName } from '../../basics/collections';
import { splitLabel } from '../../formats/z120/spelling';
import { newMessage } from '../../model/chart-edits';
import {
  isMessageEvent,
  type Chart,
  type Document,
  type Graph,
  type GraphNode,
  type Item,
  type MessageEvent,
} from '../../model/document';
import { newId, type Id } from '../../model/ids';
import { findRow, operandsAround, rowIndexes, rowsOf, type Row } from '../../model/rows';
import { Refusal, withRows } from '../../model/well-formed';

export const doesNotFit = (): Refusal => new Refusal('This fix does not fit.');

export interface LocatedRow<Kind extends Row = Row> {
  readonly chart: Chart;
  readonly row: Kind;
  readonly at: number;
}

export function locateRow<Kind extends Row = Row>(document: Document, id: Id | undefined): LocatedRow<Kind> {
  for (const chart of document.diagrams) {
    const at = chart.kind === 'chart' ? rowIndexes(chart).get(id ?? 0) : undefined;
    if (chart.kind === 'chart' && at !== undefined) return { chart, at, row: rowsOf(chart)[at] as Kind };
  }
  throw doesNotFit();
}

export function endsOf(
  document: Document,
  id: Id,
): { send: LocatedRow<MessageEvent>; receive: LocatedRow<MessageEvent> } {
  const one = locateRow<MessageEvent>(document, id);
  const other = locateRow<MessageEvent>(document, one.row.partner);
  return one.row.kind === 'send' ? { send: one, receive: other } : { send: other, receive: one };
}

/** The items of the operand in which a row stands, or else of its chart. */
export const siblingsOf = (chart: Chart, id: Id): readonly Item[] =>
  operandsAround(chart, id).at(-1)?.operand.items ?? chart.items;

export const partnerOf = (chart: Chart, { partner }: MessageEvent): MessageEvent | undefined =>
  findRow(chart, partner ?? 0) as MessageEvent | undefined;

export const lifelineName = ({ lifelines }: Chart, id: Id): string =>
  lifelines.find((one) => one.id === id)?.name ?? '';

/** The row indexes just above and below an event, outside its coregion and clear of a level arrow. */
export function slotsAround({ chart, row, at }: LocatedRow): [above: number, below: number] {
  const rows = rowsOf(chart);
  const isMarker = (other: Row): boolean =>
    other.kind.startsWith('coregion') && 'lifeline' in other && 'lifeline' in row && other.lifeline === row.lifeline;
  const opening = rows.findLastIndex((other, index) => index < at && isMarker(other));
  if (rows[opening]?.kind === 'coregion')
    return [opening, rows.findIndex((other, index) => index > at && isMarker(other)) + 1];
  const isLevel = (offset: number): boolean => isMessageEvent(row) && rows[at + offset]?.id === row.partner;
  return [at - Number(isLevel(-1)), at + 1 + Number(isLevel(1))];
}

/** A name that no message of the document has. */
export function freshLabel({ diagrams }: Document, stem: string): string {
  const labels = diagrams.flatMap((diagram) =>
    diagram.kind === 'chart' ? rowsOf(diagram).flatMap((row) => (row.kind === 'send' ? row.label : [])) : [],
  );
  return freeName(stem, labels, 2);
}

/** Adds a message whose send stands before the row at `sentAt`, and its receive before that at `receivedAt`. */
export function insertMessage(
  chart: Chart,
  from: Id,
  to: Id,
  label: string,
  sentAt: number,
  receivedAt = sentAt,
): Chart {
  const [send, receive] = newMessage(from, to, label);
  const rows = rowsOf(chart).toSpliced(sentAt, 0, send);
  return withRows(chart, rows.toSpliced(receivedAt + Number(receivedAt >= sentAt), 0, receive));
}

/** The chart with lifelines of these names, and their ids. */
export function withLifelinesNamed(chart: Chart, names: readonly string[]): [Chart, (name: string) => Id] {
  const missing = distinct(names).filter((name) => chart.lifelines.every((lifeline) => lifeline.name !== name));
  const lifelines = [...chart.lifelines, ...missing.map((name) => ({ id: newId(), name }))];
  return [{ ...chart, lifelines }, (name) => lifelines.find((lifeline) => lifeline.name === name)?.id ?? 0];
}

/** `x` becomes `x(left)`, and `x(1)` becomes `x(1, left)`. */
export function withParameter(label: string, value: string): string {
  const word = value
    .replace(/[^\p{L}\p{N}_ ]+/gu, ' ')
    .trim()
    .replace(/ +/g, ' ')
    .slice(0, 30)
    .trim();
  const [name, parameters] = splitLabel(label);
  return parameters.length > 2 ? `${name}${parameters.slice(0, -1)}, ${word})` : `${name}(${word})`;
}

/** Messages from several lifelines to one, which may take them in any order. */
export function gathering(senders: readonly Id[], receiver: Id, label: string): Row[] {
  const rows = senders.flatMap((sender, index) =>
    newMessage(sender, receiver, senders.length > 1 ? withParameter(label, String(index + 1)) : label),
  );
  if (senders.length < 2) return rows;
  return [
    { kind: 'coregion', id: newId(), lifeline: receiver },
    ...rows,
    { kind: 'coregion-end', id: newId(), lifeline: receiver },
  ];
}

export const broadcast = (sender: Id, receivers: readonly Id[], label: string): Row[] =>
  receivers.flatMap((receiver) => newMessage(sender, receiver, label));

/** The graph that has a node, with that node. */
export function nodeOf(document: Document, id: Id): { graph: Graph; node: GraphNode } | undefined {
  for (const graph of document.diagrams) {
    const node = graph.kind === 'graph' ? graph.nodes.find((other) => other.id === id) : undefined;
    if (node && graph.kind === 'graph') return { graph, node };
  }
  return undefined;
}
