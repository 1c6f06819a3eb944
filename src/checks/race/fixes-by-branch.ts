import { quoted } from '../../basics/wording';
import {
  isInert,
  lifelinesOf,
  type Chart,
  type Document,
  type Fragment,
  type Item,
  type MessageEvent,
} from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import { copyRows } from '../../model/excerpts';
import { newId, type Id } from '../../model/ids';
import { flatten, rowIndexes, rowsOf, withParts } from '../../model/rows';
import { withRows } from '../../model/well-formed';
import type { Occurrence } from '../../semantics/occurrence';
import type { Edit } from '../check';
import { doesNotFit, locateRow, partnerOf, siblingsOf } from '../shared/edits';
import { localStep } from '../shared/fix-exchanges';
import type { RaceDetails } from './details';

// The fix that draws the other order: a branch for each place at which the message can come early.

const mostBranches = 3;

/** A message, and those among `items` that its sender must have sent or taken by then. */
function neededFor(chart: Chart, items: readonly Item[], send: MessageEvent): Set<Id> {
  const lifelines = new Set([send.lifeline]);
  const needed: Id[] = [];
  for (const item of items.slice(0, items.indexOf(send) + 1).reverse()) {
    if (isInert(item) || !lifelinesOf(item).some((id) => lifelines.has(id))) continue;
    needed.push(item.id);
    const sender = item.kind === 'receive' ? partnerOf(chart, item) : undefined;
    for (const id of lifelinesOf(sender ?? item)) lifelines.add(id);
  }
  return withParts(chart, needed);
}

/** The languages of sketches draw an action as a message to oneself. */
function withOtherOrders(document: Document, { receive, earlier }: RaceDetails, lead: Occurrence): Document {
  const { chart, row } = locateRow<MessageEvent>(document, receive.id);
  const siblings = siblingsOf(chart, row.id);
  const send = partnerOf(chart, row);
  const overtaken = earlier.filter(({ id, kind }) => id === lead.id || kind === 'receive');
  const places = overtaken
    .map(({ id, label }) => {
      const ends = withParts(chart, [id]);
      return { label, at: siblings.findIndex((item) => ends.has(item.id)) };
    })
    .sort((one, other) => one.at - other.at);
  const [from, to] = [places[0].at, siblings.indexOf(row) + 1];
  if (!send || places.length > mostBranches || places.some(({ at }) => at < 0 || at >= to)) throw doesNotFit();
  const drawn = siblings.slice(from, to);
  if (!drawn.includes(send) || chart.orderings.length > 0) throw doesNotFit();
  const branches = places.map(({ label, at }) => {
    const rest = siblings.slice(at, to);
    const needed = neededFor(chart, rest, send);
    const items = [
      ...siblings.slice(from, at),
      ...rest.filter(({ id }) => needed.has(id)),
      ...localStep(chart, row.lifeline, `keep ${row.label} for later`),
      ...rest.filter(({ id }) => !needed.has(id)),
    ];
    const copies = withRows(
      chart,
      copyRows(flatten(items), (id) => id, new Map()),
    ).items;
    return { id: newId(), guard: `${row.label} comes before ${label}`, items: copies };
  });
  const id = newId();
  const operands = [{ id, guard: 'in order', items: drawn }, ...branches];
  const choice: Fragment = { kind: 'fragment', id, operator: 'alt', lifelines: [], operands };
  const start = rowIndexes(chart).get(drawn[0].id) ?? 0;
  return replaceDiagram(
    document,
    withRows(chart, rowsOf(chart).toSpliced(start, flatten(drawn).length, ...flatten([choice]))),
  );
}

export function branchEdits(race: RaceDetails, lead: Occurrence): Edit[] {
  const { label, lifeline } = race.receive;
  if (race.isHandled) return [];
  return [
    {
      title: `Draw the other order, in which ${lifeline} keeps an early ${quoted(label)} for later`,
      apply: (document) => withOtherOrders(document, race, lead),
    },
  ];
}
