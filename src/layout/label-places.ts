import { isMessageEvent } from '../model/document';
import type { RowBox } from './chart-boxes';

/** With more messages than this in flight, a label keeps clear of the latest. */
const mostAvoided = 24;
const clearance = 7;

type Interval = readonly [left: number, right: number];

/** The stretch of width that an arrow takes up between two heights. */
function crossing(one: RowBox, top: number, bottom: number, selfLoop: number): Interval {
  const other = one.other as RowBox;
  if (one.x === other.x) return [one.x + selfLoop, one.x + selfLoop];
  const [from, to] = [top, bottom].map(
    (y) => one.x + (other.x - one.x) * Math.max(0, Math.min(1, (y - one.y) / (other.y - one.y))),
  );
  return from < to ? [from, to] : [to, from];
}

/** Slides a label along its row to the nearest free place: over its arrow, or else just beyond an end. */
function slide(box: RowBox, half: number, taken: readonly Interval[]): void {
  const isFree = (x: number): boolean => taken.every(([left, right]) => x + half <= left || right <= x - half);
  if (isFree(box.textX)) return;
  const { x, other, left, right, textX } = box;
  const reach = half + 0.5;
  const isLevel = !other || other.y === box.y;
  const over = taken
    .flatMap(([from, to]) => [from - reach, to + reach])
    .filter((centre) => isLevel && left <= centre - half && centre + half <= right)
    .sort((one, next) => Math.abs(one - textX) - Math.abs(next - textX));
  const beyond = [left - half - 4, right + half + 4];
  if (x !== left) beyond.reverse();
  const free = [...over, ...beyond.slice(0, isLevel ? 2 : 1)].find(isFree);
  if (free === undefined) return;
  [box.textX, box.left, box.right] = [free, Math.min(left, free - half), Math.max(right, free + half)];
}

/** Moves messages' labels off the slanted arrows that pass through their rows. */
export function clearLabels(rows: readonly RowBox[], selfLoop: number): void {
  /** The upper ends of the arrows that pass this height. */
  let passing: RowBox[] = [];
  for (const box of rows) {
    const { row, text, textY, other } = box;
    if (box.fold || !isMessageEvent(row)) continue;
    if (passing.length > 0) passing = passing.filter((upper) => upper !== other);
    if (text && passing.length > 0) {
      const taken = passing.map((upper) => crossing(upper, textY, textY + text.height, selfLoop));
      slide(box, text.width / 2 + clearance, taken);
    }
    if (other && other.y > box.y) passing = [...passing.slice(1 - mostAvoided), box];
  }
}
