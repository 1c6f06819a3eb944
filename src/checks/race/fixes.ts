import { distinct } from '../../basics/collections';
import { abridged, listed, quoted } from '../../basics/wording';
import { channelOf, settingText, type Setting } from '../../model/architecture';
import { channelsByStrength } from '../../model/channels';
import { setSynchronous } from '../../model/chart-edits';
import {
  isEvent,
  lifelinesOf,
  type ChannelKind,
  type Chart,
  type Document,
  type MessageEvent,
} from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import { newId, type Id } from '../../model/ids';
import { isBoundary, rowsOf, type Row } from '../../model/rows';
import { withRows } from '../../model/rules';
import { settingsOf } from '../../model/scopes';
import { withSettings } from '../../model/setting-edits';
import type { Edit, Fixer } from '../check';
import { doesNotFit, endsOf, freshLabel, insertMessage, locateRow, slotsAround } from '../shared/edits';
import type { RaceDetails } from './details';

const settingsEdit = (settings: readonly Setting[], chart: Chart): Edit => ({
  title: `Use ${listed(abridged(settings.map((setting) => `a ${settingText(setting)}`)))}`,
  apply: (document) => withSettings(document, settings, chart),
});

function architectureEdits(document: Document, { receive, earlier }: RaceDetails): Edit[][] {
  const { chart } = locateRow(document, receive.id);
  const { architecture } = settingsOf(document, chart);
  const { lifeline: to, peer: sender = '' } = receive;
  const raised = (senders: readonly string[], kind: ChannelKind): Setting[] =>
    senders
      .filter(
        (from) => channelsByStrength.indexOf(channelOf(architecture, { from, to })) < channelsByStrength.indexOf(kind),
      )
      .map((from) => ({ from, to, kind }));
  const senders = distinct(earlier.flatMap(({ kind, peer }) => (kind === 'receive' ? (peer ?? []) : [])));
  const [hasOwn, hasOthers] = [
    senders.includes(sender),
    earlier.some(({ kind, peer }) => kind === 'receive' && peer !== sender),
  ];
  const onlyReceives = earlier.every(({ kind }) => kind === 'receive');
  const channels = [
    onlyReceives && !hasOthers ? raised([sender], 'fifo') : [],
    onlyReceives ? raised(senders, 'token-ring') : [],
    raised([sender], 'sync'),
  ];
  const ordered = hasOwn ? raised([sender], 'fifo') : [];
  const buffers: Setting[][] = [
    hasOthers || !onlyReceives ? [...ordered, { lifeline: to, kind: hasOthers ? 'per-sender' : 'lazy' }] : [],
    [{ lifeline: to, kind: 'pool' }],
  ];
  return [channels, buffers].map((variants) =>
    variants.filter(({ length }) => length > 0).map((settings) => settingsEdit(settings, chart)),
  );
}

/** Lets the receive come at any time among its rivals. Orderings keep the rest as it was. */
function withCoregion(document: Document, { receive, earlier }: RaceDetails): Document {
  const own = locateRow<MessageEvent>(document, receive.id);
  const {
    chart,
    row: { lifeline },
  } = own;
  const events = [own, ...earlier.map(({ id }) => locateRow(document, id))];
  if (events.some((event) => event.chart !== chart || event.at > own.at)) throw doesNotFit();
  const [from, to] = [Math.min(...events.map((event) => slotsAround(event)[0])), slotsAround(own)[1]];
  const rows = rowsOf(chart);
  const inside = rows.slice(from, to);
  const isMarker = (row: Row): boolean =>
    (row.kind === 'coregion' || row.kind === 'coregion-end') && row.lifeline === lifeline;
  const groups: Id[][] = [];
  let isOpen = false;
  for (const row of inside) {
    if (isMarker(row) && (isOpen = row.kind === 'coregion')) groups.push([]);
    if (!isEvent(row) || row.lifeline !== lifeline || row === own.row) continue;
    if (isOpen) groups[groups.length - 1].push(row.id);
    else groups.push([row.id]);
  }
  const kept = groups.filter(({ length }) => length > 0);
  const added = kept
    .slice(1)
    .flatMap((group, index) =>
      kept[index].flatMap((before) => group.map((after) => ({ id: newId(), from: before, to: after }))),
    );
  const orderings = [
    ...chart.orderings.filter((one) => one.to !== receive.id || !kept.flat().includes(one.from)),
    ...added.filter((one) => !chart.orderings.some((old) => old.from === one.from && old.to === one.to)),
  ];
  const wrapped: Row[] = [
    { kind: 'coregion', id: newId(), lifeline },
    ...inside.filter((row) => !isMarker(row)),
    { kind: 'coregion-end', id: newId(), lifeline },
  ];
  return replaceDiagram(
    document,
    withRows({ ...chart, orderings }, [...rows.slice(0, from), ...wrapped, ...rows.slice(to)]),
  );
}

function withGoAhead(document: Document, id: Id, label: string): Document {
  const { send, receive } = endsOf(document, id);
  const [ready, waiting] = [receive, send].map((end) => slotsAround(end)[0]);
  // The arrow is level unless the receiver still has events between the two ends.
  const isClear = rowsOf(send.chart)
    .slice(waiting, ready)
    .every((row) => (isBoundary(row) ? false : !lifelinesOf(row).includes(receive.row.lifeline)));
  const sentAt = isClear && waiting < ready ? waiting : ready;
  return replaceDiagram(
    document,
    insertMessage(send.chart, receive.row.lifeline, send.row.lifeline, label, sentAt, waiting),
  );
}

export const raceFixer: Fixer<RaceDetails> = (original, { details: race }) => {
  const { id, label, lifeline, peer } = race.receive;
  const signal = freshLabel(original, 'ready');
  const mark = (document: Document): Document =>
    replaceDiagram(document, setSynchronous(locateRow(document, id).chart, id, true));
  return [
    ...architectureEdits(original, race),
    [{ title: `Make ${quoted(label)} alone synchronous`, apply: mark }],
    [
      {
        title: `Let ${lifeline} take ${quoted(label)} early, in a coregion`,
        apply: (document) => withCoregion(document, race),
      },
    ],
    [
      {
        title: `Have ${peer} wait for a message ${quoted(signal)} from ${lifeline}`,
        apply: (document) => withGoAhead(document, id, signal),
      },
    ],
  ];
};
