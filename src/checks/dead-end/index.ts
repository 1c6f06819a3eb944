import type { GraphNode } from '../../model/document';
import type { Check } from '../check';
import { nameOf, reportNode, shapesOf, type Shape } from '../shared/graph-shape';
import example from './example.mpr?raw';

const goingOn = (shape: Shape): Set<GraphNode> =>
  shape.leadingTo(({ kind }) => kind !== 'connection' && kind !== 'fork' && kind !== 'join');

export const deadEnd: Check = {
  id: 'dead-end',
  title: 'Dead end',
  description: 'A run can reach a node from which no arrow leads on, and that is no end.',
  advice: 'Connect the node to an end or to the next chart.',
  example: { extension: 'mpr', text: example },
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
