import type { ChartGeometry } from '../layout/chart';
import { headOf } from '../layout/chart-places';
import type { Id } from '../model/ids';
import { fillFor, inkFor } from './author-colours';
import { drawGlyph } from './lifeline-shapes';
import type { Palette } from './palette';
import { Pen, type Shape } from './scene';

interface HeadLook {
  readonly palette: Palette;
  readonly selected?: ReadonlySet<Id>;
}

/** The lifelines' heads, apart from the rest so that they can stay in view. */
export function headShapes(geometry: ChartGeometry, { palette, selected }: HeadLook): Shape[] {
  const pen = new Pen(palette);
  for (const column of geometry.columns) {
    const { lifeline, x, text } = column;
    const { appearance } = lifeline;
    const fill = fillFor(appearance?.fill, palette, palette.head);
    const edge = selected?.has(lifeline.id)
      ? { stroke: palette.selection, strokeWidth: 2.2 }
      : {
          stroke: inkFor(appearance?.line, palette, appearance?.fill ? palette.muted : palette.headEdge),
          strokeWidth: 1.2,
        };
    pen.rect(`${lifeline.id}.head`, headOf(column, geometry), { rx: 8, fill, ...edge });
    drawGlyph(pen, `${lifeline.id}.glyph`, lifeline.type, {
      x: x - column.headWidth / 2 + 15,
      y: geometry.headHeight / 2,
    });
    pen.block(
      `${lifeline.id}.name`,
      text,
      { x, y: (geometry.headHeight - text.height) / 2 },
      { fill: inkFor(appearance?.text, palette, palette.ink, fill), on: fill },
    );
  }
  return pen.shapes;
}
