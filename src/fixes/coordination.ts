import { listed, quoted } from '../basics/wording';
import type { Finding } from '../checks/check';
import { insertRows } from '../model/chart-edits';
import { isEvent, type Condition, type Document, type Event } from '../model/document';
import { replaceDiagram } from '../model/document-edits';
import type { Id } from '../model/ids';
import { diagramAt } from '../model/references';
import { isBoundary, rowsOf, type Row } from '../model/rows';
import { attempt } from '../model/rules';
import {
  broadcast,
  doesNotFit,
  endsOf,
  freshLabel,
  gathering,
  insertMessage,
  nodeOf,
  locateRow,
  slotsAround,
  withLifelinesNamed,
  type Edit,
  type Fixer,
  type Placed,
} from './edit';

// The fixes that add a message so that a lifeline learns what it must wait for.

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
function acrossCondition(document: Document, { chart, row, at }: Placed<Condition>, hub: Id): Document {
  const others = row.lifelines.filter((id) => id !== hub);
  const released = insertRows(chart, at + 1, broadcast(hub, others, freshLabel(document, 'go')));
  return replaceDiagram(document, insertRows(released, at, gathering(others, hub, freshLabel(document, 'ready'))));
}

export const orderingFixer: Fixer = (original, { marks: { subject, rivals = [] } }) => {
  const [awaited, waiting] = rivals.map((id) => locateRow<Event>(original, id));
  const [teller, listener] = [awaited, waiting].map(
    ({ chart, row }) => chart.lifelines.find(({ id }) => id === row.lifeline)?.name ?? '',
  );
  const label = freshLabel(original, 'done');
  const title = `Have ${teller} send a message ${quoted(label)} that ${listener} waits for`;
  const condition = attempt(() => locateRow<Condition>(original, subject[0]));
  if (!condition) return [[{ title, apply: (document) => acrossOrdering(document, rivals, label) }]];
  const { chart, row, at } = condition;
  const idOf = withLifelinesNamed(chart, [])[1];
  const nameOf = (id: Id): string => chart.lifelines.find((lifeline) => lifeline.id === id)?.name ?? '';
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
        title: `Have ${nameOf(hub)} hear from all who share ${quoted(row.label)}, and tell them to go on`,
        apply: (document) => acrossCondition(document, condition, hub),
      })),
    ],
  ];
};

/** Adds rows to a node's chart. They name lifelines as the graph does. */
function extended(
  document: Document,
  id: Id,
  names: readonly string[],
  atEnd: boolean,
  rowsFor: (idOf: (name: string) => Id) => Row[],
): Document {
  const node = nodeOf(document, id)?.node;
  const chart = node && diagramAt(document, node);
  if (names.length < 2) return document;
  if (!node || chart?.kind !== 'chart' || !rowsOf(chart).some(isEvent)) throw doesNotFit();
  const roleOf = (name: string): string => node.bindings?.find(({ lifeline }) => lifeline === name)?.role ?? name;
  const [grown, idOf] = withLifelinesNamed(chart, names.map(roleOf));
  return replaceDiagram(
    document,
    insertRows(
      grown,
      atEnd ? rowsOf(grown).length : 0,
      rowsFor((name) => idOf(roleOf(name))),
    ),
  );
}

export const sequenceFixer: Fixer = (original, { sequence }) => {
  if (!sequence) return [];
  const { first, second, terminating, initiating } = sequence;
  const through = (lead: string): Edit => {
    const [enders, beginners] = [terminating, initiating].map((names) => names.filter((name) => name !== lead));
    const [done, go] = [freshLabel(original, 'done'), freshLabel(original, 'go')];
    const steps = [
      enders.length > 0 ? `${listed(enders)} send ${lead} ${quoted(done)}` : [],
      beginners.length > 0 ? `${lead} send ${listed(beginners)} ${quoted(go)}` : [],
    ];
    return {
      title: `Have ${steps.flat().join(', and then ')}`,
      apply(document) {
        const told = extended(document, first, [lead, ...enders], true, (idOf) =>
          gathering(enders.map(idOf), idOf(lead), done),
        );
        return extended(told, second, [lead, ...beginners], false, (idOf) =>
          broadcast(idOf(lead), beginners.map(idOf), go),
        );
      },
    };
  };
  return [
    initiating
      .toSorted((one, other) => Number(terminating.includes(other)) - Number(terminating.includes(one)))
      .slice(0, 2)
      .map(through),
  ];
};

function acknowledged(document: Document, { element }: Finding): Document {
  const { send, receive } = endsOf(document, element);
  const at = Math.max(slotsAround(send)[1], slotsAround(receive)[1]);
  return replaceDiagram(
    document,
    insertMessage(send.chart, receive.row.lifeline, send.row.lifeline, freshLabel(document, 'ack'), at),
  );
}

export const divergenceFixer: Fixer = (_, { divergence }) => [
  [
    {
      title: `Have ${divergence?.from} wait for an acknowledgement from ${divergence?.to}`,
      apply: acknowledged,
      repeats: true,
    },
  ],
];
