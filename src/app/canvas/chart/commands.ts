import { groupBy } from '../../../basics/collections';
import {
  addCoregion,
  emptyChart,
  moveRows,
  moveToLifeline,
  newLifeline,
  placeLifeline,
} from '../../../model/chart-edits';
import {
  type Chart,
  type Document,
  type Expression,
  isEvent,
  type Lifeline,
  type Operator,
} from '../../../model/document';
import { addDiagram } from '../../../model/document-edits';
import { wrapInFragment } from '../../../model/fragment-edits';
import { type Id, newId } from '../../../model/ids';
import { diagramFinder, namesIn } from '../../../model/references';
import { findRow, isBoundary, type Row, rowsOf, withParts } from '../../../model/rows';
import { attempt, Refusal } from '../../../model/well-formed';
import { edit, editChart } from '../../state/edit';
import { showDiagram } from '../../state/navigation';
import { currentDiagram, editor, setEditor } from '../../state/store';

export function addLifeline(at?: number): void {
  const chart = currentDiagram();
  if (chart?.kind !== 'chart') return;
  const lifeline = newLifeline(chart);
  if (
    editChart((now) => placeLifeline(now, lifeline, at ?? now.lifelines.length), {
      select: [lifeline.id],
      name: lifeline.id,
    })
  ) {
    setEditor({ tool: 'select', reveal: { ids: [lifeline.id] } });
  }
}

export function wrapSelection(operator: Operator): void {
  const id = newId();
  editChart((chart) => wrapInFragment(chart, editor().selection, operator, id), { select: [id] });
}

/** Puts the selected events in a coregion, on the lifeline that has most of them. Receives settle a tie. */
export function wrapInCoregion(): void {
  const id = newId();
  editChart(
    (chart) => {
      const rows = rowsOf(chart);
      const lanes = groupBy(
        rows.filter(isEvent).filter((event) => editor().selection.has(event.id)),
        ({ lifeline }) => lifeline,
      );
      const weight = (events: Row[]): number =>
        events.length + events.filter(({ kind }) => kind === 'receive').length / 1e6;
      const [events] = [...lanes.values()].sort((one, other) => weight(other) - weight(one));
      if (!events) throw new Refusal('Select the events that may come in any order.');
      return addCoregion(
        chart,
        events[0].lifeline,
        rows.indexOf(events[0]),
        rows.indexOf(events[events.length - 1]) + 1,
        id,
      );
    },
    { select: [id] },
  );
}

/** Moves the selection past the next row or level arrow, or further if the rules demand it. */
export function nudgeRows(chart: Chart, selection: ReadonlySet<Id>, direction: 1 | -1): Chart {
  const rows = rowsOf(chart);
  const isOneEnd = selection.size === 1 && findRow(chart, [...selection][0])?.kind !== 'begin';
  const ids = isOneEnd ? selection : withParts(chart, selection);
  const isMoved = ({ id }: Row): boolean => ids.has(id);
  const edge = direction < 0 ? rows.findIndex(isMoved) : rows.findLastIndex(isMoved) + 1;
  for (
    let slot = edge + direction, tries = 0;
    rows.some(isMoved) && slot >= 0 && slot <= rows.length && tries < 50;
    slot += direction, tries++
  ) {
    const above = rows[slot - 1] as Row | undefined;
    const splitsArrow = above?.kind === 'send' && above.partner === rows[slot]?.id;
    const moved = splitsArrow ? undefined : attempt(() => moveRows(chart, ids, slot));
    if (moved) return moved;
  }
  return chart;
}

/** Moves a selected lifeline, or a single event or note, one lifeline sideways. */
export function nudgeSideways(chart: Chart, selection: ReadonlySet<Id>, direction: 1 | -1): Chart {
  const [id] = selection;
  const row = findRow(chart, id);
  const own =
    row && !isBoundary(row) ? ('lifeline' in row ? row.lifeline : row.kind === 'note' ? row.over : undefined) : id;
  const index = chart.lifelines.findIndex((lifeline) => lifeline.id === own);
  if (selection.size !== 1 || index < 0 || !(index + direction in chart.lifelines)) return chart;
  return row
    ? moveToLifeline(chart, id, chart.lifelines[index + direction].id)
    : placeLifeline(chart, chart.lifelines[index], direction > 0 ? index + 2 : index - 1);
}

/** The document with a chart of that name, which starts with the given lifelines. */
export const withNewChart = (
  document: Document,
  name: string,
  lifelines: readonly Pick<Lifeline, 'name'>[],
): Document =>
  addDiagram(document, {
    ...emptyChart(name),
    lifelines: lifelines.map((lifeline) => ({ id: newId(), name: lifeline.name })),
  });

/** Opens what a reference names, making that chart first if there is none. */
export function enter(expression: Expression, lifelines: readonly Pick<Lifeline, 'name'>[]): void {
  const [name] = namesIn(expression);
  if (name === undefined) return;
  if (!diagramFinder(editor().source.document)(name)) edit((document) => withNewChart(document, name, lifelines));
  const target = diagramFinder(editor().source.document)(name);
  if (target) showDiagram(target);
}
