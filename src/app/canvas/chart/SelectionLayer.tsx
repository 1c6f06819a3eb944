import { memo, type ReactElement } from 'react';
import { grown, type Box } from '../../../layout/box';
import type { ChartGeometry } from '../../../layout/chart';
import { arrowOf, isBoxed, outlineOf, rowBoxOf } from '../../../layout/chart-places';
import { isMessageEvent } from '../../../model/document';
import type { Id } from '../../../model/ids';
import { Pen, polyline } from '../../../render/scene';
import { usePalette } from '../../state/preferences';
import { Shapes } from '../Shapes';

/** A halo around each selected element in view, and handles where it can be dragged. */
export const SelectionLayer = memo(function SelectionLayer({
  geometry,
  selection,
  view,
}: {
  geometry: ChartGeometry;
  selection: ReadonlySet<Id>;
  view: Box;
}): ReactElement {
  const pen = new Pen(usePalette());
  const { selection: stroke, paper } = pen.palette;
  const halo = { stroke, strokeOpacity: 0.2, strokeWidth: 7, strokeLinecap: 'round', fill: 'none' };
  for (const id of selection) {
    const box = rowBoxOf(geometry, id);
    if (!box || box.fold || box.top > view.bottom || box.bottom < view.top) continue;
    const { row, y, other } = box;
    const handle = (name: string, x: number): void =>
      pen.circle(`${id}.${name}`, { x, y }, 4.5, { fill: paper, stroke, strokeWidth: 1.8 });
    const line = arrowOf(box);
    if (line && !(row.kind === 'receive' && selection.has(other?.row.id ?? 0)))
      pen.path(String(id), polyline(line), halo);
    else if (isBoxed(row)) pen.rect(String(id), grown(outlineOf(box), 2), { rx: 6, ...halo });
    else if (row.kind === 'begin') pen.rect(String(id), { ...box, top: y }, { rx: 4, ...halo });
    if (isMessageEvent(row)) handle('end', box.x);
    if (isMessageEvent(row) && row.outside) handle('far', box.farX);
    if ('lifelines' in row) [box.left, box.right].forEach((x, side) => handle(`side${side}`, x));
  }
  return <Shapes shapes={pen.shapes} />;
});
