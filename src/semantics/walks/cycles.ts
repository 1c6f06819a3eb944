import { bit, meets, members } from '../../basics/bits';
import { addIfNew, cached, distinct, getOrAdd, reachable } from '../../basics/collections';
import { cyclicComponents } from '../../basics/components';
import type { Block } from '../blocks/block';
import { addTraffic, channelsIn, reachOf, trafficOver, type Channel, type Traffic } from '../blocks/communication';
import { Budget, ifDecided } from '../budget';
import type { Flow } from '../lowering/flow';
import type { FlowNode, Unit } from '../lowering/unit';
import { Packing } from './packing';
import { pathTo, type Path } from './paths';
import { walk, type Route } from './walk';

/** Asks for a cycle that meets some goals and whose communication graph lacks some connection. */
export interface CycleQuery {
  /** The goals that a node meets, as two bits. The cycle must meet all of `goals`. */
  goalsAt(node: FlowNode): number;
  readonly goals: number;
  /** Channels of this graph that the cycle cannot all use, or nothing if the graph is what is sought. */
  obstacle(traffic: Traffic): readonly Channel[] | undefined;
  usable(node: FlowNode): boolean;
  readonly trafficOf?: (block: Block) => Traffic;
}

export interface Cycle {
  /** A shortest round, on demand. */
  path(): Path;
}

export const repeatsEndlessly = (node: FlowNode): boolean => node.repeats !== 'bounded';

/** The largest sets of nodes that lie on cycles with each other. */
export const loopsOf: (flow: Flow) => FlowNode[][] = cached((flow: Flow) =>
  flow.units.flatMap(({ nodes }) => cyclicComponents(nodes, ({ next }) => next)),
);

const loopByNode = cached((flow: Flow) => new Map(loopsOf(flow).flatMap((loop) => loop.map((node) => [node, loop]))));

/** The loops that pass through any of the nodes, in their own units or by calling those. */
export function loopsAround(flow: Flow, nodes: readonly FlowNode[]): FlowNode[][] {
  if (loopsOf(flow).length === 0) return [];
  const around = [...reachable(nodes, ({ unit }) => unit.callers)];
  return distinct(around.map((node) => loopByNode(flow).get(node))).filter((loop) => loop !== undefined);
}

interface Summary {
  readonly traffic: Traffic;
  readonly goals: number;
}

/** A round has to meet its goals, and to take a first step so that it is not empty. */
const mostGoals = 2;
const firstStep = bit(mostGoals);
const roundState = new Packing([mostGoals + 1]);

/** The flow without the blocks that use a banned channel. */
class Restriction {
  private readonly summaries = new Map<Unit, Summary | null>();

  constructor(
    private readonly query: CycleQuery,
    private readonly banned: Traffic,
    private readonly budget: Budget,
  ) {}

  allows(node: FlowNode): boolean {
    this.budget.spend();
    if (!this.query.usable(node)) return false;
    if (node.calls) return node.calls.every((unit) => this.summaryOf(unit));
    if (!node.block) return true;
    const traffic = this.trafficIn(node.block);
    for (const [from, targets] of this.banned) if (meets(targets, traffic.get(from) ?? 0n)) return false;
    return true;
  }

  /** A cycle may pass a call many times, each time another way, so a unit counts for all of its ways through. */
  private summaryOf(unit: Unit): Summary | null {
    return getOrAdd(this.summaries, unit, () => {
      const entered = reachable([unit.entry], ({ next }) => next.filter((node) => this.allows(node)));
      if (!entered.has(unit.exit)) return null;
      return this.sum(reachable([unit.exit], ({ previous }) => previous.filter((node) => entered.has(node))));
    });
  }

  sum(nodes: Iterable<FlowNode>): Summary {
    const traffic = new Map<number, bigint>();
    let goals = 0;
    for (const node of nodes) {
      goals |= this.query.goalsAt(node);
      if (node.block) addTraffic(traffic, this.trafficIn(node.block));
      for (const unit of node.calls ?? []) {
        const summary = this.summaryOf(unit) as Summary;
        addTraffic(traffic, summary.traffic);
        goals |= summary.goals;
      }
    }
    return { traffic, goals };
  }

  /**
   * A shortest cycle of the component that meets the goals. With `sparse` it must also have no obstacle, which
   * the walk checks as it gathers channels. A state holds what is still to do, and the channels used.
   */
  shortestRound(component: readonly FlowNode[], budget: Budget, sparse = false): Path | undefined {
    const { query } = this;
    const inside = new Set(component);
    const channels: Channel[] = [];
    const bits = new Map<string, bigint>();
    const bitOf = (channel: Channel): bigint => getOrAdd(bits, String(channel), () => bit(channels.push(channel) - 1));
    const channelBits = cached((block: Block) =>
      channelsIn(this.trafficIn(block)).reduce((set, channel) => set | bitOf(channel), 0n),
    );
    const isBlocked = (used: bigint): boolean =>
      query.obstacle(trafficOver(members(used).map((index) => channels[index]))) !== undefined;
    for (const anchor of component.filter((node) => this.sum([node]).goals & 1)) {
      let round: Route | undefined;
      const step = (node: FlowNode, state: bigint, route: Route): bigint | undefined => {
        if (node.unit === anchor.unit ? !inside.has(node) : !this.allows(node)) return undefined;
        const [toDo, before] = roundState.unpack(state);
        if (node === anchor && toDo === 0n && !(sparse && isBlocked(before))) round = route;
        const used = sparse && node.block ? before | channelBits(node.block) : before;
        if (used !== before && isBlocked(used)) return undefined;
        return roundState.pack([toDo & ~firstStep & ~BigInt(query.goalsAt(node)), used]);
      };
      const join = (one: bigint, other: bigint): bigint => {
        const [toDo] = roundState.unpack(one & other);
        const [, used] = roundState.unpack(one | other);
        return roundState.pack([toDo, used]);
      };
      walk(
        { keep: 'least', step, join, done: () => round !== undefined },
        [{ node: anchor, state: roundState.pack([firstStep | BigInt(query.goals), 0n]) }],
        budget,
      );
      if (round) return pathTo(round).slice(0, -1);
    }
    return undefined;
  }

  private trafficIn(block: Block): Traffic {
    return (this.query.trafficOf ?? reachOf)(block);
  }
}

/** The states that the search by gathering channels may take before banning channels takes over. */
const gatheringBudget = 30_000;

/**
 * Finds a cycle that answers the query, without listing cycles. A strongly connected component has a cycle through
 * all of it, which uses all of its channels. If those hold an obstacle, any answer lacks one of the obstacle's
 * channels. So each is banned in turn, with the blocks that use it, and the search repeats on what is left.
 *
 *     loop { alt { A sends to B } or { B sends to A } }  sought: a cycle in which A never hears from B
 *     the whole loop uses A→B and B→A                    the obstacle is B→A
 *     B→A is banned                                      the first branch is still a cycle, and is the answer
 *
 * Long obstacles make many cases, so a short walk that gathers the channels along each path is tried first.
 * Communication graphs: Chmelík, "Deciding Non-local Choice in High-level Message Sequence Charts", Definition 17.
 */
export function findCycle(
  loops: readonly (readonly FlowNode[])[],
  query: CycleQuery,
  budget: Budget,
): Cycle | undefined {
  const tried = new Set<string>();
  const search = (nodes: readonly FlowNode[], banned: readonly Channel[]): Cycle | undefined => {
    const restriction = new Restriction(query, trafficOver(banned), budget);
    const allowed = new Set(nodes.filter((node) => restriction.allows(node)));
    for (const component of cyclicComponents(allowed, ({ next }) => next.filter((node) => allowed.has(node)))) {
      const { traffic, goals } = restriction.sum(component);
      if (goals !== query.goals) continue;
      const obstacle = query.obstacle(traffic);
      if (!obstacle) return { path: () => restriction.shortestRound(component, new Budget(Infinity)) ?? [] };
      if (banned.length === 0 && obstacle.length > 2) {
        const gathering = new Budget(gatheringBudget);
        const answer = ifDecided(() => ({ round: restriction.shortestRound(component, gathering, true) }));
        budget.spend(gathering.spent);
        if (answer?.round) return { path: () => answer.round?.map((stop) => ({ ...stop })) ?? [] };
        if (answer) continue;
      }
      const numbers = component.map(numberOf).sort().join();
      for (const channel of obstacle) {
        // Calls are narrowed by every ban, plain blocks only by leaving the component.
        const relevant = component.some(({ calls }) => calls) ? [...banned, channel] : [channel];
        if (!addIfNew(tried, `${numbers} ${relevant.map(String).sort().join(' ')}`)) continue;
        const cycle = search(component, [...banned, channel]);
        if (cycle) return cycle;
      }
    }
    return undefined;
  };
  const nodeNumbers = new Map<FlowNode, number>();
  const numberOf = (node: FlowNode): number => getOrAdd(nodeNumbers, node, () => nodeNumbers.size);
  return search(loops.flat(), []);
}
