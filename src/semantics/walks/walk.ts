import { addIfNew, getOrAdd } from '../../basics/collections';
import type { Budget } from '../budget';
import { costs } from '../costs';
import type { FlowNode, Unit } from '../lowering/unit';

/** The way to a node within one unit. `inner` holds the ways through the units that it calls. */
export interface Trail {
  readonly node: FlowNode;
  /** The number of blocks passed. */
  readonly cost: number;
  readonly previous?: Trail;
  readonly inner?: readonly Trail[];
}

/** A trail, and the trail to each call that it lies inside. */
export interface Route {
  readonly trail: Trail;
  readonly outer?: Route;
}

export interface Rules {
  readonly backward?: boolean;
  /** Which states a node remembers: those with no subset among them, all, or only their intersection. */
  readonly keep: 'least' | 'all' | 'common';
  /** The state after a node, or nothing to go no further. Calls are entered afterwards. */
  step(node: FlowNode, state: bigint, route: Route): bigint | undefined;
  /** Combines the states at the ends of parallel operands. The default is their union. */
  join?(one: bigint, other: bigint): bigint;
  done?(): boolean;
  /** At most the cost from a node to the goal. It steers a search that stops at its first answer. */
  estimate?(node: FlowNode): number;
}

export interface Start {
  readonly node: FlowNode;
  readonly state: bigint;
  /** Whether `state` already holds past the node. */
  readonly past?: boolean;
}

interface Visit extends Start {
  readonly trail?: Trail;
  readonly cost: number;
}

interface Passage {
  readonly state: bigint;
  readonly trails: readonly Trail[];
  readonly cost: number;
}

/** Cheapest first. Costs rise by one block at a time except across calls, so few buckets are live. */
class Agenda {
  private readonly buckets = new Map<number, { visits: Visit[]; next: number }>();
  private least = Infinity;

  /** With an estimate, ties go to the newest visit, which is nearest the goal. */
  constructor(private readonly estimate?: (node: FlowNode) => number) {}

  add(visit: Visit): void {
    const rank = visit.cost + (this.estimate?.(visit.node) ?? 0);
    getOrAdd(this.buckets, rank, () => ({ visits: [], next: 0 })).visits.push(visit);
    this.least = Math.min(this.least, rank);
  }

  take(): Visit | undefined {
    for (let bucket = this.buckets.get(this.least); bucket; bucket = this.buckets.get(this.least)) {
      const visit = this.estimate ? bucket.visits.pop() : bucket.visits.at(bucket.next++);
      if (visit) return visit;
      this.buckets.delete(this.least);
      this.least = Infinity;
      for (const rank of this.buckets.keys()) this.least = Math.min(this.least, rank);
    }
    return undefined;
  }
}

/** Remembers states by key, and says which are still worth following. */
function stateFilter<Key>(keep: Rules['keep'], budget: Budget): (key: Key, state: bigint) => bigint | undefined {
  if (keep === 'all') {
    const sets = new Map<Key, Set<bigint>>();
    return (key, state) => {
      const set = getOrAdd(sets, key, () => new Set());
      return addIfNew(set, state) ? state : undefined;
    };
  }
  const lists = new Map<Key, bigint[]>();
  return (key, state) => {
    const list = lists.get(key);
    if (!list) return (lists.set(key, [state]), state);
    budget.spend(list.length * costs.comparison);
    if (list.some((old) => (old & state) === old)) return undefined;
    if (keep === 'common') return (list[0] &= state);
    lists.set(key, [...list.filter((old) => (old & state) !== state), state]);
    return state;
  };
}

/**
 * Carries a set of lifelines along every path from the starts, shortest first. A call is explored once
 * for each state that enters it. A walk that leaves the unit it began in goes on at all of its callers.
 * With `keep: 'least'`, a state is dropped where a subset of it has been, so `step` must preserve inclusion.
 *
 *     alt { A sends to B } or { nothing }  carrying who knows A's past, from {A}
 *     the branches end in {A, B} and {A}   both are offered to the node after the alt
 *     {A} is there first                   so {A, B} goes no further
 */
export function walk(rules: Rules, starts: readonly Start[], budget: Budget): void {
  const { backward, keep } = rules;
  const summaries = new Map<Unit, Map<bigint, Passage[]>>();

  const through = (units: readonly Unit[], state: bigint, outer: Route): Passage[] =>
    units
      .map((unit) =>
        getOrAdd(
          getOrAdd(summaries, unit, () => new Map<bigint, Passage[]>()),
          state,
          () => explore([{ node: backward ? unit.exit : unit.entry, state }], outer),
        ),
      )
      .reduce((passages, others) => {
        budget.spend(passages.length * others.length);
        const admit = stateFilter<null>(keep, budget);
        const joined = passages.flatMap((one) =>
          others.map((other) => ({
            state: rules.join?.(one.state, other.state) ?? one.state | other.state,
            trails: [...one.trails, ...other.trails],
            cost: one.cost + other.cost,
          })),
        );
        return joined
          .sort((one, other) => one.cost - other.cost)
          .filter(({ state: joint }) => admit(null, joint) !== undefined);
      });

  function explore(seeds: readonly Start[], outer?: Route): Passage[] {
    const passages: Passage[] = [];
    const admit = stateFilter<FlowNode>(keep, budget);
    const agenda = new Agenda(outer ? undefined : rules.estimate);
    const leave = (trail: Trail, state: bigint): void => {
      const { node, cost } = trail;
      for (const next of backward ? node.previous : node.next) agenda.add({ node: next, state, trail, cost });
      if (node !== (backward ? node.unit.entry : node.unit.exit)) return;
      if (outer) passages.push({ state, trails: [trail], cost });
      else for (const caller of node.unit.callers) agenda.add({ node: caller, state, trail, cost, past: true });
    };
    for (const seed of seeds) agenda.add({ ...seed, cost: 0 });
    for (let visit = agenda.take(); visit && !rules.done?.(); visit = agenda.take()) {
      const { node, state: offered, past, trail: previous, cost } = visit;
      if (past) {
        leave({ node, cost, previous }, offered);
        continue;
      }
      const state = admit(node, offered);
      if (state === undefined) continue;
      budget.spend(node.block ? costs.state : costs.step);
      const trail: Trail = { node, cost: node.block ? cost + 1 : cost, previous };
      const route = { trail, outer };
      const after = rules.step(node, state, route);
      if (after === undefined) continue;
      if (!node.calls) leave(trail, after);
      else
        for (const passage of through(node.calls, after, route))
          leave({ node, previous, cost: cost + passage.cost, inner: passage.trails }, passage.state);
    }
    return passages;
  }

  explore(starts);
}

export const costOf = (route: Route | undefined): number => (route ? route.trail.cost + costOf(route.outer) : 0);
