import { quoted } from '../../basics/wording';
import { isInert, isMessageEvent, type Chart, type Document, type Event, type Item } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import type { EventPattern } from '../../model/event-rules';
import type { Id } from '../../model/ids';
import { flatten, rowsOf, type Row } from '../../model/rows';
import { eventsMatching } from '../../model/rule-following';
import { withRows } from '../../model/well-formed';
import type { Edit, Fixer } from '../check';
import { endsOf, lifelineName, partnerOf, siblingsOf } from './edits';
import { branches, endOfHandling, isSend, keyCondition, localStep, redrawn, replaceItems } from './fix-exchanges';

const ignoring = 'seen before';

/** The branch stands where the receiver has dealt with the message, or else after all that follows it. */
export const proposeIgnoring: Fixer = (document, { element }) => {
  const { send, receive } = endsOf(document, element ?? 0);
  const { chart } = send;
  const siblings = siblingsOf(chart, send.row.id);
  const receiver = lifelineName(chart, receive.row.lifeline);
  const after = (item: Item): Edit => ({
    title: `Let ${receiver} ignore a second ${quoted(send.row.label)}`,
    condition: keyCondition(receiver),
    apply(current) {
      const again = [...redrawn([send.row, receive.row]), ...localStep(chart, receive.row.lifeline, ignoring)];
      const rows = [...flatten([item]), ...branches('opt', [['delivered again', again]])];
      return replaceDiagram(current, replaceItems(chart, [item], rows));
    },
  });
  const places = new Set([endOfHandling(chart, siblings, receive.row), siblings.length - 1]);
  return [[...places].map((at) => after(siblings[at]))];
};

/** The events that a pattern covers, and that a lifeline sets off because it got a message for the second time. */
function repeatedWork(chart: Chart, pattern: EventPattern): Event[] {
  const found: Event[] = [];
  const covered = new Set(eventsMatching(chart, pattern));
  const visit = (items: readonly Item[], taken: Set<string>, repeating: Set<Id>): void => {
    for (const item of items) {
      if (item.kind === 'fragment')
        for (const part of item.operands) visit(part.items, new Set(taken), new Set(repeating));
      if (item.kind !== 'action' && !isMessageEvent(item)) continue;
      const cause = item.kind === 'receive' ? partnerOf(chart, item) : item;
      if (cause && repeating.has(cause.lifeline) && covered.has(item.id)) found.push(cause);
      if (item.kind !== 'receive' || cause?.lifeline === item.lifeline) continue;
      const key = [cause?.lifeline, item.lifeline, item.label].join('\0');
      if (taken.has(key)) repeating.add(item.lifeline);
      taken.add(key);
    }
  };
  visit(chart.items, new Set(), new Set());
  return found;
}

/** An action, or a message with its receiver's work and reply. */
function workFrom(chart: Chart, event: Event): readonly Item[] {
  const receive = isMessageEvent(event) ? partnerOf(chart, event) : undefined;
  if (!receive) return [event];
  if (receive.lifeline === event.lifeline) return [event, receive];
  const siblings = siblingsOf(chart, event.id);
  const handling = siblings.slice(siblings.indexOf(receive), endOfHandling(chart, siblings, receive) + 1);
  const reply = handling.findIndex((item) => isSend(chart, item, receive.lifeline, event.lifeline));
  return [event, ...handling.slice(0, reply < 0 ? undefined : reply + 2).filter((item) => !isInert(item))];
}

/** Where a branch already draws a message coming again, its receiver no longer does the same work. */
export function skippingRepeats(chart: Chart, pattern: EventPattern): Edit[] {
  const [first] = repeatedWork(chart, pattern);
  if (!first) return [];
  const name = lifelineName(chart, first.lifeline);
  const apply = (current: Document): Document => {
    const changes = new Map<Id, Row[]>();
    for (const event of repeatedWork(chart, pattern)) {
      if (changes.has(event.id)) continue;
      for (const { id } of workFrom(chart, event)) changes.set(id, []);
      changes.set(event.id, localStep(chart, event.lifeline, ignoring));
    }
    const rows = rowsOf(chart).flatMap((row) => changes.get(row.id) ?? row);
    return replaceDiagram(current, withRows(chart, rows));
  };
  return [
    {
      title: `Let ${name} skip ${quoted(first.label)} when a message comes again`,
      condition: keyCondition(name),
      apply,
    },
  ];
}
