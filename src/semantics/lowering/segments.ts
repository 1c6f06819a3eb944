import { addTo } from '../../basics/collections';
import {
  type Chart,
  type Fragment,
  isMessageEvent,
  type Item,
  type Leaf,
  lifelinesOf,
  type Reference,
} from '../../model/document';
import type { Id } from '../../model/ids';
import { flatten, rowIndexes } from '../../model/rows';
import { GaveUp } from '../budget';

export type Compound = Fragment | Reference;

export const isCompound = (item: Item): item is Compound => item.kind === 'fragment' || item.kind === 'reference';

/** Whether something above it must not come sooner than it: the receive of its message, or the start of its coregion. */
function leadsUpwards(chart: Chart, item: Item): boolean {
  if (item.kind !== 'send' || item.partner === undefined) return item.kind === 'coregion-end';
  const rows = rowIndexes(chart);
  return (rows.get(item.partner) ?? 0) < (rows.get(item.id) ?? 0);
}

function cutAtCompounds(siblings: readonly Item[]): (readonly Leaf[] | Compound)[] {
  const parts: (Leaf[] | Compound)[] = [];
  for (const item of siblings) {
    const last = parts.at(-1);
    if (isCompound(item)) parts.push(item);
    else if (Array.isArray(last)) last.push(item);
    else parts.push([item]);
  }
  return parts;
}

/**
 * Cuts siblings into runs of leaves and the compounds between them. Rows are only presentation, so an
 * item moves down where that keeps a send ahead of its receive, or a coregion in one run.
 */
export function segments(
  chart: Chart,
  siblings: readonly Item[],
  lifelinesIn: (compound: Compound) => readonly Id[],
): (readonly Leaf[] | Compound)[] {
  const compounds = siblings.filter(isCompound);
  if (compounds.length === 0) return siblings.length > 0 ? [siblings as readonly Leaf[]] : [];
  if (chart.orderings.length === 0 && !siblings.some((item) => leadsUpwards(chart, item)))
    return cutAtCompounds(siblings);

  // Runs have even ranks and compounds odd ones.
  const ranks = new Map<Item, number>();
  const later = new Map<Item, Item[]>();
  const holders = new Map<Id | undefined, Item>();
  const operands = new Map<Id, number>();
  const last = new Map<Id, Item>();
  const coregions = new Map<Id, Item>();
  let passed = 0;
  for (const item of siblings) {
    ranks.set(item, isCompound(item) ? 2 * passed++ + 1 : 2 * passed);
    holders.set(item.id, item);
    if (item.kind === 'fragment' && chart.orderings.length > 0) {
      item.operands.forEach(({ items }, index) => {
        for (const { id } of flatten(items)) {
          holders.set(id, item);
          operands.set(id, index);
        }
      });
    }
    for (const lifeline of isCompound(item) ? lifelinesIn(item) : lifelinesOf(item)) {
      const previous = last.get(lifeline);
      if (previous) addTo(later, previous, item);
      last.set(lifeline, item);
    }
    if (item.kind === 'coregion') coregions.set(item.lifeline, item);
    if (item.kind === 'coregion-end') addTo(later, item, coregions.get(item.lifeline) as Item);
  }
  for (const item of siblings) {
    if (isMessageEvent(item) && item.kind === 'send' && item.partner !== undefined)
      addTo(later, item, holders.get(item.partner) as Item);
  }
  for (const ordering of chart.orderings) {
    const [from, to] = [holders.get(ordering.from), holders.get(ordering.to)];
    if (from && to && from !== to) addTo(later, from, to);
    else if (from && from === to && operands.get(ordering.from) !== operands.get(ordering.to)) {
      throw new GaveUp(`a general ordering in ${chart.name} joins two operands of one fragment`);
    }
  }

  const unsettled = new Set(siblings);
  for (const item of unsettled) {
    unsettled.delete(item);
    const rank = ranks.get(item) ?? 0;
    if (rank > 4 * compounds.length + 1) {
      throw new GaveUp(
        `a message, ordering or coregion in ${chart.name} must come both before and after one fragment or reference`,
      );
    }
    for (const next of later.get(item) ?? []) {
      const least = rank + (isCompound(item) && isCompound(next) ? 2 : Number(isCompound(item) || isCompound(next)));
      if ((ranks.get(next) ?? 0) >= least) continue;
      ranks.set(next, least);
      unsettled.add(next);
    }
  }

  const byRank: Item[][] = [];
  for (const item of siblings) (byRank[ranks.get(item) ?? 0] ??= []).push(item);
  return byRank.flatMap((items, rank): (readonly Leaf[] | Compound)[] =>
    rank % 2 === 0 ? [items as Leaf[]] : (items as Compound[]),
  );
}
