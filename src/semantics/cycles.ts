import { cached, getOrAdd, reachable } from '../model/collections';
import { meets } from './bits';
import type { Block } from './block';
import type { Budget } from './budget';
import { addTraffic, type Channel, reachOf, type Traffic, trafficOver } from './communication';
import { cyclicComponents } from './components';
import type { Flow, FlowNode, Unit } from './flow';
import { type Path, pathTo } from './paths';
import { walk } from './walk';

/** Asks for a cycle that meets some goals and whose communication graph lacks some connection. */
export interface CycleQuery {
  /** The goals that a node meets, as bits. The cycle must meet all of `goals`. */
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
  return [...new Set(around.map((node) => loopByNode(flow).get(node)))].filter((loop) => loop !== undefined);
}

interface Summary {
  readonly traffic: Traffic;
  readonly goals: number;
}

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
    const traffic = (this.query.trafficOf ?? reachOf)(node.block);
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
      if (node.block) addTraffic(traffic, (this.query.trafficOf ?? reachOf)(node.block));
      for (const unit of node.calls ?? []) {
        const summary = this.summaryOf(unit) as Summary;
        addTraffic(traffic, summary.traffic);
        goals |= summary.goals;
      }
    }
    return { traffic, goals };
  }

  shortestRound(component: readonly FlowNode[]): Path {
    const { query } = this;
    const inside = new Set(component);
    const anchor = component.find((node) => this.sum([node]).goals !== 0) as FlowNode;
    const unstarted = 1n << 32n;
    let round: Path | undefined;
    walk(
      {
        keep: 'least',
        join: (one, other) => one & other,
        done: () => round !== undefined,
        step: (node, unmet, place) => {
          if (node.unit === anchor.unit ? !inside.has(node) : !this.allows(node)) return undefined;
          if (node === anchor && unmet === 0n) round = pathTo(place).slice(0, -1);
          return unmet & ~unstarted & ~BigInt(query.goalsAt(node));
        },
      },
      [{ node: anchor, state: unstarted | BigInt(query.goals) }],
      this.budget,
    );
    return round ?? [];
  }
}

/**
 * Finds such a cycle without listing cycles. A component that is strongly connected has a cycle through
 * all of it. If that one is too well connected, some channel of the obstacle must go, and each is tried.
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
      if (!obstacle) return { path: () => restriction.shortestRound(component) };
      const numbers = component.map(numberOf).sort().join();
      for (const channel of obstacle) {
        // Calls are narrowed by every ban, plain blocks only by leaving the component.
        const relevant = component.some(({ calls }) => calls) ? [...banned, channel] : [channel];
        if (tried.size === tried.add(`${numbers} ${relevant.map(String).sort().join(' ')}`).size) continue;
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
