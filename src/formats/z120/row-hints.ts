import { longestRising } from '../../basics/collections';
import type { Chart, Item } from '../../model/document';
import { itemsByLifeline, interleaveLifelines } from '../../model/interleave';
import { flatten, mapSiblings, rowsOf } from '../../model/rows';
import type { Scanner } from './scanner';

/**
 * Text written lifeline by lifeline has no order of rows. Where the user's differs from the one that
 * `interleaveLifelines` finds, a hint lists the rows to move: `rows of 12: 4>9 5>10`.
 */
export interface RowHint {
  readonly count: number;
  readonly moves: ReadonlyMap<number, number>;
}

export function rowHintText(chart: Chart): string | undefined {
  const merged = flatten(
    mapSiblings(chart.items, (items) => interleaveLifelines(items, itemsByLifeline(items), chart.lifelines)),
  );
  const wanted = new Map(rowsOf(chart).map(({ id }, index) => [id, index]));
  const targets = merged.map(({ id }) => wanted.get(id) ?? 0);
  const staying = longestRising(targets);
  const moves = targets.flatMap((to, from) => (staying.has(from) ? [] : [`${from}>${to}`]));
  return moves.length > 0 ? `rows of ${targets.length}: ${moves.join(' ')}` : undefined;
}

export function readRowHint(words: Scanner): RowHint {
  words.expect('of');
  const count = Number(words.name('the number of rows'));
  words.expect(':');
  const moves = new Map<number, number>();
  while (!words.atEnd) {
    const [from, to] = words.names('a row', '>').map(Number);
    moves.set(from, to);
  }
  return { count, moves };
}

/** A hint that the text has outgrown, or that would change any lifeline's order, is ignored. */
export function applyRowHint(items: readonly Item[], { count, moves }: RowHint): readonly Item[] {
  const rows = flatten(items);
  if (rows.length !== count) return items;
  const taken = new Set(moves.values());
  let free = -1;
  const ranks = new Map(
    rows.map(({ id }, index) => {
      if (!moves.has(index)) while (taken.has(++free));
      return [id, moves.get(index) ?? free];
    }),
  );
  return mapSiblings(items, (siblings) => {
    const sorted = siblings.toSorted((one, other) => (ranks.get(one.id) ?? 0) - (ranks.get(other.id) ?? 0));
    const lanes = itemsByLifeline(sorted);
    const kept = [...itemsByLifeline(siblings)].every(([id, lane]) =>
      lane.every((item, at) => lanes.get(id)?.[at] === item),
    );
    return kept ? sorted : siblings;
  });
}
