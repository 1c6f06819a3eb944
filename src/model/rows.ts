import { cached, distinct } from '../basics/collections';
import { isMessageEvent, type Chart, type Fragment, type Item, type Leaf, type Operand } from './document';
import type { Id } from './ids';

/** A fragment's top edge, the line above a later operand, or its bottom edge. */
export interface Boundary {
  readonly kind: 'begin' | 'operand' | 'end';
  readonly id: Id;
  readonly fragment: Fragment;
  readonly operand: Operand;
}

/** A chart read from top to bottom. A place in a chart is an index into its rows. */
export type Row = Leaf | Boundary;

export const isBoundary = (row: Row): row is Boundary => 'fragment' in row;

export function flatten(items: readonly Item[], rows: Row[] = []): Row[] {
  for (const item of items) {
    if (item.kind !== 'fragment') {
      rows.push(item);
      continue;
    }
    item.operands.forEach((operand, index) => {
      rows.push({ kind: index === 0 ? 'begin' : 'operand', id: operand.id, fragment: item, operand });
      flatten(operand.items, rows);
    });
    rows.push({ kind: 'end', id: -item.id, fragment: item, operand: item.operands[0] });
  }
  return rows;
}

export const rowsOf: (chart: Chart) => readonly Row[] = cached((chart: Chart) => flatten(chart.items));

/** The rows that are not ends of a whole message. A long chart has few, so it is where to look for anything else. */
export const rowsBesideMessages: (chart: Chart) => readonly Row[] = cached((chart: Chart) =>
  rowsOf(chart).filter((row) => !isMessageEvent(row) || row.partner === undefined),
);

export const rowIndexes: (chart: Chart) => ReadonlyMap<Id, number> = cached((chart: Chart) => {
  const indexes = new Map<Id, number>();
  rowsOf(chart).forEach((row, index) => indexes.set(row.id, index));
  return indexes;
});

export const findRow = (chart: Chart, id: Id): Row | undefined => rowsOf(chart)[rowIndexes(chart).get(id) ?? -1];

/** Rebuilds every list of siblings, innermost first. */
export function mapSiblings(
  items: readonly Item[],
  change: (siblings: readonly Item[]) => readonly Item[],
): readonly Item[] {
  return change(
    items.map((item) =>
      item.kind === 'fragment'
        ? { ...item, operands: item.operands.map((part) => ({ ...part, items: mapSiblings(part.items, change) })) }
        : item,
    ),
  );
}

/** The id of the other end of a message or coregion. */
export function otherEnd(chart: Chart, row: Row): Id | undefined {
  if (row.kind === 'send' || row.kind === 'receive') return row.partner;
  if (row.kind !== 'coregion' && row.kind !== 'coregion-end') return undefined;
  const rows = rowsOf(chart);
  const [direction, wanted] = row.kind === 'coregion' ? [1, 'coregion-end'] : [-1, 'coregion'];
  for (let index = rowIndexes(chart).get(row.id) ?? -1; index in rows; index += direction) {
    const other = rows[index];
    if (other.kind === wanted && 'lifeline' in other && other.lifeline === row.lifeline) return other.id;
  }
  return undefined;
}

/** The ids with both ends of each message and coregion, and all that lies in each fragment. */
export function withParts(chart: Chart, ids: Iterable<Id>): Set<Id> {
  const whole = new Set(ids);
  for (const id of [...whole]) {
    const row = findRow(chart, id);
    if (row?.kind === 'begin') for (const inner of flatten([row.fragment])) whole.add(inner.id);
    else if (row) whole.add(otherEnd(chart, row) ?? id);
  }
  return whole;
}

export const countMessagesAmong = (rows: readonly Row[]): number =>
  rows.filter((row) => row.kind === 'send' || (row.kind === 'receive' && row.partner === undefined)).length;

export const countMessages = (chart: Chart): number => countMessagesAmong(rowsOf(chart));

/** The conditions of a chart that an edge can use as predicates: those outside parallel operands. */
export const predicatesIn = (items: readonly Item[]): string[] =>
  distinct(
    items.flatMap((item) => {
      if (item.kind === 'condition') return item.label;
      return item.kind === 'fragment' && item.operator !== 'par'
        ? item.operands.flatMap((operand) => predicatesIn(operand.items))
        : [];
    }),
  );

/** The top edges of the operands around a row, outermost first. */
export function operandsAround(chart: Chart, id: Id): Boundary[] {
  const open: Boundary[] = [];
  for (const row of rowsOf(chart)) {
    if (row.kind === 'end') open.pop();
    if (row.id === id) return open;
    if (row.kind === 'begin') open.push(row);
    else if (row.kind === 'operand') open[open.length - 1] = row;
  }
  return [];
}

/** The first rows of the fragments around a row, outermost first. */
export const fragmentsAround = (chart: Chart, id: Id): Id[] =>
  operandsAround(chart, id).map(({ fragment }) => fragment.operands[0].id);
