import type { Finding } from '../checks/check';
import { enclosing, grown, type Box } from '../layout/box';
import { layoutChart } from '../layout/chart';
import { extentOf, slotAt } from '../layout/chart-places';
import type { GraphGeometry } from '../layout/graph-geometry';
import type { Chart, Document, Graph } from '../model/document';
import type { Id } from '../model/ids';
import type { Witness } from '../semantics/witness';
import { bodyShapes, headShapes } from './chart-scene';
import { graphScene } from './graph-scene';
import { diagramsMarked, findingOverlay, markedIds, witnessOverlay, type Overlay } from './marks';
import { palettes } from './palette';
import { Pen } from './scene';
import type { Picture } from './svg';

// Pictures of one finding, cut down to what lies around it.

const palette = palettes.light;
const margin = 12;
/** A picture no taller than this prints legibly on one page. */
const tallest = 900;
const context = 150;
const widest = 1100;

/** The first of some boxes, with as many of the others as fit, and some room around them. */
function windowOn(boxes: readonly Box[], whole: Box, width: number): Box {
  const fits = ({ left, top, right, bottom }: Box, spare: number): boolean =>
    bottom - top <= tallest - spare && right - left <= width - spare;
  if (fits(whole, 0)) return whole;
  const core = boxes.reduce(
    (kept, box) => {
      const both = enclosing([kept, box]) as Box;
      return fits(both, 2 * context) ? both : kept;
    },
    boxes.at(0) ?? { ...whole, top: whole.bottom },
  );
  const { left, top, right, bottom } = grown(core, context);
  const across =
    whole.right - whole.left <= width
      ? whole
      : { left: Math.max(whole.left, left - context), right: Math.min(whole.right, right + context) };
  return {
    left: across.left,
    right: across.right,
    top: Math.max(whole.top, top),
    bottom: Math.min(whole.bottom, bottom, top + tallest),
  };
}

const framed = (title: string, { left, top, right, bottom }: Box, groups: Picture['groups']): Picture => ({
  title,
  background: palette.paper,
  width: Math.ceil(right - left + 2 * margin),
  height: Math.ceil(bottom - top + 2 * margin),
  groups: groups.map(({ offset, shapes }) => ({
    shapes,
    offset: { x: margin - left + offset.x, y: margin - top + offset.y },
  })),
});

const origin = { x: 0, y: 0 };

export function chartDetail(title: string, chart: Chart, overlay: Overlay, ids: readonly Id[]): Picture {
  const geometry = layoutChart(chart);
  const around = windowOn(
    ids.flatMap((id) => extentOf(geometry, id) ?? []),
    geometry.bounds,
    Infinity,
  );
  const { rows, headHeight, bounds } = geometry;
  // The cuts fall between rows, so that no label is halved.
  const cutAt = (y: number): number => rows.at(slotAt(geometry, y))?.top ?? bounds.bottom;
  const view = {
    ...around,
    top: around.top > 2 * headHeight ? cutAt(around.top) - headHeight - margin : 0,
    bottom: cutAt(around.bottom),
  };
  const look = { palette, overlay, view };
  const backdrop = new Pen(palette);
  const cover = (top: number, bottom: number): void =>
    backdrop.rect(String(top), { ...grown(view, margin), top, bottom }, { fill: palette.paper });
  if (view.top > 0) cover(-margin, headHeight + margin);
  if (view.bottom < bounds.bottom) cover(view.bottom - view.top, view.bottom - view.top + margin + 1);
  return framed(view.top > 0 || view.bottom < bounds.bottom ? `${title} (part)` : title, view, [
    { offset: origin, shapes: bodyShapes(geometry, look) },
    { offset: { x: 0, y: view.top }, shapes: [...backdrop.shapes, ...headShapes(geometry, look)] },
  ]);
}

export function graphDetail(
  geometry: GraphGeometry,
  document: Document,
  overlay: Overlay,
  ids: readonly Id[],
): Picture {
  const { bounds } = graphScene(geometry, document, {
    palette,
    overlay,
    view: { left: 0, top: 0, right: 0, bottom: 0 },
  });
  const view = windowOn(
    ids.flatMap((id) => geometry.nodes.find(({ node }) => node.id === id) ?? []),
    bounds,
    widest,
  );
  const { name } = geometry.graph;
  return framed(view === bounds ? name : `${name} (part)`, view, [
    { offset: origin, shapes: graphScene(geometry, document, { palette, overlay, view }).shapes },
  ]);
}

export const witnessDetail = ({ chart, marks }: Witness, { severity }: Finding, number: number): Picture =>
  chartDetail('Witness', chart, witnessOverlay(marks, severity, number), markedIds(marks));

/** The diagrams in which a finding lies, marked. */
export async function findingDetails(
  document: Document,
  finding: Finding,
  number: number,
  layOut: (graph: Graph) => Promise<GraphGeometry>,
): Promise<Picture[]> {
  const [overlay, ids] = [findingOverlay(finding, number), markedIds(finding.marks)];
  const pictures: Picture[] = [];
  for (const diagram of diagramsMarked(document, finding.marks))
    pictures.push(
      diagram.kind === 'chart'
        ? chartDetail(diagram.name, diagram, overlay, ids)
        : graphDetail(await layOut(diagram), document, overlay, ids),
    );
  return pictures;
}
