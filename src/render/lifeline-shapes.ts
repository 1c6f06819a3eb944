import type { ChartGeometry } from '../layout/chart';
import { glyphs } from '../layout/glyphs';
import { sidesOf, type Group } from '../layout/surroundings';
import type { Point } from '../model/document';
import { fillFor, tintFor } from './author-colours';
import type { Palette } from './palette';
import { at, cross, type Pen } from './scene';

export function drawGlyph(pen: Pen, key: string, type: string | undefined, centre: Point): void {
  const glyph = glyphs.get(type);
  if (glyph) pen.path(key, `M${at(centre)}${glyph}`, { stroke: pen.palette.muted, strokeWidth: 1.3 });
}

export const groupFill = ({ box }: Group, palette: Palette): string => tintFor(box.appearance?.fill, palette);

export function drawGroups(pen: Pen, { groups, groupTop, foot }: ChartGeometry): void {
  const { palette } = pen;
  groups.forEach((group, index) => {
    const [sides, fill] = [sidesOf(group), groupFill(group, palette)];
    pen.rect(
      `group${index}`,
      { ...sides, top: groupTop, bottom: foot },
      { rx: 8, fill, stroke: palette.line, strokeWidth: 0.5 },
    );
    const place = { x: (sides.left + sides.right) / 2, y: groupTop + 6 };
    if (group.title) pen.block(`group${index}.title`, group.title, place, { fill: palette.ink, on: fill });
  });
}

export function drawLifetimes(
  pen: Pen,
  { bars, crosses }: ChartGeometry,
  shows: (...heights: number[]) => boolean,
): void {
  const { head, headEdge, ink } = pen.palette;
  bars.forEach((bar, index) => {
    if (shows(bar.top, bar.bottom))
      pen.rect(`bar${index}`, bar, { rx: 2, fill: fillFor(bar.fill, pen.palette, head), stroke: headEdge });
  });
  crosses.forEach((centre, index) => {
    if (shows(centre.y)) pen.path(`cross${index}`, cross(centre, 8), { stroke: ink, strokeWidth: 2 });
  });
}
