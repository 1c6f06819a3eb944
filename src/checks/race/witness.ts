import { meets } from '../../basics/bits';
import { isMessageEvent, type Item, type MessageEvent } from '../../model/document';
import type { Id } from '../../model/ids';
import type { Block } from '../../semantics/blocks/block';
import { drawnOrder } from '../../semantics/blocks/order';
import type { Flow } from '../../semantics/lowering/flow';
import type { FlowNode } from '../../semantics/lowering/unit';
import { compose } from '../../semantics/walks/compose';
import { foldPath, pathBefore, pathTo, union, type Stop } from '../../semantics/walks/paths';
import type { Witness } from '../../semantics/witness';
import type { Race, Rival } from './pairs';

/** A shortest run to the race, redrawn so that the rival, and all that depends on it, comes after the receive. */
export function raceWitness(flow: Flow, { block, receive }: Race, rival: Rival, caption: string): Witness {
  const [node] = flow.nodesByBlock.get(block) as FlowNode[];
  const stretch: Stop[] = rival.route ? pathTo(rival.route, true) : [{ node }];
  const [first, last] = [stretch[0], stretch[stretch.length - 1]];
  const { chart, sources, nodes, subject, copyAt } = compose(
    [...pathBefore(flow, rival.route ?? node), ...stretch],
    'Witness',
  );

  const delayed = new Set<Id>();
  const delay = (stop: Stop, { steps }: Block, follows: (index: number) => boolean): void => {
    for (const { index, id, kind, leaf } of steps) {
      if (!follows(index) || (kind === 'mark' && leaf.kind === 'create')) continue;
      delayed.add(copyAt(stop, id));
      if (kind === 'action' && isMessageEvent(leaf)) delayed.add(copyAt(stop, leaf.partner ?? 0));
    }
  };
  const rivalOrder = drawnOrder(rival.block);
  const following = rivalOrder.following(rival.event);
  delay(first, rival.block, (index) => following[index] === 1);
  const pass = (knowers: bigint, passed: Block, stop: Stop): bigint => {
    const order = drawnOrder(passed);
    delay(stop, passed, (index) => meets(order.before(passed.steps[index]), knowers));
    return order.forward(knowers);
  };
  foldPath(stretch.slice(1), rivalOrder.after(rival.event), pass, union);

  const [early, late] = [copyAt(last, receive.id), copyAt(first, rival.event.id)];
  const { items } = chart;
  const rows = new Map<Id | undefined, number>(items.map(({ id }, row) => [id, row]));
  const partnerOf = (item: Item): MessageEvent | undefined =>
    isMessageEvent(item) ? (items[rows.get(item.partner) ?? -1] as MessageEvent | undefined) : undefined;
  const arriving = items[rows.get(early) ?? 0] as MessageEvent;
  const send = partnerOf(arriving);
  const cut = Math.max(rows.get(early) ?? 0, rows.get(send?.id) ?? 0) + 1;
  // A FIFO channel delivers what was sent earlier first.
  const { keepsOrder } = block.lifelineTable.delivery(receive.peer, receive.lifeline).channel.queue;
  const isAhead = (item: Item): boolean => {
    const other =
      item.kind === 'receive' && item.lifeline === arriving.lifeline && item.id !== late ? partnerOf(item) : undefined;
    return (
      keepsOrder &&
      other !== undefined &&
      other.lifeline === send?.lifeline &&
      !delayed.has(other.id) &&
      (rows.get(other.id) ?? 0) < (rows.get(send.id) ?? 0)
    );
  };
  const [prompt, ahead, held]: Item[][] = [[], [], []];
  for (const item of items.slice(0, cut)) {
    if (item !== arriving) (!delayed.has(item.id) ? prompt : isAhead(item) ? ahead : held).push(item);
  }
  const redrawn = [...prompt, ...ahead, arriving, ...held, ...items.slice(cut)];
  return {
    chart: { ...chart, items: redrawn },
    caption,
    sources,
    nodes,
    subject,
    marks: { subject: [early], rivals: [late] },
  };
}
