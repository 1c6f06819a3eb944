import { boxAround, centreOf } from '../layout/box';
import type { EdgeLine, GraphGeometry } from '../layout/graph-geometry';
import { fonts, shortened } from '../layout/text';
import type { Point } from '../model/document';
import { arrowhead, type Pen } from './scene';

export function drawRegion(pen: Pen, { name, boxes }: GraphGeometry['regions'][number]): void {
  const { muted, band } = pen.palette;
  boxes.forEach((box, index) => {
    const key = `region ${name} ${index}`;
    pen.rect(key, box, { rx: 14, fill: band, fillOpacity: 0.6, stroke: muted, strokeDasharray: '6 4' });
    pen.line(
      `${key}.name`,
      shortened(name, fonts.tab, Math.max(40, (box.right - box.left) / 2 - 20)),
      { x: box.left + 10, y: box.top + 10 },
      fonts.tab,
      muted,
      'start',
    );
  });
}

/** An edge's label, and its pins. One that suspends or resumes holds an arrow, and an alternative end is doubled. */
export function drawEdgeDetails(pen: Pen, { edge: { id, ends, invokes, resumes }, points, label }: EdgeLine): void {
  const { paper, ink } = pen.palette;
  const pin = (name: string, centre: Point, towards?: Point): void => {
    pen.rect(`${id}.${name}`, boxAround(centre, 13, 13), { fill: paper, stroke: ink });
    if (!towards) return pen.rect(`${id}.${name}.inner`, boxAround(centre, 7, 7), { fill: paper, stroke: ink });
    const scale = 4 / (Math.hypot(towards.x, towards.y) || 1);
    pen.path(
      `${id}.${name}.arrow`,
      arrowhead(centre, { x: centre.x + scale * towards.x, y: centre.y + scale * towards.y }, 8),
      { fill: ink },
    );
  };
  const direction = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y });
  const [previous, last] = points.slice(-2);
  if (ends !== undefined) pin('end', points[0]);
  if (invokes !== undefined) pin('invocation', points[0], direction(points[0], points[1]));
  if (resumes !== undefined) pin('resumption', last, direction(previous, last));
  if (!label) return;
  pen.rect(`${id}.backing`, label, { rx: 4, fill: paper });
  pen.block(`${id}.text`, label.text, { x: centreOf(label).x, y: label.top }, ink);
}
