import { longestRising } from '../../basics/collections';
import type { Id } from '../../model/ids';

export type Key = Id | string;

/** Matches a line with its statement, and with itself before an edit. */
export const keyOf = ({ id, part }: { id: Id; part: string }): Key => (part ? id + part : id);

/**
 * Which lines can stay where they are, given the index that each had before, or -1. As many as possible do, and no line
 * stays that has passed a fixed one.
 */
export function unmoved(origins: readonly number[], isFixed: (index: number) => boolean = () => false): boolean[] {
  const mayStay = origins.map((origin) => origin >= 0);
  let [floor, ceiling] = [-1, Infinity];
  origins.forEach((origin, index) => {
    if (origin >= 0 && isFixed(index)) floor = origin;
    else if (origin < floor) mayStay[index] = false;
  });
  for (let index = origins.length - 1; index >= 0; index--) {
    if (origins[index] >= 0 && isFixed(index)) ceiling = origins[index];
    else if (origins[index] > ceiling) mayStay[index] = false;
  }
  const rising = longestRising(origins.filter((_, index) => mayStay[index]));
  let count = 0;
  return mayStay.map((may) => may && rising.has(count++));
}
