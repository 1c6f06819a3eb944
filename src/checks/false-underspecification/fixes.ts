import { quoted } from '../../basics/wording';
import { moveRows, removeFromChart } from '../../model/chart-edits';
import { isEvent, isMessageEvent, type Document, type Event } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import type { Id } from '../../model/ids';
import { otherEnd, rowIndexes, rowsOf } from '../../model/rows';
import type { Fixer } from '../check';
import { doesNotFit, locateRow } from '../shared/edits';

/** Moves one edge of the coregion in, past an event. */
function shrunk(document: Document, coregion: Id, event: Id, edge: 'start' | 'end'): Document {
  const { chart, row, at } = locateRow<Event>(document, event);
  const rows = rowsOf(chart);
  const isLevel = (offset: number): number => Number(isMessageEvent(row) && rows[at + offset]?.id === row.partner);
  const end = otherEnd(chart, locateRow(document, coregion).row) ?? 0;
  const moved =
    edge === 'start'
      ? moveRows(chart, new Set([coregion]), at + 1 + isLevel(1))
      : moveRows(chart, new Set([end]), at - isLevel(-1));
  const [from, to] = [coregion, end].map((id) => rowIndexes(moved).get(id));
  if (
    rowsOf(moved)
      .slice(from, to)
      .filter((other) => isEvent(other) && other.lifeline === row.lifeline).length < 2
  )
    throw doesNotFit();
  return replaceDiagram(document, moved);
}

export const coregionFixer: Fixer = (original, { element, marks: { subject, rivals = [] } }) => {
  const [earlier, later] = [rivals[0], subject[0]].map((id) => locateRow<Event>(original, id).row);
  return [
    [
      {
        title: `Begin the coregion after ${quoted(earlier.label)}`,
        apply: (document) => shrunk(document, element, earlier.id, 'start'),
      },
      {
        title: `End the coregion before ${quoted(later.label)}`,
        apply: (document) => shrunk(document, element, later.id, 'end'),
      },
    ],
    [
      {
        title: 'Drop the coregion',
        apply: (document) => replaceDiagram(document, removeFromChart(locateRow(document, element).chart, [element])),
      },
    ],
  ];
};
