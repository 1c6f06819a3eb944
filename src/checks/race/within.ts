import { getOrAdd, groupBy, lazily } from '../../basics/collections';
import { isDelivery, type Step } from '../../semantics/blocks/block';
import { Knowledge } from '../../semantics/blocks/knowledge';
import type { Order } from '../../semantics/blocks/order';
import type { Budget } from '../../semantics/budget';
import { costs } from '../../semantics/costs';
import { exposure, listedRivals, type Race, type Rival } from './pairs';

/** The events of a lifeline that one sender's messages can overtake, arranged so that any range is at hand. */
interface Exposed {
  readonly rivals: readonly Rival[];
  /** By position on the lifeline, how many of them stand above. */
  readonly countAbove: Int32Array;
  /** By position on the lifeline, the position of the nearest receive among those above, or -1. */
  readonly receiveAbove: Int32Array;
}

function exposedAmong(all: readonly Rival[], isExposed: (event: Step) => boolean): Exposed {
  const rivals: Rival[] = [];
  const countAbove = new Int32Array(all.length + 1);
  const receiveAbove = new Int32Array(all.length + 1).fill(-1);
  for (let position = 0; position < all.length; position++) {
    const rival = all[position];
    const counts = isExposed(rival.event);
    if (counts) rivals.push(rival);
    countAbove[position + 1] = rivals.length;
    receiveAbove[position + 1] = counts && rival.event.kind === 'receive' ? position : receiveAbove[position];
  }
  return { rivals, countAbove, receiveAbove };
}

/** For each step, the first of the unbroken chain that leads to it, in which each step directly causes the next row's. */
function chainStarts({ predecessors: { starts, items }, sorted: { length } }: Order): Int32Array {
  const firsts = new Int32Array(length);
  for (let index = 1; index < length; index++) {
    firsts[index] = index;
    for (let at = starts[index]; at < starts[index + 1]; at++)
      if (items[at] === index - 1) firsts[index] = firsts[index - 1];
  }
  return firsts;
}

/** Whether a chain leads from the event above each receive to its send, as in calls and replies. Then none races. */
const isChained = (events: readonly Step[], firsts: Int32Array): boolean =>
  events.every((event, position) => {
    if (event.coregion >= 0) return false;
    if (position === 0 || !isDelivery(event)) return true;
    const { index: above } = events[position - 1];
    return above <= event.partner && firsts[event.partner] <= above;
  });

const sendLevel = ({ index, coregion }: Step): number => (coregion < 0 ? index : coregion);

/**
 * The races between the events of one block. A receive races with each earlier event of its lifeline that does not
 * precede its send, unless the architecture excuses the pair. A send knows a prefix of that lifeline, so outside
 * coregions the rivals are one range of it, and the time is linear in the block's size and in what is listed.
 *
 *     B sends ask to A, takes x from C, takes y from A  A sends y once it has ask
 *     y's send knows 1 event of B, and y stands third   the range between holds x
 *     x comes from another sender                       so y races with x, unless B's buffer picks senders
 *
 * Source: Baker et al., "Towards Rigorous Requirements by Automating Appraisals", Definition 3.1.
 */
export function racesWithin(order: Order, budget: Budget): Map<Step, Race> {
  const { block } = order;
  const { steps, lifelineTable } = block;
  const races = new Map<Step, Race>();
  const firsts = chainStarts(order);
  const senderColumns = new Map<number, Knowledge>();
  /** The rivals are a range of `among`. A race does not hold on to that list, but can ask for it `again`. */
  const add = (
    receive: Step,
    among: readonly Rival[],
    start: number,
    end: number,
    overtaken: Rival | undefined,
    again: () => readonly Rival[],
  ): void => {
    if (start === end) return;
    const firstListed = Math.max(start, end - listedRivals);
    const rivals = among.slice(firstListed, end).reverse();
    const unlisted = firstListed > start ? () => again().slice(start, firstListed).reverse() : undefined;
    races.set(receive, { block, receive, count: end - start, rivals, overtaken, unlisted });
  };

  for (const [lifeline, events] of block.eventsByLifeline) {
    if (events.length < 2 || lifelineTable.bufferType(lifeline).picksMessage) continue;
    if (isChained(events, firsts)) continue;
    const column = new Knowledge(order, lifeline);
    // An event is the rival of many receives, which share one record of it.
    const asRivals = lazily(() => events.map((event): Rival => ({ event, block })));
    for (const [sender, receives] of groupBy(events.filter(isDelivery), ({ peer }) => peer)) {
      const isExposed = exposure(block, lifeline, sender);
      const { keepsOrder } = lifelineTable.delivery(sender, lifeline).channel.queue;
      let exposed: Exposed | undefined;
      // FIFO excuses an earlier receive only if its send precedes this one. That needs a look only when sends are out of line.
      let latestSend = -1;
      for (const receive of receives) {
        const send: Step | undefined = steps[receive.partner];
        const outOfLine =
          keepsOrder &&
          send !== undefined &&
          (latestSend >= sendLevel(send) || (receive.coregion >= 0 && block.links.length > 0));
        latestSend = Math.max(latestSend, send ? sendLevel(send) : -1);
        const from = send ? column.prefix(send) : 0;
        const to = receive.coregion < 0 ? column.position(receive) : column.prefix(receive);
        const mayFollowMembers = receive.coregion >= 0 && block.links.length > 0;
        if (from >= to && !mayFollowMembers) continue;

        if (outOfLine || mayFollowMembers || (send && column.isPartial(send))) {
          const sentAfter = ({ kind, peer, partner }: Step): boolean =>
            outOfLine &&
            kind === 'receive' &&
            peer === sender &&
            partner >= 0 &&
            !getOrAdd(senderColumns, sender, () => new Knowledge(order, sender)).knows(send, steps[partner]);
          let end = to;
          while (mayFollowMembers && events[end]?.coregion === receive.coregion) end++;
          budget.spend((end - from) * costs.comparison);
          const isRival = ({ event }: Rival): boolean =>
            event !== receive &&
            column.knows(receive, event) &&
            !(send && column.knows(send, event)) &&
            (isExposed(event) || sentAfter(event));
          const all = asRivals().slice(from, end).filter(isRival);
          const overtaken = all.findLast(({ event }) => event.kind === 'receive');
          add(receive, all, 0, all.length, overtaken, () => asRivals().slice(from, end).filter(isRival));
        } else {
          const { rivals, countAbove, receiveAbove } = (exposed ??= exposedAmong(asRivals(), isExposed));
          const overtaken = receiveAbove[to] >= from ? asRivals()[receiveAbove[to]] : undefined;
          add(receive, rivals, countAbove[from], countAbove[to], overtaken, () => rivals);
        }
      }
    }
  }
  return races;
}
