import { getOrAdd } from '../basics/collections';
import { Interner } from '../basics/interner';
import type { Queue } from '../model/channels';
import type { Delivery } from '../semantics/blocks/delivery';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import type { Letter } from './alphabet';

/**
 * Numbers the inboxes that occur, so that one integer of a state holds all that waits for a machine. An inbox lists
 * its messages as the symbols that would take them, grouped by sender. Number 0 is the empty one.
 */
export class Inboxes {
  private readonly interner = new Interner<readonly number[]>();
  private readonly additions: Map<number, number>[] = [];
  private readonly removals: Map<number, number>[] = [];

  constructor(
    private readonly letters: readonly Letter[],
    private readonly budget: Budget,
  ) {
    this.interner.numberOf('', () => []);
  }

  messages(inbox: number): readonly number[] {
    return this.interner.values[inbox];
  }

  /** Whether a message cannot be taken while `ahead` waits before it. */
  blocks(ahead: number, message: number): boolean {
    return this.letters[ahead].peer === this.letters[message].peer && this.queueOf(message).blocks(ahead, message);
  }

  with(inbox: number, message: number): number {
    return getOrAdd((this.additions[inbox] ??= new Map<number, number>()), message, () => {
      const compare = (one: number, other: number): number =>
        this.letters[one].peer - this.letters[other].peer || this.queueOf(one).compare(one, other);
      return this.numberOf([...this.messages(inbox), message].sort(compare));
    });
  }

  without(inbox: number, message: number): number {
    return getOrAdd((this.removals[inbox] ??= new Map<number, number>()), message, () => {
      const messages = this.messages(inbox);
      return this.numberOf(messages.toSpliced(messages.indexOf(message), 1));
    });
  }

  private queueOf(message: number): Queue {
    return (this.letters[message].delivery as Delivery).queue;
  }

  private numberOf(messages: readonly number[]): number {
    this.budget.spend(messages.length * costs.comparison);
    return this.interner.numberOf(messages.join(), () => messages);
  }
}
