import { has, meets } from '../../basics/bits';
import { getOrAdd } from '../../basics/collections';
import type { Block, Step } from '../../semantics/blocks/block';
import { drawnOrder } from '../../semantics/blocks/order';
import type { Budget } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import type { FlowNode } from '../../semantics/lowering/unit';
import { findUnheard } from '../../semantics/walks/unseen';
import { costOf, walk } from '../../semantics/walks/walk';
import { exposure, type Rival } from './pairs';

/** The lifelines whose past, from before a receive's block, precedes its send. */
export const sourcesOf = (block: Block, { slot, partner }: Step): bigint =>
  slot ?? drawnOrder(block).before(block.steps[partner]);

/**
 * Finds the rivals that a receive has in earlier blocks and rounds. It walks back with the observers: the lifelines
 * whose past precedes the send. They only grow, and a path ends once the receiver is among them.
 *
 *     first block: C sends x to B; second: A sends y to B  the observers of y's send are {A}
 *     B's receive of x reaches none of them                so it is a rival of y
 *     had B then written to A in the first block           it would reach A, and be none
 */
export class EarlierRivals {
  private readonly informed = new Map<number, Map<FlowNode, bigint>>();
  private readonly withPast = new Map<Block, FlowNode[]>();
  private readonly results = new Map<Block, Map<string, Rival[]>>();

  constructor(
    private readonly flow: Flow,
    private readonly budget: Budget,
  ) {}

  /**
   * For each node, the lifelines that on every path know all of the lifeline's events that count. One pass
   * answers most receives at once, so that a race-free graph costs no search per receive.
   */
  private informedOf(lifeline: number, sender: number, counts: (event: Step) => boolean): Map<FlowNode, bigint> {
    return getOrAdd(this.informed, this.flow.lifelineTable.channelKey(sender + 1, lifeline), () => {
      const informed = new Map<FlowNode, bigint>();
      const step = (node: FlowNode, knowers: bigint): bigint => {
        if (!node.block) return knowers;
        informed.set(node, knowers & (informed.get(node) ?? -1n));
        const order = drawnOrder(node.block);
        const events = node.block.eventsByLifeline.get(lifeline) ?? [];
        let result = order.forward(knowers);
        for (let at = events.length - 1; at >= 0; at--) {
          if (!counts(events[at])) continue;
          result &= order.after(events[at]);
          if (events[at].coregion < 0) break;
        }
        return result;
      };
      const starts = this.flow.roots.map(({ entry }) => ({ node: entry, state: -1n }));
      walk({ keep: 'common', step, join: (one, other) => one & other }, starts, this.budget);
      return informed;
    });
  }

  /** The nodes that run a block after something else. */
  nodesWithPast(block: Block): FlowNode[] {
    return getOrAdd(this.withPast, block, () =>
      (this.flow.nodesByBlock.get(block) ?? []).filter(
        ({ previous, unit }) => previous.some((node) => node !== unit.entry) || unit.callers.length > 0,
      ),
    );
  }

  /** Nearest first. */
  of(block: Block, receive: Step): Rival[] {
    const { lifeline, peer } = receive;
    const nodes = this.nodesWithPast(block);
    if (nodes.length === 0) return [];
    const observers = sourcesOf(block, receive);
    if (has(observers, lifeline)) return [];
    const knowsAll = (node: FlowNode, set: bigint): boolean =>
      meets(set, this.informedOf(lifeline, -1, () => true).get(node) ?? 0n);
    if (nodes.every((node) => knowsAll(node, observers))) return [];

    return getOrAdd(
      getOrAdd(this.results, block, () => new Map<string, Rival[]>()),
      `${lifeline} ${peer} ${observers}`,
      () => {
        const isExposed = exposure(block, lifeline, peer);
        const informed = this.informedOf(lifeline, peer, isExposed);
        const nearest = new Map<Step, Rival>();
        findUnheard(
          {
            lifeline,
            observers,
            nodes,
            orderOf: drawnOrder,
            isSettled: (node, set) => meets(set, informed.get(node) ?? 0n),
            found: (event, route, set) => {
              const known = nearest.get(event);
              if (!isExposed(event) || (known && costOf(known.route) <= costOf(route))) return;
              nearest.set(event, {
                event,
                block: route.trail.node.block as Block,
                route,
                observers: set,
              });
            },
          },
          this.budget,
        );
        return [...nearest.values()].sort((one, other) => costOf(one.route) - costOf(other.route));
      },
    );
  }
}
