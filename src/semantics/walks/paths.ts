import { cached } from '../../basics/collections';
import type { Block } from '../blocks/block';
import { Budget, GaveUp } from '../budget';
import type { Flow } from '../lowering/flow';
import type { FlowNode } from '../lowering/unit';
import { costOf, walk, type Route, type Trail } from './walk';

/** One visit to a node. Calls are written out inline, and the operands of a fork side by side. */
export interface Stop {
  readonly node: FlowNode;
  readonly operands?: readonly Path[];
}

export type Path = readonly Stop[];

/** Nested references can make even the shortest path astronomically long. */
const pathLimit = 50_000;

class Unfolding {
  private size = 0;

  constructor(private readonly backward: boolean) {}

  trail(last: Trail | undefined, path: Stop[] = []): Stop[] {
    const trails: Trail[] = [];
    for (let trail = last; trail; trail = trail.previous) trails.push(trail);
    if ((this.size += trails.length) > pathLimit)
      throw new GaveUp('the shortest run that shows it is too long to draw');
    for (const { node, inner } of this.backward ? trails : trails.reverse()) {
      path.push(inner && inner.length > 1 ? { node, operands: inner.map((operand) => this.trail(operand)) } : { node });
      if (inner?.length === 1) this.trail(inner[0], path);
    }
    return path;
  }
}

function routesIn(innermost: Route | undefined): Route[] {
  return innermost ? [...routesIn(innermost.outer), innermost] : [];
}

/** What a walk passed along a route, in the order of time. Throws `GaveUp` if that is too long. */
export function pathTo(route: Route, backward = false): Stop[] {
  const unfolding = new Unfolding(backward);
  const routes = routesIn(route);
  return (backward ? routes.reverse() : routes).reduce((path: Stop[], { trail }) => unfolding.trail(trail, path), []);
}

const arrivals = cached((flow: Flow): Map<FlowNode, Route> => {
  const routes = new Map<FlowNode, Route>();
  const step = (node: FlowNode, state: bigint, route: Route): bigint => {
    if (!routes.has(node)) routes.set(node, route);
    return state;
  };
  walk(
    { keep: 'all', step },
    flow.roots.map(({ entry }) => ({ node: entry, state: 0n })),
    new Budget(Infinity),
  );
  return routes;
});

/** The number of blocks on a shortest path from the start through a node, not counting those that it calls. */
export const depthOf = (flow: Flow, node: FlowNode): number => costOf(arrivals(flow).get(node));

/** A shortest path from the start up to a node, or to where a backward walk stands, that node left out. */
export function pathBefore(flow: Flow, target: FlowNode | Route): Stop[] {
  const nodes = 'trail' in target ? routesIn(target).map(({ trail }) => trail.node) : [target];
  return nodes.flatMap((node, index) => {
    const { trail, outer } = arrivals(flow).get(node) as Route;
    return pathTo({ trail, outer: index === 0 ? outer : undefined }).slice(0, -1);
  });
}

/** Runs a state along a path. Parallel operands each start from the state at the fork. */
export function foldPath<State>(
  path: Path,
  start: State,
  step: (state: State, block: Block, stop: Stop) => State,
  join: (one: State, other: State) => State,
): State {
  return path.reduce((state, stop) => {
    if (stop.operands) return stop.operands.map((operand) => foldPath(operand, state, step, join)).reduce(join);
    return stop.node.block ? step(state, stop.node.block, stop) : state;
  }, start);
}

export const union = (one: bigint, other: bigint): bigint => one | other;

/** The stops of a path, with parallel operands one after another. */
export const stopsOf = (path: Path): Stop[] =>
  path.flatMap((stop) => [stop, ...(stop.operands ?? []).flatMap(stopsOf)]);
