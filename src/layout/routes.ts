import type { Point } from '../model/document';
import { type Box, boxBetween, centreOf, grown, overlaps } from './box';

function crossings(points: readonly Point[], obstacles: readonly Box[]): number {
  const segments = points.slice(1).map((to, index) => boxBetween(points[index], to));
  return obstacles.filter((box) => segments.some((segment) => overlaps(segment, box))).length;
}

/** Whether a box has corners on both sides of the line through two points. */
function meets(from: Point, to: Point, box: Box): boolean {
  const side = (x: number, y: number): number => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  const sides = [box.left, box.right].flatMap((x) => [side(x, box.top), side(x, box.bottom)]);
  return Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
}

function isClear(from: Point, to: Point, nodes: readonly Box[], ends: readonly Box[]): boolean {
  const bounds = boxBetween(from, to);
  return !nodes.some((box) => overlaps(box, bounds) && !ends.includes(box) && meets(from, to, grown(box, 6)));
}

/** A straight line between the facing sides of two nodes, where the target is below or beside the source. */
function straight(source: Box, target: Box): [Point, Point] | undefined {
  const [from, to] = [centreOf(source), centreOf(target)];
  if (target.top > source.bottom + 12)
    return [
      { x: from.x, y: source.bottom },
      { x: to.x, y: target.top },
    ];
  if (target.bottom < source.top) return undefined;
  // The two directions between neighbours keep apart.
  const offset = Math.min(10, (source.bottom - source.top) / 8, (target.bottom - target.top) / 8);
  if (target.left > source.right + 20)
    return [
      { x: source.right, y: from.y - offset },
      { x: target.left, y: to.y - offset },
    ];
  if (target.right < source.left - 20)
    return [
      { x: source.left, y: from.y + offset },
      { x: target.right, y: to.y + offset },
    ];
  return undefined;
}

/**
 * The line of an edge: the one laid out before if nothing has moved onto it, a straight one if that is clear,
 * else the best way round through a vertical lane. `index` keeps the lanes of one node's edges apart.
 */
export function route(
  source: Box,
  target: Box,
  nodes: readonly Box[],
  index: number,
  labelWidth: number,
  laid?: { points: readonly Point[]; obstacles: readonly Box[] },
): readonly Point[] {
  if (laid && crossings(laid.points, laid.obstacles) === 0) return laid.points;
  const [from, to] = [centreOf(source), centreOf(target)];
  const direct = straight(source, target);
  if (direct && isClear(...direct, nodes, [source, target])) return direct;

  const spacing = 20 + 7 * (index % 3);
  const [below, above] = [source.bottom + spacing, target.top - spacing];
  const near = nodes.filter((box) => box.bottom >= Math.min(below, above) && box.top <= Math.max(below, above));
  const detour = (x: number): number => Math.abs(x - from.x) + Math.abs(x - to.x);
  const aside = spacing + labelWidth / 2;
  const lanes = near
    .flatMap((box) => [box.right + aside, box.left - aside])
    .sort((one, other) => detour(one) - detour(other));
  const ways = [...lanes.slice(0, 12), ...lanes.slice(-1), from.x].map((x) => {
    const middle = [
      { x: from.x, y: below },
      { x, y: below },
      { x, y: above },
      { x: to.x, y: above },
    ];
    return { middle, cost: 2000 * crossings(middle, near) + detour(x) };
  });
  const { middle } = ways.reduce((best, way) => (way.cost < best.cost ? way : best));
  return [{ x: from.x, y: source.bottom }, ...middle, { x: to.x, y: target.top }];
}
