import { withArticle } from '../basics/wording';
import { insertRows, mapRows, relabel, removeFromChart } from './chart-edits';
import type { Bounds, Chart, Fragment, Operand, Operator } from './document';
import { newId, type Id } from './ids';
import { flatten, isBoundary, otherEnd, rowIndexes, rowsOf, withParts, type Row } from './rows';
import { Refusal, withRows } from './well-formed';

export const takesOperands = (operator: Operator): boolean => ['alt', 'par', 'seq'].includes(operator);

const emptyOperand = (id: Id): Operand => ({ id, guard: '', items: [] });

/** The least run of rows around `ids` that cuts no message, fragment or coregion. */
function closedRange(chart: Chart, ids: Iterable<Id>): [number, number] {
  const rows = rowsOf(chart);
  const indexes = rowIndexes(chart);
  let [from, to] = [Infinity, -Infinity];
  const include = (id: Id | undefined): void => {
    const index = indexes.get(id ?? 0);
    if (index !== undefined) [from, to] = [Math.min(from, index), Math.max(to, index + 1)];
  };
  const chosen = withParts(chart, ids);
  for (const id of chosen) include(id);
  // A coregion cannot hold a fragment, so the fragment goes around it.
  const coregions = new Map<Id, Id>();
  for (const row of rows) {
    if (row.kind === 'coregion') coregions.set(row.lifeline, row.id);
    else if (row.kind === 'coregion-end') coregions.delete(row.lifeline);
    else if (chosen.has(row.id) && 'lifeline' in row) include(coregions.get(row.lifeline));
  }
  for (let size = 0; size < to - from;) {
    size = to - from;
    for (const row of rows.slice(from, to)) {
      if (isBoundary(row)) [row.fragment.id, -row.fragment.id].forEach(include);
      else include(otherEnd(chart, row));
    }
  }
  if (from > to) throw new Refusal('Select the messages to wrap first.');
  return [from, to];
}

export function wrapInFragment(chart: Chart, ids: Iterable<Id>, operator: Operator, id: Id = newId()): Chart {
  const rows = rowsOf(chart);
  const [from, to] = closedRange(chart, ids);
  const inner = rows.slice(from, to);
  const operand = emptyOperand(id);
  const lifelines = inner.every((row) => row.kind === 'note') ? chart.lifelines.map((lifeline) => lifeline.id) : [];
  const fragment: Fragment = { kind: 'fragment', id, operator, lifelines, operands: [operand] };
  const second = emptyOperand(newId());
  const twoWay = operator === 'alt' || operator === 'par';
  return withRows(chart, [
    ...rows.slice(0, from),
    { kind: 'begin', id, fragment, operand },
    ...inner,
    ...(twoWay ? [{ kind: 'operand', id: second.id, fragment, operand: second } satisfies Row] : []),
    { kind: 'end', id: -id, fragment, operand },
    ...rows.slice(to),
  ]);
}

export function addOperand(chart: Chart, fragment: Fragment, id: Id = newId()): Chart {
  if (!takesOperands(fragment.operator))
    throw new Refusal(`There is only one operand in ${withArticle(fragment.operator)}.`);
  const at = rowIndexes(chart).get(-fragment.id) ?? 0;
  return insertRows(chart, at, [{ kind: 'operand', id, fragment, operand: emptyOperand(id) }]);
}

/** The second operand takes the first one's place. An only operand loses just its guard. */
export function removeFirstOperand(chart: Chart, { id, operands: [first, ...others] }: Fragment): Chart {
  const second = others.at(0);
  if (!second) return relabel(chart, id, '');
  const emptied = removeFromChart(
    chart,
    flatten(first.items).map((row) => row.id),
  );
  const rows = rowsOf(emptied).flatMap((row): Row[] => {
    if (row.kind === 'begin' && row.id === id)
      return [{ ...row, fragment: { ...row.fragment, title: undefined }, operand: { ...second, id } }];
    return row.id === second.id ? [] : [row];
  });
  return withRows(emptied, rows);
}

/** Removes the frame and keeps its contents. */
export const unwrapFragment = (chart: Chart, id: Id): Chart =>
  withRows(
    chart,
    rowsOf(chart).filter((row) => !isBoundary(row) || row.fragment.id !== id),
  );

export function changeFragment(chart: Chart, fragment: Fragment, operator: Operator, bounds?: Bounds): Chart {
  if (fragment.operands.length > 1 && !takesOperands(operator)) {
    throw new Refusal(`There is only one operand in ${withArticle(operator)}. Delete the others first.`);
  }
  if (bounds && Number(bounds.min) > Number(bounds.max)) throw new Refusal('The lower bound is above the upper one.');
  const changed: Fragment = {
    ...fragment,
    operator,
    keyword: operator === fragment.operator ? fragment.keyword : undefined,
    bounds: operator === 'loop' ? bounds : undefined,
  };
  return mapRows(chart, (row) =>
    row.kind === 'begin' && row.id === fragment.id ? { ...row, fragment: changed } : row,
  );
}

export const setCompeting = (chart: Chart, id: Id, competing: boolean): Chart =>
  mapRows(chart, (row) =>
    row.kind === 'begin' && row.id === id
      ? { ...row, fragment: { ...row.fragment, competing: competing || undefined } }
      : row,
  );

/** PlantUML lets a loop or break have several operands. They are alternatives, and here become one inside it. */
export function withOneBody(fragment: Fragment): Fragment {
  const { operator, operands } = fragment;
  if (operands.length === 1 || (operator !== 'loop' && operator !== 'break')) return fragment;
  const id = newId();
  const choice: Fragment = {
    kind: 'fragment',
    id,
    operator: 'alt',
    lifelines: fragment.lifelines,
    operands: operands.with(0, { id, guard: '', items: operands[0].items }),
  };
  return { ...fragment, operands: [{ ...operands[0], items: [choice] }] };
}
