import { quoted } from '../../basics/wording';
import { insertRows } from '../../model/chart-edits';
import type { Condition, Document, Event } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import type { Id } from '../../model/ids';
import { isBoundary, rowsOf } from '../../model/rows';
import { attempt } from '../../model/well-formed';
import type { Edit, Fixer } from '../check';
import {
  broadcast,
  freshLabel,
  gathering,
  insertMessage,
  lifelineName,
  locateRow,
  slotsAround,
  withLifelinesNamed,
  type LocatedRow,
} from '../shared/edits';

function acrossOrdering(document: Document, [awaited, waiting]: readonly Id[], label: string): Document {
  const [from, to] = [awaited, waiting].map((id) => locateRow<Event>(document, id));
  const [sentAt, receivedAt] = [slotsAround(from)[1], slotsAround(to)[0]];
  const isClear = rowsOf(from.chart)
    .slice(sentAt, receivedAt)
    .every((row) => !isBoundary(row));
  const { chart, row } = from;
  if (to.row.kind === 'receive' && to.row.partner !== undefined) {
    // A receive cannot hold its message back, so its sender waits.
    const send = locateRow<Event>(document, to.row.partner);
    return replaceDiagram(
      document,
      insertMessage(chart, row.lifeline, send.row.lifeline, label, sentAt, slotsAround(send)[0]),
    );
  }
  return replaceDiagram(
    document,
    insertMessage(
      chart,
      row.lifeline,
      to.row.lifeline,
      label,
      sentAt,
      isClear ? receivedAt : Math.min(sentAt, receivedAt),
    ),
  );
}

/** Everyone reports to one sharer before the condition, and hears from it after. */
function acrossCondition(document: Document, { chart, row, at }: LocatedRow<Condition>, hub: Id): Document {
  const others = row.lifelines.filter((id) => id !== hub);
  const released = insertRows(chart, at + 1, broadcast(hub, others, freshLabel(document, 'go')));
  return replaceDiagram(document, insertRows(released, at, gathering(others, hub, freshLabel(document, 'ready'))));
}

export const orderingFixer: Fixer = (original, { marks: { subject, rivals = [] } }) => {
  const [awaited, waiting] = rivals.map((id) => locateRow<Event>(original, id));
  const [teller, listener] = [awaited, waiting].map(({ chart, row }) => lifelineName(chart, row.lifeline));
  const label = freshLabel(original, 'done');
  const title = `Have ${teller} send a message ${quoted(label)} that ${listener} waits for`;
  const condition = attempt(() => locateRow<Condition>(original, subject[0]));
  if (!condition) return [[{ title, apply: (document) => acrossOrdering(document, rivals, label) }]];
  const { chart, row, at } = condition;
  const idOf = withLifelinesNamed(chart, [])[1];
  return [
    [
      {
        title,
        apply: (document) =>
          replaceDiagram(
            document,
            insertMessage(
              chart,
              idOf(teller) || row.lifelines[0],
              idOf(listener) || row.lifelines[1],
              label,
              at,
              at + 1,
            ),
          ),
      },
      ...row.lifelines.slice(0, 2).map((hub): Edit => ({
        title: `Have ${lifelineName(chart, hub)} hear from all who share ${quoted(row.label)}, and tell them to go on`,
        apply: (document) => acrossCondition(document, condition, hub),
      })),
    ],
  ];
};
