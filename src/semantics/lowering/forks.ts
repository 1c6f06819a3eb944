import { distinct, getOrAdd } from '../../basics/collections';
import type { Diagram, Edge, GraphNode } from '../../model/document';
import { limits } from '../../model/limits';
import { Malformed } from '../budget';

/** The nodes of a graph outside all forks, or of one branch of a fork outside those within it. */
export interface Scope {
  readonly nodes: Set<GraphNode>;
  readonly forks: Map<GraphNode, { readonly branches: readonly Scope[]; readonly join: GraphNode | undefined }>;
  /** An interruption belongs to the scope that holds its whole region. */
  readonly interruptions: { readonly node: GraphNode; readonly edge: Edge }[];
}

export const isInterruptedBy = (member: GraphNode, node: GraphNode, { interrupts }: Edge): boolean =>
  member === node || (interrupts?.region !== undefined && (member.regions?.includes(interrupts.region) ?? false));

/** Sorts the reachable nodes into scopes. Throws `Malformed` where forks and joins do not nest. */
export function scopesOf(diagram: Diagram, start: GraphNode, nodes: readonly GraphNode[]): Scope {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const owners = new Map<GraphNode, { scope: Scope; fork: GraphNode | undefined }>();
  const open: { fork: GraphNode; outer: Scope; enter(node: GraphNode): void }[] = [];
  const fail = (node: GraphNode, message: string): never => {
    throw new Malformed(diagram, node, message);
  };

  /** Returns the scope and the joins and ends at which it stops. */
  function explore(first: GraphNode): [Scope, Set<GraphNode>] {
    const scope: Scope = { nodes: new Set(), forks: new Map(), interruptions: [] };
    const stops = new Set<GraphNode>();
    const fork = open.at(-1)?.fork;
    const claim = (node: GraphNode): void => {
      const owner = getOrAdd(owners, node, () => ({ scope, fork }));
      if (owner.scope !== scope && node.kind !== 'end') {
        const name = (fork ?? owner.fork)?.name;
        const where =
          owner.fork === fork ? `in two branches of ${name}` : `both inside and outside a branch of ${name}`;
        fail(node, `${node.name} lies ${where}. Branches must stay apart until their join.`);
      }
      scope.nodes.add(node);
    };
    const enter = (node: GraphNode): void => {
      if (node.kind === 'join' && !fork) fail(node, `An edge reaches the join ${node.name} without passing its fork.`);
      if (node.kind === 'join' || node.kind === 'end') stops.add(node);
      if (node.kind !== 'join') claim(node);
    };
    enter(first);
    for (const node of scope.nodes) {
      const targetOf = ({ to }: Edge): GraphNode => byId.get(to) as GraphNode;
      for (const edge of node.next) {
        const around = edge.interrupts && open.find((frame) => isInterruptedBy(frame.fork, node, edge));
        if (around && edge.interrupts?.from !== undefined)
          fail(
            node,
            `An interruption of the whole fork ${around.fork.name} cannot wait for a predicate in one branch.`,
          );
        if (edge.interrupts) (around?.outer ?? scope).interruptions.push({ node, edge });
        if (edge.interrupts || node.kind !== 'fork') (around?.enter ?? enter)(targetOf(edge));
      }
      if (node.kind !== 'fork') continue;
      if (open.push({ fork: node, outer: scope, enter }) > limits.nesting)
        fail(node, `Forks nest at most ${limits.nesting} deep.`);
      const explored = node.next.filter(({ interrupts }) => !interrupts).map((edge) => explore(targetOf(edge)));
      open.pop();
      const ends = distinct(explored.flatMap(([, reached]) => [...reached]));
      const join = ends.find(({ kind }) => kind === 'join');
      if (join && (ends.length > 1 || explored.some(([, reached]) => !reached.has(join)))) {
        const other = ends.find((end) => end !== join);
        fail(
          node,
          `The branches of ${node.name} must all lead to one join, or all to ends. One leads to ${join.name}, and one ${other ? `to ${other.name}` : 'nowhere'}.`,
        );
      }
      if (join && owners.has(join))
        fail(join, `The join ${join.name} closes two forks. Give ${node.name} a join of its own.`);
      if (join) claim(join);
      else for (const end of ends) stops.add(end);
      scope.forks.set(node, { branches: explored.map(([branch]) => branch), join });
    }
    return [scope, stops];
  }

  return explore(start)[0];
}
