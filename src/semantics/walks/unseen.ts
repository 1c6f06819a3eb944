import { has, meets } from '../../basics/bits';
import type { Block, Step } from '../blocks/block';
import type { Order } from '../blocks/order';
import type { Budget } from '../budget';
import type { FlowNode } from '../lowering/unit';
import { walk, type Place } from './walk';

/** The lifeline's events in a block that reach none of `hearers`, latest first. */
export function unheardIn(order: Order, lifeline: number, hearers: bigint): Step[] {
  const lane = order.block.lanes.get(lifeline) ?? [];
  const unheard: Step[] = [];
  for (let place = lane.length - 1; place >= 0; place--) {
    if (!meets(order.after(lane[place]), hearers)) unheard.push(lane[place]);
    else if (lane[place].coregion < 0) break;
  }
  return unheard;
}

export interface Inquiry {
  readonly lifeline: number;
  /** The lifelines whose past counts as known just before `nodes`. */
  readonly hearers: bigint;
  readonly nodes: readonly FlowNode[];
  orderOf(block: Block): Order;
  /** Whether nothing of interest is unknown to these lifelines just before the node. */
  isSettled?(node: FlowNode, hearers: bigint): boolean;
  found(event: Step, place: Place, hearers: bigint): void;
}

/** Walks back and reports each event of the lifeline that, on some path, reaches none of the hearers. */
export function findUnheard(inquiry: Inquiry, budget: Budget): void {
  const { lifeline, nodes } = inquiry;
  const isSettled = (node: FlowNode, hearers: bigint): boolean =>
    has(hearers, lifeline) || (inquiry.isSettled?.(node, hearers) ?? false);
  const step = (node: FlowNode, hearers: bigint, place: Place): bigint | undefined => {
    if (!node.block) return hearers;
    const order = inquiry.orderOf(node.block);
    const unheard = unheardIn(order, lifeline, hearers);
    budget.spend(unheard.length / 4);
    for (const event of unheard) inquiry.found(event, place, hearers);
    const earlier = order.backward(hearers);
    return isSettled(node, earlier) ? undefined : earlier;
  };
  const starts = nodes
    .filter((node) => !isSettled(node, inquiry.hearers))
    .map((node) => ({ node, state: inquiry.hearers, past: true }));
  if (starts.length > 0) walk({ backward: true, keep: 'least', step }, starts, budget);
}
