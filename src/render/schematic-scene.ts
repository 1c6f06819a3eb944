import { boxAround, centreOf } from '../layout/box';
import type { SchematicGeometry } from '../layout/schematic';
import { fonts } from '../layout/text';
import type { Palette, Tone } from './palette';
import { Pen, polyline, type Scene } from './scene';

const dashes = { dashed: '7 4', dotted: '1.5 4', heavy: undefined };

/** `highlights` gives some parts another colour, by their keys. */
export function schematicScene(
  { nodes, edges, bounds }: SchematicGeometry,
  palette: Palette,
  highlights?: ReadonlyMap<string, Tone>,
): Scene {
  const [lines, front] = [new Pen(palette), new Pen(palette)];
  const colourOf = ({ key, tone }: { key: string; tone?: Tone }): string | undefined => {
    const chosen = highlights?.get(key) ?? tone;
    return chosen && palette[chosen];
  };
  nodes.forEach(({ node, text, port, ...box }, index) => {
    const colour = colourOf(node);
    const look = {
      fill: node.isRound ? palette.paper : palette.head,
      stroke: colour ?? palette.headEdge,
      strokeWidth: colour ? 2.2 : 1.2,
    };
    front.rect(`node${index}`, box, {
      ...look,
      rx: node.isRound ? 19 : 8,
      strokeDasharray: node.isRound ? '5 3' : undefined,
    });
    front.block(`name${index}`, text, { x: centreOf(box).x, y: (port?.bottom ?? box.top) + 11 }, palette.ink);
    if (!port || !node.port) return;
    const portColour = colourOf(node.port);
    front.rect(`port${index}`, port, {
      rx: 8,
      fill: palette.paper,
      stroke: portColour ?? palette.headEdge,
      strokeWidth: portColour ? 2.2 : 1.2,
    });
    front.line(`buffer${index}`, node.port.label, centreOf(port), fonts.detail, portColour ?? palette.ink);
  });
  edges.forEach(({ edge, points, text, label }, index) => {
    const colour = colourOf(edge);
    const stroke = colour ?? palette.muted;
    const look = {
      stroke,
      strokeWidth: (edge.line === 'heavy' ? 3 : 1.4) + (colour ? 0.8 : 0),
      strokeDasharray: edge.line && dashes[edge.line],
    };
    if (!edge.ends) lines.arrow(`edge${index}`, points, stroke, look);
    else lines.path(`edge${index}`, polyline(points), look);
    const [{ x, y }, { y: onward }] = edge.ends?.atTarget ? points.toReversed() : points;
    const down = Math.sign(onward - y) || 1;
    if (edge.ends?.dot) front.circle(`dot${index}`, { x, y: y + 7 * down }, 4.5, { fill: palette.ink });
    if (edge.ends?.bar)
      front.rect(`bar${index}`, boxAround({ x, y: y + (edge.ends.dot ? 15 : 7) * down }, 14, 3.5), {
        fill: palette.ink,
      });
    if (!label) return;
    front.rect(`chip${index}`, label, { rx: 9, fill: palette.paper, stroke: colour ?? palette.line });
    front.block(`label${index}`, text, { x: centreOf(label).x, y: label.top + 2 }, colour ?? palette.ink);
  });
  return { shapes: [...lines.shapes, ...front.shapes], bounds };
}
