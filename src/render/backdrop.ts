import { cached } from '../basics/collections';
import type { Box } from '../layout/box';
import type { ChartGeometry } from '../layout/chart';
import type { RowBox } from '../layout/chart-boxes';
import { isTint } from '../layout/row-text';
import { sidesOf } from '../layout/surroundings';
import { isBoundary, type Boundary } from '../model/rows';
import type { Colour } from '../model/styles';
import { tintFor } from './author-colours';
import { groupFill } from './lifeline-shapes';
import type { Palette } from './palette';
import type { Pen } from './scene';

/** The area of an operand that its author coloured. */
interface Tint extends Box {
  readonly row: Boundary;
  readonly colour: Colour | undefined;
  bottom: number;
}

/** The tints from outermost to innermost, and the one that lies behind each row. */
const tintsOf = cached((rows: readonly RowBox[]) => {
  const all: Tint[] = [];
  const behind = new Map<RowBox, Tint>();
  const open: { own?: Tint; shown?: Tint }[] = [];
  for (const box of rows) {
    const { row, left, right, y } = box;
    if (box.fold) continue;
    if (isBoundary(row)) {
      const ended = row.kind === 'begin' ? undefined : open.pop()?.own;
      if (ended) ended.bottom = y;
      if (row.kind === 'end') continue;
      const colour = (row.operand.appearance ?? row.fragment.appearance)?.fill;
      const own = colour || isTint(row.fragment) ? { row, colour, left, right, top: y, bottom: y } : undefined;
      if (own) all.push(own);
      open.push({ own, shown: own ?? open.at(-1)?.shown });
    }
    const shown = open.at(-1)?.shown;
    if (shown) behind.set(box, shown);
  }
  return { all, behind };
});

export function drawTints(pen: Pen, { rows }: ChartGeometry, shows: (...heights: number[]) => boolean): void {
  for (const tint of tintsOf(rows).all) {
    const fill = tintFor(tint.colour, pen.palette);
    if (shows(tint.top, tint.bottom)) pen.rect(`${tint.row.id}.tint`, tint, { rx: 4, fill });
  }
}

/** The colour behind a row's text, and whether that is the same all along it. */
export function backdropOf(
  { rows, groups }: ChartGeometry,
  box: RowBox,
  palette: Palette,
): [colour: string, isEven: boolean] {
  const tint = tintsOf(rows).behind.get(box);
  if (tint) return [tintFor(tint.colour, palette), true];
  const half = (box.text?.width ?? 0) / 2;
  const [from, to] = [box.textX - half, box.textX + half];
  for (const group of groups) {
    const { left, right } = sidesOf(group);
    if (left < to && from < right) return [groupFill(group, palette), left <= from && to <= right];
  }
  const first = rows[0].row;
  return [first.kind === 'note' && first.band ? palette.band : palette.paper, true];
}
