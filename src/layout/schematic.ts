import type { ELK, ElkNode } from 'elkjs/lib/elk-api';
import { groupBy } from '../basics/collections';
import type { Severity } from '../basics/severity';
import type { Point } from '../model/document';
import { GaveUp } from '../semantics/budget';
import { boxOfShape, grown, type Box } from './box';
import { measure } from './font-metrics';
import { fonts, textBlock, type TextBlock } from './text';

/** A picture of boxes and the lines between them, such as an architecture. */
export interface Schematic {
  readonly title: string;
  readonly caption: string;
  readonly nodes: readonly SchematicNode[];
  readonly edges: readonly SchematicEdge[];
}

interface Part {
  readonly key: string;
  /** What a screen reader calls it. */
  readonly name: string;
  readonly label: string;
  readonly tone?: Severity;
}

export interface SchematicNode extends Part {
  readonly details?: readonly string[];
  readonly isRound?: boolean;
  /** A chip on its upper edge, where the lines come in. */
  readonly port?: Part;
}

export interface SchematicEdge extends Part {
  readonly from: string;
  readonly to: string;
  readonly line?: 'dashed' | 'dotted' | 'heavy';
  /** In place of an arrowhead. */
  readonly ends?: { readonly dot: boolean; readonly bar: boolean; readonly atTarget: boolean };
}

export interface SchematicGeometry {
  readonly schematic: Schematic;
  readonly nodes: readonly (Box & {
    readonly node: SchematicNode;
    readonly text: TextBlock;
    readonly port: Box | undefined;
  })[];
  readonly edges: readonly {
    readonly edge: SchematicEdge;
    readonly points: readonly Point[];
    readonly text: TextBlock;
    readonly label: Box | undefined;
  }[];
  readonly bounds: Box;
}

const portHeight = 20;
/** More lines than this make no picture that anyone can read, and keep ELK for minutes. */
const mostEdges = 1500;

/** Throws `GaveUp` for one that is too large. */
export async function layoutSchematic(schematic: Schematic, elk: Pick<ELK, 'layout'>): Promise<SchematicGeometry> {
  const { nodes, edges } = schematic;
  if (edges.length > mostEdges) throw new GaveUp(`it has ${edges.length} lines, and at most ${mostEdges} are drawn`);
  const texts = nodes.map(({ label, details }) => textBlock(label, fonts.head, 170, details));
  const labels = edges.map(({ label }) => textBlock(label, fonts.detail, 150));
  const ids = new Map(nodes.map(({ key }, index) => [key, `n${index}`]));
  const degrees = groupBy(
    edges.flatMap(({ from, to }) => [`>${to}`, `${from}>`]),
    String,
  );
  const laidOut: ElkNode = await elk.layout({
    id: 'schematic',
    layoutOptions: {
      'elk.algorithm': 'layered',
      'elk.direction': 'DOWN',
      'elk.spacing.nodeNode': '36',
      'elk.spacing.edgeEdge': '14',
      'elk.spacing.nodeSelfLoop': '26',
      'elk.layered.spacing.nodeNodeBetweenLayers': '34',
      'elk.layered.spacing.edgeNodeBetweenLayers': '20',
      'elk.layered.thoroughness': edges.length > 100 ? '1' : '7',
      'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
    },
    children: nodes.map(({ key, port }, index) => {
      const lines = Math.max(degrees.get(`>${key}`)?.length ?? 0, degrees.get(`${key}>`)?.length ?? 0);
      const width = Math.max(
        104,
        20 * (lines + 1),
        texts[index].width + 36,
        port ? measure(port.label, fonts.detail) + 28 : 0,
      );
      return { id: `n${index}`, width, height: texts[index].height + 22 + (port ? portHeight : 0) };
    }),
    edges: edges.map(({ from, to, label }, index) => ({
      id: `e${index}`,
      sources: [ids.get(from) ?? ''],
      targets: [ids.get(to) ?? ''],
      labels: label
        ? [
            {
              text: label,
              width: labels[index].width + 14,
              height: labels[index].height + 4,
              layoutOptions: { 'elk.edgeLabels.inline': 'true' },
            },
          ]
        : [],
    })),
  });
  return {
    schematic,
    nodes: (laidOut.children ?? []).map(boxOfShape).map((box, index) => ({
      ...box,
      node: nodes[index],
      text: texts[index],
      port: nodes[index].port && { ...box, bottom: box.top + portHeight },
    })),
    edges: (laidOut.edges ?? []).map(
      ({ sections: [{ startPoint, bendPoints = [], endPoint }] = [], labels: [label] = [] }, index) => ({
        edge: edges[index],
        points: [startPoint, ...bendPoints, endPoint],
        text: labels[index],
        label: label && boxOfShape(label),
      }),
    ),
    bounds: grown(boxOfShape(laidOut), 8),
  };
}
