import { firstIndex, getOrAdd, groupBy } from '../../basics/collections';
import type { Step } from '../../semantics/blocks/block';
import { Knowledge } from '../../semantics/blocks/knowledge';
import type { Order } from '../../semantics/blocks/order';
import type { Budget } from '../../semantics/budget';
import { costs } from '../../semantics/costs';
import { exposure, listedRivals, type Race } from './pairs';

const sendLevel = ({ index, coregion }: Step): number => (coregion < 0 ? index : coregion);

/** The races between the events of one block, in time that is linear in its size and in what is listed. */
export function racesWithin(order: Order, budget: Budget): Map<Step, Race> {
  const { block } = order;
  const { steps, lifelineTable } = block;
  const races = new Map<Step, Race>();
  const senderColumns = new Map<number, Knowledge>();

  for (const [lifeline, lane] of block.eventsByLifeline) {
    if (lane.length < 2 || lifelineTable.bufferType(lifeline).picksMessage) continue;
    const column = new Knowledge(order, lifeline);
    for (const [sender, receives] of groupBy(
      lane.filter(({ kind, peer }) => kind === 'receive' && peer >= 0),
      ({ peer }) => peer,
    )) {
      const isExposed = exposure(block, lifeline, sender);
      const { keepsOrder } = lifelineTable.delivery(sender, lifeline).channel.queue;
      let exposed: Step[] | undefined;
      let exposedReceives: Step[] | undefined;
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
        const to = receive.coregion < 0 ? column.place(receive) : column.prefix(receive);
        const mayFollowMembers = receive.coregion >= 0 && block.links.length > 0;
        if (from >= to && !mayFollowMembers) continue;

        let rivals: Step[];
        let count: number;
        let overtaken: Step | undefined;
        if (outOfLine || mayFollowMembers || (send && column.isPartial(send))) {
          const sentAfter = ({ kind, peer, partner }: Step): boolean =>
            outOfLine &&
            kind === 'receive' &&
            peer === sender &&
            partner >= 0 &&
            !getOrAdd(senderColumns, sender, () => new Knowledge(order, sender)).knows(send, steps[partner]);
          let end = to;
          while (mayFollowMembers && lane[end]?.coregion === receive.coregion) end++;
          budget.spend((end - from) * costs.comparison);
          const isRival = (event: Step): boolean =>
            event !== receive &&
            column.knows(receive, event) &&
            !(send && column.knows(send, event)) &&
            (isExposed(event) || sentAfter(event));
          const all = lane.slice(from, end).filter(isRival);
          [rivals, count, overtaken] = [
            all.slice(-listedRivals),
            all.length,
            all.findLast(({ kind }) => kind === 'receive'),
          ];
        } else {
          exposed ??= lane.filter(isExposed);
          exposedReceives ??= exposed.filter(({ kind }) => kind === 'receive');
          const rank = (events: Step[], place: number): number =>
            firstIndex(events.length, (at) => column.place(events[at]) >= place);
          const [first, end] = [rank(exposed, from), rank(exposed, to)];
          const lastReceive = exposedReceives[rank(exposedReceives, to) - 1] as Step | undefined;
          [rivals, count] = [exposed.slice(Math.max(first, end - listedRivals), end), end - first];
          overtaken = lastReceive && column.place(lastReceive) >= from ? lastReceive : undefined;
        }
        if (count === 0) continue;
        const listed = rivals.reverse().map((event) => ({ event, block }));
        races.set(receive, {
          block,
          receive,
          count,
          rivals: listed,
          overtaken: overtaken && { event: overtaken, block },
        });
      }
    }
  }
  return races;
}
