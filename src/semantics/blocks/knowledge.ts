import { bit, has } from '../../basics/bits';
import { cached, groupBy } from '../../basics/collections';
import type { Block, Step } from './block';
import type { Order } from './order';

/** What the columns of a block share: each lifeline's events and coregion marks, and each event's position on it. */
const lifelinesIn = cached(({ steps, eventsByLifeline, hasCoregions }: Block) => {
  const positions = new Int32Array(steps.length);
  for (const events of eventsByLifeline.values())
    for (let position = 0; position < events.length; position++) positions[events[position].index] = position;
  return { stepsByLifeline: hasCoregions ? groupBy(steps, ({ lifeline }) => lifeline) : eventsByLifeline, positions };
});

/**
 * What each step of a block knows of one lifeline: one column of the vector clocks. A step knows a
 * prefix of the lifeline's events, and some members of the coregion that follows that prefix. Steps are visited
 * causes first, and each knows the most that any of its predecessors does.
 *
 *     A sends x to B, then y to C  the column of A
 *     B takes x                    prefix 1: it knows of x alone
 *     C takes y                    prefix 2: it knows of both
 */
export class Knowledge {
  private readonly prefixes: Int32Array;
  private readonly partial = new Map<number, bigint>();
  /** By step index, how many of its lifeline's events stand above each event. */
  private readonly positions: Int32Array;

  constructor(order: Order, lifeline: number) {
    const { steps } = order.block;
    const prefixes = (this.prefixes = new Int32Array(steps.length));
    const { stepsByLifeline, positions } = lifelinesIn(order.block);
    this.positions = positions;
    const { partial } = this;
    let count = 0;
    for (const { index, kind, coregion } of stepsByLifeline.get(lifeline) ?? []) {
      if (kind !== 'mark') count++;
      const unordered = kind !== 'mark' && coregion >= 0;
      prefixes[index] = unordered ? prefixes[coregion] : count;
      if (unordered) partial.set(index, bit(positions[index] - prefixes[index]));
    }
    this.spread(order);
  }

  private spread({ sorted, predecessors: { starts, items } }: Order): void {
    const { prefixes, partial } = this;
    for (let done = 0; done < sorted.length; done++) {
      const index = sorted[done];
      for (let at = starts[index]; at < starts[index + 1]; at++) {
        const earlier = items[at];
        if (prefixes[earlier] < prefixes[index]) continue;
        if (partial.size > 0) this.learnMembers(index, earlier);
        prefixes[index] = prefixes[earlier];
      }
    }
  }

  private learnMembers(index: number, earlier: number): void {
    const { partial, prefixes } = this;
    const own = prefixes[earlier] > prefixes[index] ? 0n : (partial.get(index) ?? 0n);
    const members = own | (partial.get(earlier) ?? 0n);
    if (members === 0n) partial.delete(index);
    else partial.set(index, members);
  }

  /** How many of the lifeline's first events all precede the step, or are it. */
  prefix(step: Step): number {
    return this.prefixes[step.index];
  }

  /** Whether the step knows some members of a coregion but has not passed its end. */
  isPartial(step: Step): boolean {
    return this.partial.has(step.index);
  }

  position(event: Step): number {
    return this.positions[event.index];
  }

  /** Whether `event`, on this lifeline, is `step` or precedes it. */
  knows(step: Step, event: Step): boolean {
    const beyond = this.positions[event.index] - this.prefixes[step.index];
    return beyond < 0 || has(this.partial.get(step.index) ?? 0n, beyond);
  }
}
