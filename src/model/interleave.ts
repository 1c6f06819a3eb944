import { addTo } from '../basics/collections';
import { isMessageEvent, type Item, type Lifeline, lifelinesOf } from './document';
import type { Id } from './ids';
import { Refusal } from './well-formed';

type ItemsByLifeline = Map<Id, Item[]>;

export function itemsByLifeline(siblings: readonly Item[]): ItemsByLifeline {
  const items: ItemsByLifeline = new Map();
  for (const item of siblings) {
    if ('lifeline' in item) addTo(items, item.lifeline, item);
    else for (const lifeline of lifelinesOf(item)) addTo(items, lifeline, item);
  }
  return items;
}

/** How far one lifeline's items have been given rows. */
interface Cursor {
  readonly index: number;
  readonly items: Item[];
  at: number;
  /** A coregion's start, held back until the lifeline's next row so that it hugs its events. */
  held: Item | undefined;
  isQueued: boolean;
}

const closingKinds = new Set<string | undefined>(['coregion-end', 'stop', 'kept']);

/**
 * Finds rows for a chart that was written lifeline by lifeline. Arrows are level wherever the order
 * allows, and a created lifeline starts below its creation. Notes go on top.
 */
export function interleaveLifelines(
  siblings: readonly Item[],
  items: ItemsByLifeline,
  lifelines: readonly Lifeline[],
): Item[] {
  const rows = siblings.filter((item): boolean => item.kind === 'note');
  const cursors = new Map<Id, Cursor>(
    lifelines.map(({ id }, index) => [
      id,
      { index, items: items.get(id) ?? [], at: 0, held: undefined, isQueued: true },
    ]),
  );
  const cursorOf = (id: Id): Cursor => cursors.get(id) as Cursor;
  /** For each message end still to get a row, its lifeline. Entries are emptied, since deleting shrinks the map. */
  const pending = new Map<Id, Cursor | undefined>();
  const creators = new Map<Cursor, Cursor>();
  const createdBy = (item: Item): Cursor | undefined => {
    const created = item.kind === 'create' ? lifelines.find(({ name }) => name === item.created) : undefined;
    return created && cursorOf(created.id);
  };
  for (const item of siblings) {
    if (isMessageEvent(item)) pending.set(item.id, cursorOf(item.lifeline));
    else if (item.kind === 'create')
      for (const created of [createdBy(item) ?? []].flat()) creators.set(created, cursorOf(item.lifeline));
  }

  const head = (cursor: Cursor): Item | undefined => {
    if (cursor.items[cursor.at]?.kind === 'coregion') cursor.held = cursor.items[cursor.at++];
    return cursor.items[cursor.at];
  };
  /** The lifelines that may be able to go on. A set would be rebuilt every few rows, as entries come and go. */
  const queue = [...cursors.values()];
  const enqueue = (cursor: Cursor): void => {
    if (!cursor.isQueued) queue.push(cursor);
    cursor.isQueued = true;
  };
  // The choice depends on the cursors' state alone, so an edit reorders no distant rows. What closes comes at once.
  const rank = (cursor: Cursor): number =>
    cursor.index - (closingKinds.has(cursor.items[cursor.at]?.kind) ? cursors.size : 0);
  const takeNext = (): Cursor => {
    let best = 0;
    for (let at = 1; at < queue.length; at++) if (rank(queue[at]) < rank(queue[best])) best = at;
    const cursor = queue[best];
    queue[best] = queue[queue.length - 1];
    queue.pop();
    cursor.isQueued = false;
    return cursor;
  };
  const release = (cursor: Cursor): void => {
    if (cursor.held) rows.push(cursor.held);
    cursor.held = undefined;
  };
  const addRow = (item: Item, cursor: Cursor): void => {
    release(cursor);
    rows.push(item);
    pending.set(item.id, undefined);
    for (const other of 'lifelines' in item ? item.lifelines.map(cursorOf) : [cursor]) {
      other.at++;
      enqueue(other);
    }
    const created = createdBy(item);
    if (created && creators.delete(created)) enqueue(created);
  };
  const awaited = (cursor: Cursor, item: Item): Cursor | undefined => {
    if (creators.has(cursor)) return creators.get(cursor);
    if ('lifelines' in item) return item.lifelines.map(cursorOf).find((other) => head(other) !== item);
    const other = isMessageEvent(item) ? pending.get(item.partner ?? 0) : undefined;
    if (!other || !isMessageEvent(item) || (other === cursor && item.kind === 'send')) return undefined;
    return head(other)?.id === item.partner && !creators.has(other) ? undefined : other;
  };
  const advance = (cursor: Cursor): void => {
    const item = head(cursor);
    if (!item || awaited(cursor, item)) return;
    const other = isMessageEvent(item) ? pending.get(item.partner ?? 0) : undefined;
    const partner = other && other !== cursor ? head(other) : undefined;
    if (!other || !partner) return addRow(item, cursor);
    release(cursor);
    release(other);
    if (item.kind === 'send') addRow(item, cursor);
    addRow(partner, other);
    if (item.kind !== 'send') addRow(item, cursor);
  };
  // Lifelines wait for each other in a circle. Slant one arrow of that circle, downwards if possible.
  const breakCircle = (start: Cursor): void => {
    const visited = new Set<Cursor>();
    let cursor = start;
    for (; !visited.has(cursor); cursor = awaited(cursor, head(cursor) as Item) ?? cursor) visited.add(cursor);
    const circle = [...visited].slice([...visited].indexOf(cursor));
    const facing = (kind: string): Cursor | undefined =>
      circle.find((one) => !creators.has(one) && head(one)?.kind === kind);
    const chosen = facing('send') ?? facing('receive');
    const unborn = circle.find((one) => creators.has(one));
    if (chosen) addRow(head(chosen) as Item, chosen);
    else if (unborn) creators.delete(unborn);
    else throw new Refusal('The lifelines that share this reach it in different orders.', head(cursor)?.id);
    for (const member of circle) enqueue(member);
  };

  for (const cursor of cursors.values()) {
    for (;;) {
      while (queue.length > 0) advance(takeNext());
      if (!head(cursor)) break;
      breakCircle(cursor);
    }
  }
  return rows;
}
