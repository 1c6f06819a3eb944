import { addTo } from '../../basics/collections';
import type { Item, MessageEvent } from '../../model/document';

/** Puts the arcs of one operand, or of the chart itself, in order. */
export class Rows {
  private row = 0;
  /** The receives that `arcskip` has put off, by the row that they come before. */
  private readonly arrivals = new Map<number, MessageEvent[]>();
  /** The receives of this row, by their sender and receiver. */
  private readonly level = new Map<string, MessageEvent>();

  constructor(private readonly items: Item[]) {}

  /** Arcs that share a row follow each other, except that two in opposite directions cross. */
  add(ends: readonly MessageEvent[], skip: number): void {
    const { items, level } = this;
    const [send, receive] = [ends[0], ends.at(1)];
    items.push(send);
    if (!receive) return;
    const back = `${receive.lifeline}>${send.lifeline}`;
    const opposite = send.lifeline === receive.lifeline ? undefined : level.get(back);
    if (opposite) items.push(...items.splice(items.lastIndexOf(opposite), 1));
    level.delete(back);
    if (skip > 0) return addTo(this.arrivals, this.row + skip, receive);
    items.push(receive);
    level.set(`${send.lifeline}>${receive.lifeline}`, receive);
  }

  endRow(): void {
    this.level.clear();
    for (const receive of this.arrivals.get(++this.row) ?? []) this.items.push(receive);
    this.arrivals.delete(this.row);
  }

  /** What is still on its way arrives, since a message cannot leave its operand. */
  finish(): void {
    for (const [, late] of [...this.arrivals].sort(([one], [other]) => one - other))
      for (const receive of late) this.items.push(receive);
    this.arrivals.clear();
  }
}
