import { addTo } from '../basics/collections';
import { isMessageEvent, type Item, type Lifeline, lifelinesOf } from './document';
import type { Id } from './ids';
import { Refusal } from './rules';

export type Lanes = Map<Id, Item[]>;

export function lanesOf(siblings: readonly Item[]): Lanes {
  const lanes: Lanes = new Map();
  for (const item of siblings) {
    if ('lifeline' in item) addTo(lanes, item.lifeline, item);
    else for (const lifeline of lifelinesOf(item)) addTo(lanes, lifeline, item);
  }
  return lanes;
}

interface Lane {
  readonly index: number;
  readonly items: Item[];
  at: number;
  /** A coregion's start, held back until the lane's next row so that it hugs its events. */
  held?: Item;
}

const closingKinds = new Set<string | undefined>(['coregion-end', 'stop', 'kept']);

/**
 * Finds rows for a chart that was written lifeline by lifeline. Arrows are level wherever the order
 * allows, and a created lifeline starts below its creation. Notes go on top.
 */
export function interleaveLifelines(
  siblings: readonly Item[],
  lanesById: Lanes,
  lifelines: readonly Lifeline[],
): Item[] {
  const rows = siblings.filter((item): boolean => item.kind === 'note');
  const lanes = new Map<Id, Lane>(
    lifelines.map(({ id }, index) => [id, { index, items: lanesById.get(id) ?? [], at: 0 }]),
  );
  const laneOf = (id: Id): Lane => lanes.get(id) as Lane;
  /** For each message end still to be placed, its lane. */
  const pending = new Map<Id, Lane>();
  const creators = new Map<Lane, Lane>();
  const createdBy = (item: Item): Lane | undefined => {
    const created = item.kind === 'create' ? lifelines.find(({ name }) => name === item.created) : undefined;
    return created && laneOf(created.id);
  };
  for (const item of siblings) {
    if (isMessageEvent(item)) pending.set(item.id, laneOf(item.lifeline));
    else if (item.kind === 'create')
      for (const created of [createdBy(item) ?? []].flat()) creators.set(created, laneOf(item.lifeline));
  }

  const head = (lane: Lane): Item | undefined => {
    if (lane.items[lane.at]?.kind === 'coregion') lane.held = lane.items[lane.at++];
    return lane.items[lane.at];
  };
  /** The lanes that may be able to go on. */
  const queue = new Set(lanes.values());
  // The choice depends on the lanes' state alone, so an edit reorders no distant rows. What closes comes at once.
  const rank = (lane: Lane): number => lane.index - (closingKinds.has(lane.items[lane.at]?.kind) ? lanes.size : 0);
  const takeNext = (): Lane => {
    let best: Lane | undefined;
    let least = Infinity;
    for (const lane of queue) if (rank(lane) < least) [best, least] = [lane, rank(lane)];
    queue.delete(best as Lane);
    return best as Lane;
  };
  const release = (lane: Lane): void => {
    if (lane.held) rows.push(lane.held);
    lane.held = undefined;
  };
  const place = (item: Item, lane: Lane): void => {
    release(lane);
    rows.push(item);
    pending.delete(item.id);
    for (const other of 'lifelines' in item ? item.lifelines.map(laneOf) : [lane]) {
      other.at++;
      queue.add(other);
    }
    const created = createdBy(item);
    if (created && creators.delete(created)) queue.add(created);
  };
  const awaited = (lane: Lane, item: Item): Lane | undefined => {
    if (creators.has(lane)) return creators.get(lane);
    if ('lifelines' in item) return item.lifelines.map(laneOf).find((other) => head(other) !== item);
    const other = isMessageEvent(item) ? pending.get(item.partner ?? 0) : undefined;
    if (!other || !isMessageEvent(item) || (other === lane && item.kind === 'send')) return undefined;
    return head(other)?.id === item.partner && !creators.has(other) ? undefined : other;
  };
  const advance = (lane: Lane): void => {
    const item = head(lane);
    if (!item || awaited(lane, item)) return;
    const other = isMessageEvent(item) ? pending.get(item.partner ?? 0) : undefined;
    const partner = other && other !== lane ? head(other) : undefined;
    if (!other || !partner) return place(item, lane);
    release(lane);
    release(other);
    if (item.kind === 'send') place(item, lane);
    place(partner, other);
    if (item.kind !== 'send') place(item, lane);
  };
  // Lanes wait for each other in a circle. Slant one arrow of that circle, downwards if possible.
  const breakCircle = (start: Lane): void => {
    const visited = new Set<Lane>();
    let lane = start;
    for (; !visited.has(lane); lane = awaited(lane, head(lane) as Item) ?? lane) visited.add(lane);
    const circle = [...visited].slice([...visited].indexOf(lane));
    const facing = (kind: string): Lane | undefined =>
      circle.find((one) => !creators.has(one) && head(one)?.kind === kind);
    const chosen = facing('send') ?? facing('receive');
    const unborn = circle.find((one) => creators.has(one));
    if (chosen) place(head(chosen) as Item, chosen);
    else if (unborn) creators.delete(unborn);
    else throw new Refusal('The lifelines that share this reach it in different orders.', head(lane)?.id);
    for (const member of circle) queue.add(member);
  };

  for (const lane of lanes.values()) {
    for (;;) {
      while (queue.size > 0) advance(takeNext());
      if (!head(lane)) break;
      breakCircle(lane);
    }
  }
  return rows;
}
