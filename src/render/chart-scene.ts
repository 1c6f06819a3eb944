import { cached } from '../basics/collections';
import { boxAround, grown, type Box } from '../layout/box';
import { sizes, tabWidth, type ChartGeometry } from '../layout/chart';
import type { RowBox } from '../layout/chart-boxes';
import { arrowOf, isBoxed, orderingLine, outlineOf, rowBoxOf, textBoxOf } from '../layout/chart-places';
import { measure } from '../layout/font-metrics';
import { edgeOf } from '../layout/lifetimes';
import { isRule, isTint, outsideText, tabLabel } from '../layout/row-text';
import { fonts } from '../layout/text';
import { isMessageEvent, isTimerEvent, type Outside, type Point } from '../model/document';
import type { Id } from '../model/ids';
import { isBoundary, type Boundary } from '../model/rows';
import type { Appearance } from '../model/styles';
import type { RoleMarks } from '../semantics/activities/activities';
import { fillFor, inkFor } from './author-colours';
import { backdropOf, drawTints } from './backdrop';
import { drawCaptions } from './caption-shapes';
import { drawDimensions } from './dimension-shapes';
import { headShapes } from './head-shapes';
import { drawGroups, drawLifetimes } from './lifeline-shapes';
import { drawBadges, placeBadges, type Overlay } from './marks';
import { momentWriter } from './moments';
import type { Palette } from './palette';
import { arrowhead, at, cross, hexagon, Pen, polyline, type Attributes, type Scene, type Shape } from './scene';

export interface Look {
  readonly palette: Palette;
  readonly overlay: Overlay;
  readonly selected?: ReadonlySet<Id>;
  /** Who begins and ends each activity of a graph. */
  readonly roles?: ReadonlyMap<Id, RoleMarks>;
  /** Only what shows in here is drawn. */
  readonly view?: Box;
}

/** Where a row's badges begin, and which way they run: away from its arrow. */
export function badgeAnchor(box: RowBox): [start: Point, direction: number] {
  const { row, x, y } = box;
  if (isBoundary(row)) return [{ x: box.right - 5, y: y + 11 }, -1];
  if (isBoxed(row)) return [{ x: box.right + 4, y }, 1];
  const line = arrowOf(box) ?? [];
  const far = row.kind === 'receive' || row.kind === 'timeout' ? line.at(-2) : line.at(1);
  const direction = far && far.x < x ? 1 : -1;
  return [{ x: x + direction * 9, y }, direction];
}

const appearanceOf = ({ row }: RowBox): Appearance | undefined => (isBoundary(row) ? row.fragment : row).appearance;

const hasColouredArrows = cached((rows: readonly RowBox[]) =>
  rows.some(
    ({ row }) =>
      isMessageEvent(row) &&
      (row.appearance?.line ?? row.appearance?.text ?? row.markup?.spans?.some(({ colour }) => colour)),
  ),
);

const joinedEnds = cached((timers: ChartGeometry['timers']) => new Set(timers.flatMap(({ ends }) => ends)));

/** An arrow stops at the edge of an activation. */
function drawnArrow(box: RowBox): Point[] {
  const line = arrowOf(box) as Point[];
  const [tail, tip] = box.row.kind === 'receive' ? [box.other, box] : [box, box.other];
  const last = line.length - 1;
  if (tail?.depth) line[0] = { x: edgeOf(tail, Math.sign(line[1].x - tail.x)), y: tail.y };
  if (tip?.depth) line[last] = { x: edgeOf(tip, Math.sign(line[last - 1].x - tip.x)), y: tip.y };
  return line;
}

class ChartPainter {
  private readonly back: Pen;
  private readonly lines: Pen;
  private readonly front: Pen;
  private readonly badges: Pen;
  private readonly palette: Palette;

  constructor(
    private readonly geometry: ChartGeometry,
    private readonly look: Look,
  ) {
    this.palette = look.palette;
    [this.back, this.lines, this.front, this.badges] = [0, 1, 2, 3].map(() => new Pen(look.palette));
  }

  paint(): Shape[] {
    const { geometry, look } = this;
    const { top = -Infinity, bottom = Infinity } = look.view ?? {};
    const shows = (...heights: number[]): boolean => Math.min(...heights) <= bottom && Math.max(...heights) >= top;
    this.drawBands(shows);
    drawGroups(this.back, geometry);
    drawTints(this.back, geometry, shows);
    drawCaptions(this.back, geometry);
    this.drawLifelines(top, bottom);
    drawLifetimes(this.back, geometry, shows);
    for (const { start, ends } of geometry.timers)
      ends.forEach((end, index) => this.drawTimerLine(ends[index - 1] ?? start, end, start, shows));
    for (const box of geometry.rows) {
      const { other = box } = box;
      if (box.fold || (box.top > bottom && other.top > bottom) || (box.bottom < top && other.bottom < top)) continue;
      this.drawRow(box);
      if (look.overlay.times) this.drawMoment(box, look.overlay.times);
      const badges = look.overlay.marks.get(box.row.id)?.badges;
      if (box.hides) this.drawFoldBadges(box, box.hides);
      else if (badges && !box.row.kind.startsWith('coregion'))
        this.drawBadges(box.row.id, ...badgeAnchor(box), isBoundary(box.row) ? 0 : undefined);
    }
    drawDimensions(this.back, this.front, geometry.dimensions, look);
    for (const ordering of geometry.chart.orderings) {
      const line = orderingLine(geometry, ordering);
      if (shows(line[0].y, line[2].y)) this.drawOrdering(ordering.id, line);
    }
    for (const { from, to, tone } of look.overlay.pairs) {
      const [one, other] = [rowBoxOf(geometry, from), rowBoxOf(geometry, to)];
      if (!one || !other || one.y === other.y || !shows(one.y, other.y)) continue;
      const bow = badgeAnchor(other)[1] * Math.min(60, 30 + Math.abs(other.y - one.y) / 8);
      const d = `M${at(one)}C${at({ x: one.x + bow, y: one.y })} ${at({ x: other.x + bow, y: other.y })} ${at(other)}`;
      this.lines.path(`pair${from}.${to}`, d, { stroke: this.palette[tone], strokeWidth: 1.3, strokeDasharray: '3 3' });
    }
    return [this.back, this.lines, this.front, this.badges].flatMap(({ shapes }) => shapes);
  }

  /** The colour and weight of an element, which its findings and the selection change. */
  private strokeOf(plain: string, ...ids: (Id | undefined)[]): Attributes & { stroke: string } {
    const { selected, overlay } = this.look;
    const marks = ids.flatMap((id) => overlay.marks.get(id ?? 0) ?? []).filter(({ tone }) => tone);
    const mark = marks.find(({ dashed }) => !dashed) ?? marks.at(0);
    if (!mark && ids.some((id) => selected?.has(id ?? 0))) return { stroke: this.palette.selection, strokeWidth: 2 };
    return mark?.tone
      ? { stroke: this.palette[mark.tone], strokeWidth: 2, strokeDasharray: mark.dashed ? '7 3' : undefined }
      : { stroke: plain };
  }

  private drawBadges(id: Id, start: Point, direction: number, room?: number): void {
    const { marks, focus } = this.look.overlay;
    drawBadges(this.badges, String(id), placeBadges(marks.get(id)?.badges ?? [], start, direction, room), focus);
  }

  /** A fold must not hide that there are findings in it. */
  private drawFoldBadges(box: RowBox, hidden: readonly RowBox[]): void {
    const { marks, focus } = this.look.overlay;
    const ids = [box, ...hidden].map(({ row }) => row.id).concat(this.geometry.foldedConstraints.get(box) ?? []);
    const badges = ids.flatMap((id) => marks.get(id)?.badges.filter(({ outline }) => !outline) ?? []);
    drawBadges(this.badges, String(box.row.id), placeBadges(badges, { x: box.right + 4, y: box.y + 11 }, 1), focus);
  }

  /** When an event happens. It stands beyond the event's badges. */
  private drawMoment(box: RowBox, times: ReadonlyMap<Id, number>): void {
    const { id } = box.row;
    const seconds = times.get(id);
    if (seconds === undefined) return;
    const [start, direction] = badgeAnchor(box);
    const badges = placeBadges(this.look.overlay.marks.get(id)?.badges ?? [], start, direction);
    const text = momentWriter(times)(seconds);
    const width = measure(text, fonts.detail) + 6;
    const centre = { x: start.x + direction * badges.reduce((sum, one) => sum + one.width + 2, width / 2), y: start.y };
    this.front.rect(`${id}.moment`, boxAround(centre, width, 13), {
      rx: 3,
      fill: this.palette.paper,
      fillOpacity: 0.75,
    });
    this.front.line(`${id}.time`, text, centre, fonts.detail, this.palette.note);
  }

  private drawTimerLine(above: RowBox, end: RowBox, start: RowBox, shows: (...heights: number[]) => boolean): void {
    if (!shows(above.y, end.y)) return;
    const look = { strokeWidth: 1.2, ...this.strokeOf(this.palette.ink, start.row.id) };
    this.lines.path(`${end.row.id}.running`, `M${at({ x: end.farX, y: above.y })}V${end.y}`, look);
  }

  private drawBands(shows: (...heights: number[]) => boolean): void {
    const { rows, bounds, foot } = this.geometry;
    const bands = rows.filter(({ row }) => row.kind === 'note' && row.band);
    bands.forEach(({ row, top }, index) => {
      const bottom = bands[index + 1]?.top ?? foot;
      if (!shows(top, bottom)) return;
      const area = { left: bounds.left + 4, right: bounds.right - 4, top: top + 4, bottom };
      this.back.rect(`${row.id}.band`, area, { rx: 6, fill: this.palette.band });
    });
  }

  private drawLifelines(top: number, bottom: number): void {
    const { back, geometry, palette } = this;
    for (const { lifeline, x, from, to } of geometry.columns) {
      const look = this.strokeOf(palette.line, lifeline.id);
      if (from > geometry.headHeight)
        back.path(`${lifeline.id}.unborn`, `M${x} ${geometry.headHeight}V${from}`, { ...look, strokeDasharray: '1 5' });
      const [start, end] = [Math.max(from, top), Math.min(to, bottom)];
      if (start < end) back.path(`${lifeline.id}.line`, `M${x} ${start}V${end}`, { strokeWidth: 1.2, ...look });
      if (to === geometry.foot)
        back.path(`${lifeline.id}.foot`, `M${x - 12} ${to - 1.5}h24`, {
          ...look,
          strokeWidth: 3,
          strokeLinecap: 'round',
        });
    }
  }

  /** `on` is the fill of the row's own shape. A text without one hides the lines behind it. */
  private drawText(box: RowBox, plain: string, { on, mark }: { on?: string; mark?: string } = {}): void {
    const { front, palette } = this;
    const { row, text, textX, textY } = box;
    if (!text) return;
    const [behind, isEven] = on ? [on, true] : backdropOf(this.geometry, box, palette);
    // Across the edge of a box, no one colour would pass unseen.
    if (!on && isEven && text.width > 0)
      front.rect(`${row.id}.backing`, textBoxOf(box) as Box, { rx: 3, fill: behind });
    const fill = mark ?? inkFor(appearanceOf(box)?.text, palette, plain, behind);
    const isProse = row.kind === 'note' && !isRule(row);
    const anchor = isBoundary(row) || isTimerEvent(row) || isProse || box.other?.x === box.x ? 'start' : 'middle';
    front.block(
      `${row.id}.text`,
      text,
      { x: textX, y: textY },
      { fill, on: behind, isMarked: mark !== undefined },
      anchor,
    );
  }

  private drawRow(box: RowBox): void {
    const { row, x, y, other } = box;
    const { palette } = this;
    const key = String(row.id);
    if (isBoundary(row)) this.drawBoundary(box, row);
    else if (isBoxed(row)) this.drawBoxed(box);
    else if (row.kind === 'coregion' && other) {
      const look = { fill: palette.head, strokeWidth: 1.3, ...this.strokeOf(palette.headEdge, row.id, other.row.id) };
      this.back.rect(
        key,
        { left: x - 7, right: x + 7, top: y, bottom: other.y },
        { rx: 4, ...look, strokeDasharray: '4 3' },
      );
    } else if (row.kind === 'stop') {
      this.front.path(key, cross(box, 8), {
        strokeWidth: 2,
        ...this.strokeOf(palette.ink, row.id),
      });
    } else if (box.text) this.drawArrow(box);
  }

  private drawArrow(box: RowBox): void {
    const { row, other, farX, y } = box;
    const key = String(row.id);
    const { palette, geometry } = this;
    const line = drawnArrow(box);
    const colour = appearanceOf(box)?.line;
    const plain = colour ? inkFor(colour, palette, palette.ink, backdropOf(geometry, box, palette)[0]) : palette.ink;
    const look = this.strokeOf(plain, other?.row.id, row.id);
    const { stroke } = look;
    const mark = look.strokeWidth ? stroke : undefined;
    // Among an author's colours, one more would not stand out.
    if (mark && mark !== palette.selection && hasColouredArrows(geometry.rows))
      this.lines.path(`${key}.glow`, polyline(line), {
        stroke,
        strokeWidth: 9,
        strokeOpacity: 0.25,
        strokeLinecap: 'round',
      });
    if (row.kind === 'start-timer' || row.kind === 'stop-timer')
      this.lines.path(key, polyline(line), { strokeWidth: 1.4, ...look });
    else {
      const arrow = isMessageEvent(row) ? row.arrow : undefined;
      this.lines.arrow(
        key,
        line,
        stroke,
        row.kind === 'create' || arrow?.dashed ? { ...look, strokeDasharray: '4 4' } : look,
        arrow,
      );
    }
    // A timeout that is joined to its start has no hourglass of its own.
    if (isTimerEvent(row) && !(row.kind === 'timeout' && joinedEnds(geometry.timers).has(box))) {
      const d = row.kind === 'stop-timer' ? cross({ x: farX, y }, 5) : `M${farX - 5} ${y - 7}h10l-10 14h10Z`;
      this.front.path(`${key}.glass`, d, {
        stroke,
        strokeWidth: 1.3,
        strokeLinejoin: 'round',
        fill: this.palette.paper,
      });
    }
    if (isMessageEvent(row) && row.outside) this.drawOutside(box, row.outside, stroke);
    this.drawText(box, palette.ink, { mark });
  }

  private drawOutside({ row, x, y, farX }: RowBox, outside: Outside, stroke: string): void {
    const { front, palette } = this;
    const key = `${row.id}.outside`;
    const direction = Math.sign(farX - x);
    if (outside.kind === 'env' || outside.kind === 'gate')
      front.path(key, `M${at({ x: farX, y: y - 8 })}v16`, { stroke, strokeWidth: 2 });
    // A cross says already what the dot would.
    else if (!(outside.kind === 'lost' && isMessageEvent(row) && row.arrow?.head === 'cross')) {
      const look = {
        stroke,
        strokeWidth: 1.4,
        fill: outside.kind === 'lost' && !outside.boundFor ? stroke : palette.paper,
        strokeDasharray: outside.kind === 'unmatched' ? '2 2' : undefined,
      };
      front.circle(key, { x: farX + direction * 4, y }, 4, look);
    }
    // An extension line may pass behind it.
    if (this.geometry.dimensions.length > 0) {
      const width = measure(outsideText(outside), fonts.detail) + 4;
      const backing = boxAround({ x: farX + direction * (10 + width / 2), y }, width, 12);
      front.rect(`${key}.backing`, backing, { fill: palette.paper });
    }
    front.line(
      `${key}.text`,
      outsideText(outside),
      { x: farX + direction * 12, y },
      fonts.detail,
      palette.muted,
      direction > 0 ? 'start' : 'end',
    );
  }

  private drawBoxed(box: RowBox): void {
    const { front, palette, geometry } = this;
    const { row } = box;
    const key = String(row.id);
    const outline = outlineOf(box);
    const appearance = appearanceOf(box);
    const isSticky = row.kind === 'note' && row.style !== 'box' && row.style !== 'unread';
    const edge = inkFor(
      appearance?.line,
      palette,
      row.kind === 'note' && !appearance?.fill ? palette.stickyEdge : palette.muted,
    );
    const look = {
      fill: fillFor(appearance?.fill, palette, isSticky ? palette.sticky : palette.box),
      strokeWidth: 1.2,
      ...this.strokeOf(edge, row.id),
    };
    if (row.kind === 'note' && row.band) return this.drawText(box, palette.muted);
    if (isRule(row)) return this.drawRule(box, row.kind === 'note' && row.style === 'delay');
    if (row.kind === 'note' && row.style === 'unread')
      front.rect(key, outline, { rx: 2, ...look, strokeDasharray: '3 3' });
    else if (isSticky) front.sticky(key, outline, look.stroke, look.fill);
    else if (row.kind === 'condition') front.path(key, hexagon(outline), look);
    else front.rect(key, outline, { rx: row.kind === 'reference' ? 10 : 2, ...look });
    if (row.kind === 'reference')
      front.line(`${key}.ref`, 'ref', { x: outline.left + 10, y: box.y }, fonts.tab, palette.muted, 'start');
    // A box that spans a lifeline which takes no part shows those that do.
    const spanned = 'lifelines' in row ? geometry.columns.filter(({ x }) => outline.left < x && x < outline.right) : [];
    if ('lifelines' in row && spanned.length > row.lifelines.length) {
      for (const { x, lifeline } of spanned.filter((column) => row.lifelines.includes(column.lifeline.id))) {
        front.circle(`${key}.${lifeline.id}`, { x, y: outline.top }, 3.5, { fill: look.stroke });
      }
    }
    this.drawText(box, palette.ink, { on: look.fill });
  }

  private drawRule(box: RowBox, isDelay: boolean): void {
    const { row, left, right, y } = box;
    const look = this.strokeOf(inkFor(appearanceOf(box)?.line, this.palette, this.palette.muted), row.id);
    const stroke = (offset: number): string => `M${at({ x: left, y: y + offset })}h${Math.round(right - left)}`;
    this.lines.path(String(row.id), isDelay ? stroke(0) : stroke(-1.5) + stroke(1.5), {
      ...look,
      strokeDasharray: isDelay ? '1 5' : undefined,
    });
    if (!box.text?.width) return;
    const on = fillFor(appearanceOf(box)?.fill, this.palette, isDelay ? this.palette.paper : this.palette.box);
    const plate = boxAround(box, box.text.width + 20, box.text.height + 8);
    this.front.rect(`${row.id}.plate`, plate, { rx: 4, fill: on, ...(!isDelay && look) });
    this.drawText(box, this.palette.ink, { on });
  }

  private drawBoundary(box: RowBox, { id, kind, fragment }: Boundary): void {
    const { lines, front, palette } = this;
    const { left, right, y, bottom } = box;
    const plain = inkFor(fragment.appearance?.line, palette, palette.muted);
    const look = { strokeWidth: 1.1, ...this.strokeOf(plain, id) };
    if (kind === 'operand')
      lines.path(
        String(id),
        polyline([
          { x: left, y },
          { x: right, y },
        ]),
        { ...look, strokeDasharray: '6 4' },
      );
    else if (kind === 'begin' && isTint(fragment) && !box.hides) {
      if (look.stroke !== plain)
        lines.rect(String(id), { left, right, top: y, bottom }, { rx: 4, fill: 'none', ...look });
    } else if (kind === 'begin') {
      const text = tabLabel(fragment);
      const width = tabWidth(text);
      lines.rect(
        String(id),
        { left, right, top: y, bottom },
        { rx: 4, fill: box.hides ? palette.paper : 'none', ...look },
      );
      const tab = `M${at({ x: left, y: y + 4 })}q0 -4 4 -4h${Math.round(width) - 4}v${sizes.tabHeight - 7}l-7 7h${7 - Math.round(width)}Z`;
      front.path(`${id}.tab`, tab, { fill: fillFor(fragment.appearance?.tab, palette, palette.box), ...look });
      front.line(`${id}.operator`, text, { x: left + 9, y: y + sizes.tabHeight / 2 }, fonts.tab, palette.ink, 'start');
    }
    this.drawText(box, palette.ink);
  }

  private drawOrdering(id: Id, line: Point[]): void {
    const look = { strokeWidth: 1.5, ...this.strokeOf(this.palette.muted, id) };
    const [from, middle, to] = line;
    this.lines.path(String(id), polyline(line, 20), { ...look, strokeDasharray: '1.5 3.5', strokeLinecap: 'round' });
    this.front.path(`${id}.head`, arrowhead({ x: middle.x + from.x - to.x, y: middle.y + from.y - to.y }, middle, 10), {
      fill: look.stroke,
    });
    this.drawBadges(id, { x: middle.x + 8, y: middle.y }, 1, 0);
  }
}

export const bodyShapes = (geometry: ChartGeometry, look: Look): Shape[] => new ChartPainter(geometry, look).paint();

/** The time of an event at a chart's side may lie this far outside it. */
const momentRoom = 24;

export function chartBounds(geometry: ChartGeometry, look: Look): Scene['bounds'] {
  const bounds = grown(geometry.bounds, 2);
  const room = look.overlay.times ? momentRoom : 0;
  return { ...bounds, left: bounds.left - room, right: bounds.right + 2 * room };
}

export const chartScene = (geometry: ChartGeometry, look: Look): Scene => ({
  shapes: bodyShapes(geometry, look).concat(headShapes(geometry, look)),
  bounds: chartBounds(geometry, look),
});
