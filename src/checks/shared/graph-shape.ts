import { addTo, cached, reachable } from '../../basics/collections';
import type { Document, Expression, Graph, GraphNode } from '../../model/document';
import type { Id } from '../../model/ids';
import type { DocumentContext, Report } from '../check';

export interface Shape {
  readonly graph: Graph;
  readonly nodes: readonly GraphNode[];
  readonly reached: ReadonlySet<GraphNode>;
  successors(node: GraphNode): GraphNode[];
  /** The nodes from which at least one arrow leads, in the end, to a wanted node. */
  leadingTo(wanted: (node: GraphNode) => boolean): Set<GraphNode>;
}

function shapeOf(graph: Graph, nodes: readonly GraphNode[]): Shape {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const successors = (node: GraphNode): GraphNode[] => node.next.map(({ to }) => byId.get(to) as GraphNode);
  const sources = new Map<Id, GraphNode[]>();
  for (const node of nodes) for (const { to } of node.next) addTo(sources, to, node);
  const predecessors = ({ id }: GraphNode): GraphNode[] => sources.get(id) ?? [];
  const reached = reachable(
    nodes.filter(({ kind }) => kind === 'start'),
    successors,
  );
  return {
    graph,
    nodes,
    reached,
    successors,
    leadingTo: (wanted) => reachable(nodes.filter(wanted).flatMap(predecessors), predecessors),
  };
}

/** A graph's nodes, and those of each graph that is written inside one of them. */
export function nodeLists(nodes: readonly GraphNode[]): (readonly GraphNode[])[] {
  const inner = (expression: Expression | undefined): (readonly GraphNode[])[] =>
    expression?.kind === 'graph'
      ? nodeLists(expression.nodes)
      : expression && 'parts' in expression
        ? expression.parts.flatMap(inner)
        : [];
  return [nodes, ...nodes.flatMap(({ expression }) => inner(expression))];
}

export const shapesOf = cached((document: Document): Shape[] =>
  document.diagrams.flatMap((diagram) =>
    diagram.kind === 'graph' ? nodeLists(diagram.nodes).map((nodes) => shapeOf(diagram, nodes)) : [],
  ),
);

export const nameOf = ({ kind, name }: GraphNode): string => (kind === 'start' ? 'the start' : name);

export function reportNode(
  { report }: DocumentContext,
  { graph }: Shape,
  node: GraphNode,
  text: Pick<Report, 'severity' | 'title' | 'message'>,
  path?: Id[],
): void {
  report({ ...text, diagram: graph, element: node.id, names: [node.name], marks: { subject: [node.id], path } });
}
