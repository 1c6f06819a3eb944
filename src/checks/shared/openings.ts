import type { Source } from '../../automata/alphabet';
import { cached, getOrAdd } from '../../basics/collections';
import type { Block, Step } from '../../semantics/blocks/block';
import type { Budget } from '../../semantics/budget';
import type { Origin } from '../../semantics/lowering/plan';
import type { FlowNode, Unit } from '../../semantics/lowering/unit';
import { walk, type Route } from '../../semantics/walks/walk';

/** An event, with a shortest way to it. */
export interface Reached extends Source {
  readonly route: Route;
}

/** A lifeline's first event in a block, or all of the coregion that holds it. */
export function openingOf({ eventsByLifeline }: Block, lifeline: number): readonly Step[] {
  const events = eventsByLifeline.get(lifeline) ?? [];
  return events[0]?.coregion >= 0
    ? events.filter(({ coregion }) => coregion === events[0].coregion)
    : events.slice(0, 1);
}

/** The events that can be a lifeline's first from a node on, nearest first. The search ends at the choice `until`. */
export function firstsFrom(start: FlowNode, lifeline: number, budget: Budget, until?: Origin): Reached[] {
  const found = new Map<Step, Reached>();
  const step = ({ block, choice }: FlowNode, state: bigint, route: Route): bigint | undefined => {
    if (until && choice?.element === until.element) return undefined;
    if (!block?.eventsByLifeline.has(lifeline)) return state;
    for (const first of openingOf(block, lifeline)) getOrAdd(found, first, () => ({ block, step: first, route }));
    return undefined;
  };
  walk({ keep: 'least', step }, [{ node: start, state: 0n }], budget);
  return [...found.values()];
}

/** A shortest way from a node to one that passes a test. */
export function wayFrom(start: FlowNode, isGoal: (node: FlowNode) => boolean, budget: Budget): Route | undefined {
  let found: Route | undefined;
  const step = (node: FlowNode, state: bigint, route: Route): bigint => {
    if (isGoal(node)) found = route;
    return state;
  };
  walk({ keep: 'least', step, done: () => found !== undefined }, [{ node: start, state: 0n }], budget);
  return found;
}

/** Whether more than one chain of calls leads to a unit. */
export const isReused: (unit: Unit) => boolean = cached(
  ({ callers }: Unit) => callers.length > 1 || callers.some(({ unit }) => isReused(unit)),
);
