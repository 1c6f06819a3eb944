import { matchesEvent, patternsIn, type EventPattern, type RuleTerms } from '../model/event-rules';
import type { Network } from './network';

/** The parts that an event can play in a rule, as bits in the order of its patterns. */
export const parts = { first: 1, second: 2, without: 4 } as const;

/** The automata take a creation for a message, while rules call it an action of the creator. */
export function matchesSymbol(network: Network, pattern: EventPattern, symbol: number): boolean {
  const { names } = network.flow.lifelineTable;
  const letter = network.letter(symbol);
  const isCreation = letter.kind === 'send' && letter.peer >= 0 && letter.label === 'create';
  const events = isCreation ? [letter, { kind: 'action', label: `create ${names[letter.peer]}` }] : [letter];
  return events.some((event) => matchesEvent(pattern, names[letter.lifeline], event));
}

/**
 * Reads the events of an execution in order, and keeps what a rule must know of them in one integer, from 0.
 *
 *     A at most N              how often A has happened
 *     A before B               1 once A has happened
 *     never A then B without C 1 from an A to the next C
 *     A leads to B             1 from an A to the next B
 */
export class RuleMonitor {
  static readonly broken = -1;
  private readonly partsBySymbol: number[] = [];

  constructor(
    private readonly network: Network,
    readonly rule: RuleTerms,
  ) {}

  partsOf(symbol: number): number {
    return (this.partsBySymbol[symbol] ??= patternsIn(this.rule).reduce(
      (all, pattern, index) => (matchesSymbol(this.network, pattern, symbol) ? all | (1 << index) : all),
      0,
    ));
  }

  step(state: number, symbol: number): number {
    const { rule } = this;
    const played = this.partsOf(symbol);
    if (played === 0 || state === RuleMonitor.broken) return state;
    const [isFirst, isSecond] = [(played & parts.first) > 0, (played & parts.second) > 0];
    switch (rule.form) {
      case 'at-most':
        return state < rule.count ? state + 1 : RuleMonitor.broken;
      case 'before':
        return state === 0 && isSecond ? RuleMonitor.broken : 1;
      case 'leads-to':
        return isFirst ? 1 : 0;
      case 'never':
        if (rule.second ? state === 1 && isSecond : isFirst) return RuleMonitor.broken;
        return isFirst ? 1 : 0;
    }
  }

  after(symbols: readonly number[], start = 0): number {
    let state = start;
    for (const symbol of symbols) state = this.step(state, symbol);
    return state;
  }

  /** Whether nothing can break the rule any more. */
  isSafe(state: number): boolean {
    return this.rule.form === 'before' && state === 1;
  }

  /** Whether the rule is broken unless its second event comes. */
  isWaiting(state: number): boolean {
    return this.rule.form === 'leads-to' && state === 1;
  }
}
