import { members } from '../../basics/bits';
import { getOrAdd, groupBy } from '../../basics/collections';
import type { Id } from '../../model/ids';
import { Budget } from '../../semantics/budget';
import type { FlowNode } from '../../semantics/lowering/unit';
import { firstEvents, type Choice } from '../../semantics/walks/initiators';
import { union } from '../../semantics/walks/paths';
import { walk, type Route } from '../../semantics/walks/walk';

export const triggerOf = ({ branches }: Choice): bigint => branches.reduce(union);

/** The choices that pass a test, together where they come from one node or fragment. */
export const choicesByOrigin = (choices: readonly Choice[], passes: (choice: Choice) => boolean): Choice[][] => [
  ...groupBy(choices.filter(passes), ({ node }) => node.choice?.element).values(),
];

/** An initiator's nearest first events are marked, up to this many. */
const mostOpenings = 8;

/** Finds the events with which an initiator can start after a choice. A walk stops at a choice that is already done. */
export function openingFinder(budget: Budget): (choice: Choice) => Id[] {
  const known = new Map<FlowNode, Map<number, Id[]>>();
  const openings = (choice: FlowNode, initiator: number): Id[] => {
    const events = new Set<Id>();
    const step = (node: FlowNode, state: bigint, { outer }: Route): bigint | undefined => {
      const { block } = node;
      const found = block?.eventsByLifeline.has(initiator)
        ? firstEvents(block).flatMap(({ id, lifeline }) => (lifeline === initiator ? id : []))
        : outer
          ? undefined
          : known.get(node)?.get(initiator);
      for (const id of found ?? []) if (events.size < mostOpenings) events.add(id);
      return found ? undefined : state;
    };
    walk(
      { keep: 'least', step, done: () => events.size >= mostOpenings },
      [{ node: choice, state: 0n, past: true }],
      budget,
    );
    getOrAdd(known, choice, () => new Map<number, Id[]>()).set(initiator, [...events]);
    return [...events];
  };
  return (choice) => members(triggerOf(choice)).flatMap((initiator) => openings(choice.node, initiator));
}
