import type { ELK, ElkNode } from 'elkjs/lib/elk-api';
import type { StateMachine } from '../automata/dfa';
import type { Point } from '../model/document';
import { boxOfShape, centreOf, grown, type Box } from './box';
import { fonts, textBlock, type TextBlock } from './text';

export interface MachineGeometry {
  readonly machine: StateMachine;
  readonly states: readonly Point[];
  /** In the order of the machine's transitions. */
  readonly transitions: readonly { readonly points: readonly Point[]; readonly text: TextBlock; readonly label: Box }[];
  readonly bounds: Box;
}

export const stateRadius = 17;

/** ELK ends edges on a state's square, so each end moves in to the circle. */
function onCircle(point: Point, centre: Point): Point {
  const [dx, dy] = [point.x - centre.x, point.y - centre.y];
  const inward = (across: number, along: number): number =>
    Math.sign(along) * Math.sqrt(Math.max(0, stateRadius ** 2 - across ** 2));
  return Math.abs(dy) >= Math.abs(dx)
    ? { x: point.x, y: centre.y + inward(dx, dy) }
    : { x: centre.x + inward(dy, dx), y: point.y };
}

export async function layoutMachine(machine: StateMachine, elk: Pick<ELK, 'layout'>): Promise<MachineGeometry> {
  const texts = machine.transitions.map(({ label }) => textBlock(label, fonts.label, 200));
  const laidOut: ElkNode = await elk.layout({
    id: 'machine',
    layoutOptions: {
      'elk.algorithm': 'layered',
      'elk.direction': 'DOWN',
      'elk.spacing.nodeNode': '40',
      'elk.spacing.edgeLabel': '6',
      'elk.spacing.edgeEdge': '16',
      'elk.spacing.nodeSelfLoop': '22',
      'elk.layered.spacing.nodeNodeBetweenLayers': '18',
      // States are numbered breadth first, so edges to lower numbers are the ones that go back.
      'elk.layered.cycleBreaking.strategy': 'MODEL_ORDER',
      'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
    },
    children: machine.finals.map((_, state) => ({ id: `s${state}`, width: 2 * stateRadius, height: 2 * stateRadius })),
    edges: machine.transitions.map(({ from, to, label }, index) => ({
      id: `t${index}`,
      sources: [`s${from}`],
      targets: [`s${to}`],
      labels: [{ text: label, width: texts[index].width + 6, height: texts[index].height }],
    })),
  });
  const states = (laidOut.children ?? []).map((child) => centreOf(boxOfShape(child)));
  const transitions = (laidOut.edges ?? []).map(
    ({ sections: [{ startPoint, bendPoints = [], endPoint }] = [], labels: [label] = [] }, index) => {
      const { from, to } = machine.transitions[index];
      return {
        points: [onCircle(startPoint, states[from]), ...bendPoints, onCircle(endPoint, states[to])],
        text: texts[index],
        label: boxOfShape(label),
      };
    },
  );
  return { machine, states, transitions, bounds: grown(boxOfShape(laidOut), 26) };
}
