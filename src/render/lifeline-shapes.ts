import { cached } from '../basics/collections';
import type { ChartGeometry } from '../layout/chart';
import type { Column } from '../layout/chart-boxes';
import { glyphs } from '../layout/glyphs';
import type { Point } from '../model/document';
import { at, cross, type Pen } from './scene';

export function drawGlyph(pen: Pen, key: string, type: string | undefined, centre: Point): void {
  const glyph = glyphs.get(type);
  if (glyph) pen.path(key, `M${at(centre)}${glyph}`, { stroke: pen.palette.muted, strokeWidth: 1.3 });
}

/** The extent of each run of neighbouring lifelines that are in one box. */
export const groupAreas: (columns: readonly Column[]) => { left: number; right: number }[] = cached(
  (columns: readonly Column[]) => {
    let left = 0;
    return columns.flatMap(({ lifeline: { box }, x, headWidth }, index) => {
      if (!box) return [];
      if (columns[index - 1]?.lifeline.box?.index !== box.index) left = x - headWidth / 2 - 6;
      return columns[index + 1]?.lifeline.box?.index === box.index ? [] : { left, right: x + headWidth / 2 + 6 };
    });
  },
);

export function drawGroups(pen: Pen, { columns, bounds }: ChartGeometry): void {
  groupAreas(columns).forEach((area, index) =>
    pen.rect(`group${index}`, { ...area, top: 0, bottom: bounds.bottom }, { rx: 8, fill: pen.palette.band }),
  );
}

export function drawLifetimes(
  pen: Pen,
  { bars, crosses }: ChartGeometry,
  shows: (...heights: number[]) => boolean,
): void {
  const { head, headEdge, ink } = pen.palette;
  bars.forEach((bar, index) => {
    if (shows(bar.top, bar.bottom)) pen.rect(`bar${index}`, bar, { rx: 2, fill: head, stroke: headEdge });
  });
  crosses.forEach((centre, index) => {
    if (shows(centre.y)) pen.path(`cross${index}`, cross(centre, 8), { stroke: ink, strokeWidth: 2 });
  });
}
