import { addTo, cached, reachable } from '../basics/collections';
import { cyclicComponents } from '../basics/components';
import { abridged, listed } from '../basics/wording';
import type { Document, Expression, Graph, GraphNode, Item } from '../model/document';
import type { Id } from '../model/ids';
import { rowsOf } from '../model/rows';
import { Malformed } from '../semantics/budget';
import type { Check, DocumentContext, Report } from './check';

interface Shape {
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

const shapesOf = cached((document: Document): Shape[] =>
  document.diagrams.flatMap((diagram) =>
    diagram.kind === 'graph' ? nodeLists(diagram.nodes).map((nodes) => shapeOf(diagram, nodes)) : [],
  ),
);

const nameOf = ({ kind, name }: GraphNode): string => (kind === 'start' ? 'the start' : name);

function reportNode(
  { report }: DocumentContext,
  { graph }: Shape,
  node: GraphNode,
  text: Pick<Report, 'severity' | 'title' | 'message'>,
  path?: Id[],
): void {
  report({ ...text, diagram: graph, element: node.id, names: [node.name], marks: { subject: [node.id], path } });
}

const goingOn = (shape: Shape): Set<GraphNode> =>
  shape.leadingTo(({ kind }) => kind !== 'connection' && kind !== 'fork' && kind !== 'join');

export const deadEnd: Check = {
  id: 'dead-end',
  structural: true,
  run(context) {
    for (const shape of shapesOf(context.document)) {
      const alive = goingOn(shape);
      for (const node of shape.reached) {
        if (node.kind === 'end' || alive.has(node)) continue;
        const message = `Nothing follows ${nameOf(node)}: no arrow leads on to a chart, a condition or an end.`;
        reportNode(context, shape, node, { severity: 'error', title: `Dead end at ${nameOf(node)}`, message });
      }
    }
  },
};

export const endlessLoop: Check = {
  id: 'endless-loop',
  structural: true,
  run(context) {
    const text = (what: string): Pick<Report, 'severity' | 'title' | 'message'> => ({
      severity: 'note',
      title: 'Endless loop',
      message: `${what} has no way to an end.`,
    });
    for (const shape of shapesOf(context.document)) {
      const ending = shape.leadingTo(({ kind }) => kind === 'end');
      for (const loop of cyclicComponents(shape.reached, shape.successors)) {
        if (ending.has(loop[0])) continue;
        const names = abridged(loop.map(nameOf));
        reportNode(
          context,
          shape,
          loop[0],
          text(`The loop through ${listed(names)}`),
          [...loop, loop[0]].map(({ id }) => id),
        );
      }
    }
    for (const diagram of context.document.diagrams) {
      for (const row of diagram.kind === 'chart' ? rowsOf(diagram) : []) {
        if (row.kind !== 'begin' || row.fragment.bounds?.min !== 'inf') continue;
        if (!breaksOut(row.operand.items))
          context.report({
            ...text('This loop'),
            diagram,
            element: row.id,
            names: ['loop'],
            marks: { subject: [row.id] },
          });
      }
    }
  },
};

const breaksOut = (items: readonly Item[]): boolean =>
  items.some(
    (item) =>
      item.kind === 'fragment' &&
      item.operator !== 'loop' &&
      (item.operator === 'break' || item.operands.some((operand) => breaksOut(operand.items))),
  );

export const unreachable: Check = {
  id: 'unreachable',
  structural: true,
  run(context) {
    for (const shape of shapesOf(context.document)) {
      for (const node of shape.nodes.filter((one) => !shape.reached.has(one))) {
        reportNode(context, shape, node, {
          severity: 'warning',
          title: `Unreachable node ${node.name}`,
          message: `No path from the start leads to ${node.name}.`,
        });
      }
    }
  },
};

export const malformedGraph: Check = {
  id: 'malformed-graph',
  structural: true,
  run({ flows, report }) {
    for (const { gap: cause } of flows) {
      if (!(cause instanceof Malformed)) continue;
      const { diagram, node, explanation } = cause;
      report({
        severity: 'error',
        diagram,
        element: node.id,
        names: [node.name],
        title: `Fault at ${node.name}`,
        message: explanation,
        marks: { subject: [node.id] },
      });
    }
  },
};
