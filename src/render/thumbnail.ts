import { counted } from '../basics/wording';
import { boxAround, type Box } from '../layout/box';
import { fonts, shortened } from '../layout/text';
import { isMessageEvent, type Chart, type Diagram, type GraphNode, type Point } from '../model/document';
import { passedFor } from '../model/parameters';
import { boundName } from '../model/references';
import { findRow, rowIndexes, rowsOf } from '../model/rows';
import type { RoleMarks } from '../semantics/activities/activities';
import type { Overlay } from './marks';
import { arrowhead, at, type Pen } from './scene';

const mostRows = 20;
const tiny = { size: 9 };

function drawChart(
  pen: Pen,
  key: string,
  chart: Chart,
  { left, right, top, bottom }: Box,
  overlay: Overlay,
  node: GraphNode,
  roles: RoleMarks | undefined,
): void {
  const { palette } = pen;
  const gap = (right - left) / chart.lifelines.length;
  const named = gap >= 24;
  const xs = new Map(chart.lifelines.map(({ id }, index) => [id, left + gap * (index + 0.5)]));
  const start = top + (named ? 12 : 0);
  pen.path(`${key}.lifelines`, [...xs.values()].map((x) => `M${at({ x, y: start })}V${bottom}`).join(''), {
    stroke: palette.line,
  });
  for (const { id, name } of named ? chart.lifelines : []) {
    pen.line(
      `${key}.${id}`,
      shortened(boundName(node, passedFor(name, node.expression, chart)), tiny, gap - 2),
      { x: xs.get(id) ?? 0, y: top + 4 },
      tiny,
      palette.muted,
    );
  }

  for (const { id, name } of chart.lifelines) {
    const x = xs.get(id) ?? 0;
    if (roles?.initiating.includes(name))
      pen.circle(`${key}.${id}.initiates`, { x, y: start + 2 }, 3, { fill: palette.ink });
    if (roles?.terminating.includes(name))
      pen.rect(`${key}.${id}.terminates`, boxAround({ x, y: bottom }, 12, 3), { fill: palette.ink });
  }
  const rows = rowsOf(chart).slice(0, mostRows);
  let count = 0;
  const levels = rows.map((row, index) =>
    row.kind === 'receive' && index > 0 && row.partner === rows[index - 1].id
      ? count
      : isMessageEvent(row)
        ? ++count
        : count,
  );
  const yAt = (index: number): number => start + ((bottom - start) * (levels[index] ?? count + 1)) / (count + 1);
  const strokes = new Map<string, string>();
  rows.forEach((row, index) => {
    if (!isMessageEvent(row) || (row.kind === 'receive' && row.partner !== undefined)) return;
    const other = findRow(chart, row.partner ?? 0);
    const own: Point = { x: xs.get(row.lifeline) ?? 0, y: yAt(index) };
    const across = other && isMessageEvent(other) && other.lifeline !== row.lifeline;
    const far = across
      ? { x: xs.get(other.lifeline) ?? 0, y: yAt(rowIndexes(chart).get(other.id) ?? 0) }
      : { x: own.x + gap / 3, y: own.y };
    const [from, to] = row.kind === 'send' ? [own, far] : [far, own];
    const tone = overlay.marks.get(row.id)?.tone ?? overlay.marks.get(row.partner ?? 0)?.tone;
    const colour = palette[tone ?? 'muted'];
    strokes.set(colour, `${strokes.get(colour) ?? ''}M${at(from)}L${at(to)}${arrowhead(from, to, 4)}`);
  });
  for (const [colour, d] of strokes)
    pen.path(`${key}.${colour}`, d, {
      stroke: colour,
      fill: colour,
      strokeWidth: colour === palette.muted ? 0.9 : 1.6,
    });
}

/** A diagram in miniature: a chart's first messages, or a few words on anything else. */
export function drawThumbnail(
  pen: Pen,
  key: string,
  diagram: Diagram | string,
  box: Box,
  overlay: Overlay,
  node: GraphNode,
  roles: RoleMarks | undefined,
): void {
  if (typeof diagram !== 'string' && diagram.kind === 'chart' && diagram.lifelines.length > 0)
    return drawChart(pen, key, diagram, box, overlay, node, roles);
  const words =
    typeof diagram === 'string'
      ? diagram
      : diagram.kind === 'chart'
        ? 'empty chart'
        : `graph of ${counted(diagram.nodes.length, 'node')}`;
  pen.line(
    `${key}.words`,
    words,
    { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 },
    fonts.detail,
    pen.palette.muted,
  );
}
