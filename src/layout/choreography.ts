import type { Edge, Graph, GraphNode, Point } from '../model/document';
import { regionsOf } from '../model/graph-edits';
import { distance, enclosing, grown, overlaps, type Box } from './box';
import type { GraphGeometry, NodeBox } from './graph-geometry';
import { detailsOf } from './row-text';
import { fonts, textBlock, type TextBlock } from './text';

// The sizes and places of what a choreography adds to a graph.

export const isBar = ({ kind }: GraphNode): boolean => kind === 'fork' || kind === 'join';

export const activityDetails = (node: GraphNode): string[] => [
  ...(node.bindings ?? []).map(({ role, lifeline }) => `${role} = ${lifeline}`),
  ...(['pre', 'post'] as const).flatMap((when) =>
    (node[when] ?? []).map(({ lifeline, text }) => `${when} ${lifeline}: ${text}`),
  ),
  ...(node.competing ? ['then competing initiatives'] : []),
  ...detailsOf(node),
];

export const edgeText: (edge: Edge) => TextBlock | undefined = ({
  strong,
  guard,
  ends,
  invokes,
  resumes,
  interrupts,
}) => {
  const lines = [
    ends !== undefined && `ends with ${ends}`,
    invokes !== undefined && `invokes at ${invokes}`,
    interrupts &&
      ['interrupts', interrupts.region, interrupts.from && `from ${interrupts.from}`].filter(Boolean).join(' '),
    guard !== undefined && `[${guard}]`,
    strong && 'strong',
    resumes !== undefined && `resumes at ${resumes}`,
  ].filter(Boolean);
  return lines.length > 0 ? textBlock(lines.join('\n'), fonts.detail, 150) : undefined;
};

/** The middle of a line's longest stretch, or some way below. */
export function labelPlace(points: readonly Point[], drop: number): Point {
  const stretches = points.slice(1).map((to, index) => [points[index], to] as const);
  const [from, to] = stretches.reduce((longest, other) =>
    distance(...other) > distance(...longest) ? other : longest,
  );
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + drop };
}

export const regionBoxes = (graph: Graph, nodes: readonly NodeBox[]): GraphGeometry['regions'] =>
  regionsOf(graph).map((name) => {
    const members = nodes.filter(({ node }) => node.regions?.includes(name));
    const depth = members.reduce((most, { node }) => Math.max(most, node.regions?.indexOf(name) ?? 0), 0);
    const padded = (box: Box): Box => ({ ...grown(box, 10 + 6 * depth), top: box.top - 20 - 14 * depth });
    const whole = padded(enclosing(members) as Box);
    const isClear = nodes.every((box) => members.includes(box) || !overlaps(box, whole));
    return { name, boxes: isClear ? [whole] : members.map(padded) };
  });
