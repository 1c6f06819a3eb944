import type { ChartGeometry } from '../../../layout/chart';
import { rowBoxOf } from '../../../layout/chart-places';
import type { Point } from '../../../model/document';
import { nearestColumn } from './hits';

/** How far what stood at a point has moved between two layouts of a chart. */
export function driftAt(point: Point, before: ChartGeometry, after: ChartGeometry): Point {
  const column = nearestColumn(before, point.x);
  const movedColumn = after.columns.find(({ lifeline }) => lifeline.id === column?.lifeline.id);
  const above = before.rows.findLast(({ y }) => y <= point.y);
  const movedRow = above && rowBoxOf(after, above.row.id);
  return {
    x: column && movedColumn ? movedColumn.x - column.x : 0,
    y: movedRow ? movedRow.y - above.y : point.y > before.headHeight ? after.headHeight - before.headHeight : 0,
  };
}
