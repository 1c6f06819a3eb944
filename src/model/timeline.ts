import { type Chart, type Event, isEvent, type MessageEvent } from './document';
import type { Id } from './ids';

/** The events of a chart without fragments in an order in which they can happen: by rows, but no receive before its send. */
export function timelineOf({ items }: Chart): Event[] {
  const timeline: Event[] = [];
  const done = new Set<Id>();
  const held = new Map<Id, Event[]>();
  const canHappen = (event: Event): boolean =>
    event.kind !== 'receive' || event.partner === undefined || done.has(event.partner);
  for (const event of items.filter(isEvent)) {
    held.set(event.lifeline, [...(held.get(event.lifeline) ?? []), event]);
    for (let count = -1; count < timeline.length;) {
      count = timeline.length;
      for (const [lifeline, queue] of held) {
        while (queue.length > 0 && canHappen(queue[0]))
          done.add(timeline[timeline.push(queue.shift() as Event) - 1].id);
        if (queue.length === 0) held.delete(lifeline);
      }
    }
  }
  return timeline.concat(...held.values());
}

export interface Flight {
  readonly send: MessageEvent;
  readonly from: string;
  readonly to: string;
  /** The number of events done when it has been sent and, if ever, when it has arrived. */
  readonly sentAt: number;
  readonly arrivesAt: number | undefined;
}

/** Every message that spends time in a channel, in the order of sending. */
export function flightsOf({ lifelines }: Chart, timeline: readonly Event[]): Flight[] {
  const names = new Map(lifelines.map(({ id, name }) => [id, name]));
  const times = new Map<Id | undefined, number>(timeline.map(({ id }, index) => [id, index + 1]));
  return timeline.flatMap((send, index) => {
    if (send.kind !== 'send') return [];
    const arrivesAt = times.get(send.partner);
    const to = arrivesAt === undefined ? send.outside?.boundFor : names.get(timeline[arrivesAt - 1].lifeline);
    return to === undefined ? [] : { send, from: names.get(send.lifeline) ?? '', to, sentAt: index + 1, arrivesAt };
  });
}
