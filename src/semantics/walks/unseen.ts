import { has, meets } from '../../basics/bits';
import type { Block, Step } from '../blocks/block';
import type { Order } from '../blocks/order';
import type { Budget } from '../budget';
import { costs } from '../costs';
import type { FlowNode } from '../lowering/unit';
import { walk, type Route } from './walk';

/** The lifeline's events in a block that reach none of `observers`, latest first. */
export function unheardIn(order: Order, lifeline: number, observers: bigint): Step[] {
  const events = order.block.eventsByLifeline.get(lifeline) ?? [];
  const unheard: Step[] = [];
  for (let at = events.length - 1; at >= 0; at--) {
    if (!meets(order.after(events[at]), observers)) unheard.push(events[at]);
    else if (events[at].coregion < 0) break;
  }
  return unheard;
}

export interface UnheardQuery {
  readonly lifeline: number;
  /** The lifelines whose past counts as known just before `nodes`. */
  readonly observers: bigint;
  readonly nodes: readonly FlowNode[];
  orderOf(block: Block): Order;
  /** Whether nothing of interest is unknown to these lifelines just before the node. */
  isSettled?(node: FlowNode, observers: bigint): boolean;
  found(event: Step, route: Route, observers: bigint): void;
}

/** Walks back and reports each event of the lifeline that, on some path, reaches none of the observers. */
export function findUnheard(query: UnheardQuery, budget: Budget): void {
  const { lifeline, nodes } = query;
  const isSettled = (node: FlowNode, observers: bigint): boolean =>
    has(observers, lifeline) || (query.isSettled?.(node, observers) ?? false);
  const step = (node: FlowNode, observers: bigint, route: Route): bigint | undefined => {
    if (!node.block) return observers;
    const order = query.orderOf(node.block);
    const unheard = unheardIn(order, lifeline, observers);
    budget.spend(unheard.length * costs.step);
    for (const event of unheard) query.found(event, route, observers);
    const earlier = order.backward(observers);
    return isSettled(node, earlier) ? undefined : earlier;
  };
  const starts = nodes
    .filter((node) => !isSettled(node, query.observers))
    .map((node) => ({ node, state: query.observers, past: true }));
  if (starts.length > 0) walk({ backward: true, keep: 'least', step }, starts, budget);
}
