import { distinct } from '../basics/collections';
import { counted } from '../basics/wording';
import { isEvent, isInert, isMessageEvent, type Chart, type Graph, type GraphNode } from './document';
import { newId, type Id } from './ids';
import {
  countMessagesAmong,
  findRow,
  isBoundary,
  otherEnd,
  rowIndexes,
  rowsBesideMessages,
  rowsOf,
  type Boundary,
  type Row,
} from './rows';
import { pointsOf, withoutLooseConstraints } from './time';
import { withRows } from './well-formed';

// Smaller diagrams that show some elements in their place. What they keep has its own id, so marks still apply.

export interface ChartFolding {
  /** How many rows to keep before and after each chosen one. A message counts as one. */
  readonly reach: number;
  /** Set where those rows may bring in further lifelines. */
  readonly widens?: boolean;
  /** Set to leave out the fragments and bands around the rows, unless they are chosen. */
  readonly isBare?: boolean;
}

const isBand = (row: Row): boolean => row.kind === 'note' && row.band === true;
const isDrawn = (row: Row): boolean => row.kind === 'note' || !isInert(row);

/** The lifelines without which a row cannot be drawn. One that spans several can do with fewer. */
function lifelinesNeeded(chart: Chart, row: Row): Id[] {
  if (row.kind === 'note') return row.over === undefined ? [] : [row.over, row.through ?? row.over];
  if (!('lifeline' in row)) return [];
  const partner = isMessageEvent(row) ? findRow(chart, row.partner ?? 0) : undefined;
  return partner && 'lifeline' in partner ? [row.lifeline, partner.lifeline] : [row.lifeline];
}

/** The ids, with a constraint's elements in its place. */
const withPoints = ({ constraints }: Chart | Graph, ids: readonly Id[]): Id[] =>
  ids.flatMap((id) => {
    const constraint = constraints?.find((one) => one.id === id);
    return constraint ? pointsOf(constraint).map(({ element }) => element) : id;
  });

/** A chosen fragment comes with all its operands, and an ordering with its events. */
function chosenRows(chart: Chart, ids: readonly Id[]): Row[] {
  return withPoints(chart, ids)
    .flatMap((id) => {
      const [row, ordering] = [findRow(chart, id), chart.orderings.find((one) => one.id === id)];
      if (ordering) return [ordering.from, ordering.to];
      return row && isBoundary(row) ? row.fragment.operands.map((operand) => operand.id) : id;
    })
    .flatMap((id) => findRow(chart, id) ?? []);
}

function neighbours(chart: Chart, from: number, reach: number, suits: (row: Row) => boolean): Row[] {
  const rows = rowsOf(chart);
  const isCounted = (row: Row): boolean =>
    isEvent(row) ? row.kind !== 'receive' || row.partner === undefined : 'label' in row || row.kind === 'reference';
  return [-1, 1].flatMap((step) => {
    const found: Row[] = [];
    for (let index = from + step; index in rows && found.length < reach; index += step)
      if (isCounted(rows[index]) && !isBand(rows[index]) && suits(rows[index])) found.push(rows[index]);
    return found;
  });
}

/** The places of those ids that are rows, from top to bottom. */
function placesOf(chart: Chart, ids: readonly Id[]): number[] {
  const indexes = rowIndexes(chart);
  return distinct(ids.map((id) => indexes.get(id) ?? -1))
    .filter((index) => index >= 0)
    .sort((one, other) => one - other);
}

/** Adds the coregions, operands and bands in which the kept rows lie. */
function addSurroundings(chart: Chart, kept: Set<Id>, isBare: boolean): void {
  const operands: Boundary[] = [];
  const coregions = new Map<Id, Row>();
  let band: Row | undefined;
  const rows = rowsOf(chart);
  for (const index of placesOf(chart, [...rowsBesideMessages(chart).map(({ id }) => id), ...kept])) {
    const row = rows[index];
    if (row.kind === 'end' || row.kind === 'operand') operands.pop();
    if (row.kind === 'begin' || row.kind === 'operand') operands.push(row);
    else if (row.kind === 'coregion') coregions.set(row.lifeline, row);
    else if (row.kind === 'coregion-end') coregions.delete(row.lifeline);
    else if (isBand(row)) band = row;
    if (!kept.has(row.id)) continue;
    const coregion = isEvent(row) ? coregions.get(row.lifeline) : undefined;
    if (coregion) kept.add(coregion.id).add(otherEnd(chart, coregion) ?? 0);
    if (!isBare) for (const { id } of band ? [band, ...operands] : operands) kept.add(id);
  }
}

function foldOf(hidden: readonly Row[]): Row {
  const messages = countMessagesAmong(hidden);
  const label = messages > 0 ? counted(messages, 'more message') : counted(hidden.length, 'more row');
  return { kind: 'note', id: newId(), style: 'delay', label: `… ${label} …` };
}

/** A fold stands for what happens to the shown lifelines between two rows, and for all of an operand. */
function foldedRows(chart: Chart, kept: ReadonlySet<Id>, shown: ReadonlySet<Id>): Row[] {
  const rows: Row[] = [];
  const opened = new Set<Id>();
  const isShown = (id: Id): boolean => shown.has(id);
  const narrowed = (lifelines: readonly Id[]): Id[] =>
    lifelines.some(isShown) ? lifelines.filter(isShown) : [...shown].slice(0, 1);
  const all = rowsOf(chart);
  const ends = [...kept].flatMap((id) => {
    const row = findRow(chart, id);
    return row && isBoundary(row) ? -row.fragment.id : [];
  });
  let reached = 0;
  let hasBegun = false;
  for (const index of placesOf(chart, [...kept, ...ends])) {
    const row = all[index];
    if (row.kind === 'end' && !opened.has(row.fragment.id)) continue;
    const previous = rows.at(-1);
    const closes = isBoundary(row) && opened.has(row.fragment.id);
    const hidden =
      closes || hasBegun ? all.slice(reached, index).filter((one) => !isBoundary(one) && !isInert(one)) : [];
    const needsFold = closes
      ? hidden.length > 0 && (previous?.kind === 'begin' || previous?.kind === 'operand')
      : hasBegun && hidden.some((one) => lifelinesNeeded(chart, one).some(isShown));
    if (needsFold) rows.push(foldOf(hidden));
    reached = index + 1;
    if (isBoundary(row)) {
      const fragment = { ...row.fragment, lifelines: narrowed(row.fragment.lifelines) };
      // The first operand that is kept opens the frame.
      rows.push(
        closes
          ? { ...row, fragment }
          : { kind: 'begin', id: fragment.id, fragment, operand: { ...row.operand, id: fragment.id } },
      );
      opened.add(fragment.id);
      continue;
    }
    hasBegun ||= !isBand(row);
    if ('lifelines' in row) rows.push({ ...row, lifelines: narrowed(row.lifelines) });
    // An activation may have lost its other end.
    else if (isMessageEvent(row) && row.arrow)
      rows.push({ ...row, arrow: { ...row.arrow, activates: undefined, deactivates: undefined } });
    else rows.push(row);
  }
  return rows;
}

/** The chosen elements with their neighbours, on the lifelines that they need. With none chosen, the chart's beginning. */
export function foldChart(chart: Chart, ids: readonly Id[], { reach, widens, isBare = false }: ChartFolding): Chart {
  const wanted = chosenRows(chart, ids);
  const shown = new Set(chart.lifelines.map(({ id }) => id).filter((id) => ids.includes(id)));
  const begins = (row: Row): boolean =>
    !isBoundary(row) && isDrawn(row) && (shown.size === 0 || lifelinesNeeded(chart, row).some((id) => shown.has(id)));
  const chosen = wanted.length > 0 ? wanted : rowsOf(chart).filter(begins).slice(0, 1);
  const kept = new Set<Id>();
  const keep = (row: Row): void => {
    kept.add(row.id).add(otherEnd(chart, row) ?? row.id);
    for (const id of lifelinesNeeded(chart, row)) shown.add(id);
  };
  chosen.forEach(keep);
  if (shown.size === 0) {
    const spanned = chosen.flatMap((row) =>
      isBoundary(row) ? row.fragment.lifelines : 'lifelines' in row ? row.lifelines : [],
    );
    for (const id of [...spanned, ...chart.lifelines.map((one) => one.id)].slice(0, 2)) shown.add(id);
  }
  const suits = (row: Row): boolean =>
    'lifelines' in row
      ? row.lifelines.some((id) => shown.has(id))
      : widens === true || lifelinesNeeded(chart, row).every((id) => shown.has(id));
  for (const { id } of chosen) neighbours(chart, rowIndexes(chart).get(id) ?? 0, reach, suits).forEach(keep);
  addSurroundings(chart, kept, isBare);
  const lifelines = chart.lifelines.filter(({ id }) => shown.has(id));
  return withRows({ ...chart, lifelines, gates: undefined, captions: undefined }, foldedRows(chart, kept, shown));
}

export interface GraphFolding {
  /** How many edges to follow from the chosen nodes, backwards and forwards. */
  readonly before: number;
  readonly after: number;
}

/** The chosen nodes with their neighbours. With none chosen, the graph's beginning. */
export function foldGraph(graph: Graph, ids: readonly Id[], { before, after }: GraphFolding): Graph {
  const wanted = new Set(withPoints(graph, ids));
  const marked = graph.nodes.filter(({ id, next }) => wanted.has(id) || next.some((edge) => wanted.has(edge.id)));
  const chosen = marked.length > 0 ? marked : graph.nodes.slice(0, 1);
  const edges = graph.nodes.flatMap(({ id, next }) => next.map(({ to }) => [id, to]));
  const spread = (steps: number, from: number, to: number): Set<Id> => {
    const reached = new Set(chosen.map(({ id }) => id));
    for (let step = 0; step < steps; step++)
      for (const edge of edges.filter((one) => reached.has(one[from]))) reached.add(edge[to]);
    return reached;
  };
  const kept = new Set([...spread(before, 1, 0), ...spread(after, 0, 1)]);
  const nodes = graph.nodes
    .filter(({ id }) => kept.has(id))
    .map((node): GraphNode => {
      const next = node.next.filter(({ to }) => kept.has(to));
      const cut = node.next.length - next.length;
      // It must not look like a dead end.
      const comment = cut > 0 ? `… ${counted(cut, 'more edge')} …` : node.comment;
      return { ...node, position: undefined, next, comment };
    });
  return withoutLooseConstraints({ ...graph, nodes, notes: graph.notes.filter(({ id }) => wanted.has(id)) });
}
