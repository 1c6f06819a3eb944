import { cached } from '../model/collections';
import type { Diagram, Document } from '../model/document';
import { bit } from '../semantics/bits';
import type { Block } from '../semantics/block';
import { Budget, ifDecided } from '../semantics/budget';
import {
  chainBetween,
  channelsIn,
  closure,
  trafficOf,
  trafficOver,
  type Channel,
  type Traffic,
} from '../semantics/communication';
import { findCycle, loopsAround, repeatsEndlessly } from '../semantics/cycles';
import { lower, type Flow } from '../semantics/flow';
import type { FlowNode } from '../semantics/unit';
import { divergences } from './divergence';

/** Undefined where the search ran out of its budget. */
export interface GraphClass {
  /** Every loop's communication graph is strongly connected. */
  readonly bounded: boolean | undefined;
  /** No loop falls into two parts on disjoint lifelines. */
  readonly globallyCooperative: boolean | undefined;
}

const classBudget = 2_000_000;

const contactsOf = cached((block: Block): Traffic =>
  closure(
    trafficOver(
      channelsIn(trafficOf(block)).flatMap(([from, to]): Channel[] => [
        [from, to],
        [to, from],
      ]),
    ),
  ),
);

function isCooperative(flow: Flow, budget: Budget): boolean {
  const nodes = flow.cast.names.map((): FlowNode[] => []);
  for (const [block, holders] of flow.nodesByBlock)
    for (const lifeline of block.lanes.keys()) nodes[lifeline].push(...holders);
  // Busy lifelines come first: cutting a contact with one of them rules out the most.
  const rank = (lifeline: number): number => -nodes[lifeline].length;
  const busiest = [...nodes.keys()].sort((one, other) => rank(one) - rank(other));
  // A loop that splits has a busiest lifeline, and another that is apart from it.
  return busiest.every((first, index) => {
    const loops = loopsAround(flow, nodes[first]);
    const usable = (node: FlowNode): boolean =>
      repeatsEndlessly(node) && !busiest.slice(0, index).some((lifeline) => node.block?.lanes.has(lifeline));
    const splitsFrom = (second: number): boolean =>
      findCycle(
        loops,
        {
          goals: 3,
          goalsAt: ({ block }) => Number(block?.lanes.has(first) ?? 0) + 2 * Number(block?.lanes.has(second) ?? 0),
          usable,
          trafficOf: contactsOf,
          obstacle: (traffic) => chainBetween(traffic, bit(first), bit(second), rank),
        },
        budget,
      ) !== undefined;
    const isInLoop = findCycle(
      loops,
      { goals: 1, goalsAt: ({ block }) => Number(block?.lanes.has(first) ?? 0), usable, obstacle: () => undefined },
      budget,
    );
    return !isInLoop || !busiest.slice(index + 1).some(splitsFrom);
  });
}

export function classOf(document: Document, diagram: Diagram): GraphClass {
  const flow = lower(document, { subjects: [diagram] });
  if (flow.gaps.length > 0) return { bounded: undefined, globallyCooperative: undefined };
  const globallyCooperative = ifDecided(() => isCooperative(flow, new Budget(classBudget)));
  const drains = ifDecided(() => divergences(flow, new Budget(classBudget)).next().done);
  return { globallyCooperative, bounded: drains === false ? false : globallyCooperative && drains };
}
