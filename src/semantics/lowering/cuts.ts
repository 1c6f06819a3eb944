import { addTo, reachable } from '../../basics/collections';
import { components } from '../../basics/components';
import { isMessageEvent, lifelinesOf, type Chart, type Item } from '../../model/document';
import type { Id } from '../../model/ids';

/**
 * Which siblings cannot do without which, if a chart is to be cut with no message in flight: an item needs those
 * before it on its lifelines, the other end of its message, and the rest of its coregion.
 */
export class Cuts {
  private readonly needs = new Map<Item, Item[]>();
  private readonly rows: ReadonlyMap<Item, number>;

  constructor(
    chart: Chart,
    private readonly siblings: readonly Item[],
  ) {
    this.rows = new Map(siblings.map((item, row) => [item, row]));
    const byId = new Map<Id | undefined, Item>(siblings.map((item) => [item.id, item]));
    const [last, coregions] = [new Map<Id, Item>(), new Map<Id, Item>()];
    const need = (item: Item | undefined, other: Item | undefined): void =>
      item && other && addTo(this.needs, item, other);
    for (const item of siblings) {
      for (const lifeline of lifelinesOf(item)) {
        need(item, last.get(lifeline));
        last.set(lifeline, item);
      }
      if (isMessageEvent(item)) need(item, byId.get(item.partner));
      else if (item.kind === 'coregion') coregions.set(item.lifeline, item);
      else if (item.kind === 'coregion-end') need(coregions.get(item.lifeline), item);
      else if (item.kind === 'create') {
        const created = chart.lifelines.find(({ name }) => name === item.created);
        if (created && !last.has(created.id)) last.set(created.id, item);
      }
    }
    for (const { from, to } of chart.orderings) need(byId.get(to), byId.get(from));
  }

  private readonly needsOf = (item: Item): readonly Item[] => this.needs.get(item) ?? [];

  private split(isEarly: (item: Item) => boolean): [early: Item[], late: Item[]] {
    return [this.siblings.filter(isEarly), this.siblings.filter((item) => !isEarly(item))];
  }

  /** The earliest cut that has an item before it. */
  after(item: Item): [early: Item[], late: Item[]] {
    const past = reachable([item], this.needsOf);
    return this.split((other) => past.has(other));
  }

  /** The latest cut that has some items after it. */
  before(items: readonly Item[]): [early: Item[], late: Item[]] {
    const dependants = new Map<Item, Item[]>();
    for (const [item, needed] of this.needs) for (const other of needed) addTo(dependants, other, item);
    const future = reachable(items, (item) => dependants.get(item) ?? []);
    return this.split((other) => !future.has(other));
  }

  /** The pieces that no cut divides, in an order in which they can run. */
  atoms(): Item[][] {
    const rowOf = (item: Item): number => this.rows.get(item) ?? 0;
    return components(this.siblings, this.needsOf).map((atom) => atom.sort((one, other) => rowOf(one) - rowOf(other)));
  }
}
