import { distinct } from '../basics/collections';
import type { TrafficFigure } from '../checks/explanation';
import { type Box, boxAround, centreOf, enclosing, grown } from '../layout/box';
import { fonts, textBlock } from '../layout/text';
import type { Point } from '../model/document';
import type { Palette } from './palette';
import { Pen, type Scene } from './scene';

/** Where the line from a box's centre towards a point leaves the box. */
function exitPoint(box: Box, towards: Point): Point {
  const { x, y } = centreOf(box);
  const [dx, dy] = [towards.x - x, towards.y - y];
  const part = Math.min((box.right - x) / Math.abs(dx), (box.bottom - y) / Math.abs(dy));
  return { x: x + dx * part, y: y + dy * part };
}

/** A loop's communication graph, in a ring, with the channel that diverges drawn heavy. */
export function trafficScene({ from, to, traffic }: TrafficFigure, palette: Palette): Scene {
  const names = distinct([from, to, ...traffic.flatMap((channel) => [channel.from, channel.to])]);
  const texts = names.map((name) => textBlock(name, fonts.head, 90));
  const widest = Math.max(...texts.map(({ width }) => width)) + 20;
  const radius = (widest + 50) / (2 * Math.sin(Math.PI / names.length));
  const boxes = texts.map(({ width, height }, index) => {
    const angle = Math.PI * (1 + (2 * index) / names.length);
    return boxAround({ x: radius * Math.cos(angle), y: 0.7 * radius * Math.sin(angle) }, width + 20, height + 12);
  });
  const pen = new Pen(palette);
  traffic.forEach((channel, index) => {
    const [source, target] = [channel.from, channel.to].map((name) => grown(boxes[names.indexOf(name)], 2));
    const atFault = channel.from === from && channel.to === to;
    const line = [exitPoint(source, centreOf(target)), exitPoint(target, centreOf(source))];
    pen.arrow(`channel${index}`, line, atFault ? palette.warning : palette.muted, atFault ? { strokeWidth: 3 } : {});
  });
  boxes.forEach((box, index) => {
    pen.rect(`box${index}`, box, { rx: 8, fill: palette.head, stroke: palette.headEdge });
    pen.block(`name${index}`, texts[index], { x: centreOf(box).x, y: box.top + 6 }, palette.ink);
  });
  return { shapes: pen.shapes, bounds: grown(enclosing(boxes) as Box, 8) };
}
