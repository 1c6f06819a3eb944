import { bit } from '../../basics/bits';
import { cached, distinct } from '../../basics/collections';
import { abridged, listed } from '../../basics/wording';
import type { Diagram, Document } from '../../model/document';
import type { Id } from '../../model/ids';
import type { Block } from '../blocks/block';
import {
  chainBetween,
  channelsIn,
  closure,
  trafficOf,
  trafficOver,
  type Channel,
  type Traffic,
} from '../blocks/communication';
import { Budget, ifDecided } from '../budget';
import { lower, type Flow } from '../lowering/flow';
import type { FlowNode } from '../lowering/unit';
import { findCycle, loopsAround, repeatsEndlessly, type Cycle } from './cycles';
import { divergences } from './divergences';
import { openEndsUnder } from './open-ends';
import { nodesOn } from './path-witness';
import { stopsOf } from './paths';

// Decides whether a graph is bounded and globally cooperative (Genest et al.). Both are properties of every cycle, so
// each is a search for one cycle that lacks it. A graph is globally cooperative unless a cycle's lifelines split into
// two groups with no message between them. It is bounded if, besides, no channel diverges.
//
//   loop { A -> B; B -> A }                  bounded
//   loop { A -> B }                          globally cooperative, but not bounded
//   loop { A -> B; B -> A; C -> D; D -> C }  neither

/** Undefined where the search ran out of its budget. */
export interface GraphClass {
  /** Every loop's communication graph is strongly connected. */
  readonly bounded: boolean | undefined;
  /** Whether some of its messages match in another node. */
  readonly compositional: boolean;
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

/** A loop that falls into two parts on disjoint lifelines. */
function splitLoop(flow: Flow, budget: Budget): Cycle | undefined {
  const nodes = flow.lifelineTable.names.map((): FlowNode[] => []);
  for (const [block, holders] of flow.nodesByBlock)
    for (const lifeline of block.eventsByLifeline.keys()) nodes[lifeline].push(...holders);
  // Busy lifelines come first: cutting a contact with one of them rules out the most.
  const rank = (lifeline: number): number => -nodes[lifeline].length;
  const busiest = [...nodes.keys()].sort((one, other) => rank(one) - rank(other));
  // A loop that splits has a busiest lifeline, and another that is apart from it.
  for (const [index, first] of busiest.entries()) {
    const loops = loopsAround(flow, nodes[first]);
    const usable = (node: FlowNode): boolean =>
      repeatsEndlessly(node) && !busiest.slice(0, index).some((lifeline) => node.block?.eventsByLifeline.has(lifeline));
    const splitsFrom = (second: number): Cycle | undefined =>
      findCycle(
        loops,
        {
          goals: 3,
          goalsAt: ({ block }) =>
            Number(block?.eventsByLifeline.has(first) ?? 0) + 2 * Number(block?.eventsByLifeline.has(second) ?? 0),
          usable,
          trafficOf: contactsOf,
          obstacle: (traffic) => chainBetween(traffic, bit(first), bit(second), rank),
        },
        budget,
      );
    const isInLoop = findCycle(
      loops,
      {
        goals: 1,
        goalsAt: ({ block }) => Number(block?.eventsByLifeline.has(first) ?? 0),
        usable,
        obstacle: () => undefined,
      },
      budget,
    );
    for (const second of isInLoop ? busiest.slice(index + 1) : []) {
      const cycle = splitsFrom(second);
      if (cycle) return cycle;
    }
  }
  return undefined;
}

export function classOf(document: Document, diagram: Diagram): GraphClass {
  const flow = lower(document, diagram);
  if (flow.gap) return { bounded: undefined, globallyCooperative: undefined, compositional: false };
  const globallyCooperative = ifDecided(() => !splitLoop(flow, new Budget(classBudget)));
  const drains = ifDecided(() => divergences(flow, new Budget(classBudget)).next().done);
  return {
    compositional: openEndsUnder(flow.roots[0]).size > 0,
    globallyCooperative,
    bounded: drains === false ? false : globallyCooperative && drains,
  };
}

/** A loop that keeps a graph from being globally cooperative or, with `needsBound`, from being bounded. */
export function undecidingLoop(flow: Flow, needsBound: boolean): { sentence: string; nodes: Id[] } | undefined {
  const { name } = flow.roots[0].diagram;
  const budget = new Budget(classBudget);
  const found = ifDecided(() => {
    const split = splitLoop(flow, budget);
    const [flood] = !split && needsBound ? divergences(flow, budget) : [];
    return {
      path: (split ?? flood?.cycle)?.path(),
      fault: split ? 'falls into parts that share no lifeline' : 'is not bounded',
    };
  });
  if (!found) return { sentence: `${name} is not known to be globally cooperative`, nodes: [] };
  const charts = distinct(stopsOf(found.path ?? []).flatMap(({ node }) => node.block?.chart.name ?? []));
  return (
    found.path && {
      sentence: `the loop of ${name} through ${listed(abridged(charts))} ${found.fault}`,
      nodes: nodesOn([...found.path, ...found.path]),
    }
  );
}
