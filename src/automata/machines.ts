import { bit } from '../basics/bits';
import { distinct, getOrAdd, groupBy } from '../basics/collections';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import type { Unit } from '../semantics/lowering/unit';
import type { Alphabet, Source, Spelling } from './alphabet';
import { Interner, minimise, type Dfa } from './dfa';
import { keyOf, placesIn, Residuals, roundsOpen, type Entered, type Move, type Residual } from './residuals';

/** Sets of residuals, numbered: the states of a subset construction. */
export class Subsets {
  private readonly interner = new Interner<readonly Residual[]>();
  readonly sets = this.interner.values;

  constructor(private readonly budget: Budget) {}

  numberOf(residuals: readonly Residual[]): number {
    const byKey = new Map(residuals.map((residual) => [keyOf(residual), residual]));
    return this.interner.numberOf([...byKey.keys()].sort().join(';'), () => {
      this.budget.spend(residuals.reduce((size, { length }) => size + costs.state + length * costs.step, 0));
      return [...byKey.values()];
    });
  }
}

/** A lifeline's minimal automaton, with the way back to the events that it came from. */
export interface Machine extends Dfa {
  readonly lifeline: number;
  /** For each event of a history, the events of the specification that the lifeline can take it for at that time. */
  beliefs(history: readonly number[]): (readonly Source[])[];
  /** By state and symbol, all the events behind a transition. */
  sources(): Map<number, Set<Source>>[];
}

export function deriveMachine(root: Unit, lifeline: number, alphabet: Alphabet, budget: Budget): Machine {
  const residuals = new Residuals(alphabet, bit(lifeline), budget);
  const subsets = new Subsets(budget);
  const rows: Map<number, { to: number; events: Source[] }>[] = [];
  subsets.numberOf([residuals.start(root)]);
  for (const set of subsets.sets) {
    const moves = set.flatMap((residual) => residuals.moves(residual, lifeline));
    budget.spend(moves.length * costs.step);
    const bySymbol = [...groupBy(moves, ({ event }) => event.symbol)];
    rows.push(
      new Map(
        bySymbol.map(([symbol, group]) => [
          symbol,
          { to: subsets.numberOf(group.map(({ next }) => next)), events: group.map(({ event }) => event) },
        ]),
      ),
    );
  }
  const { dfa, classes } = minimise({
    finals: subsets.sets.map((set) => set.some((residual) => residuals.isWhole(residual))),
    transitions: rows.map((row) => new Map([...row].map(([symbol, { to }]) => [symbol, to]))),
  });
  return {
    ...dfa,
    lifeline,
    beliefs(history) {
      let state = 0;
      return history.map((symbol) => {
        const { to = 0, events = [] } = rows[state].get(symbol) ?? {};
        state = to;
        return events;
      });
    },
    sources() {
      const sources = dfa.finals.map(() => new Map<number, Set<Source>>());
      rows.forEach((row, state) => {
        for (const [symbol, { events }] of row)
          for (const event of events) getOrAdd(sources[classes[state]], symbol, () => new Set()).add(event);
      });
      return sources;
    },
  };
}

/** Follows an execution through the whole specification. Its states are built as they are reached; 0 is the start. */
export class Monitor {
  /** The state once the lifelines' histories are no longer the beginning of one run. */
  static readonly outside = -1;
  private readonly residuals: Residuals;
  private readonly subsets: Subsets;
  private readonly leads: number[] = [];
  private readonly steps: Map<number, number>[] = [];

  constructor(
    root: Unit,
    lifelines: bigint,
    private readonly alphabet: Spelling,
    budget: Budget,
  ) {
    this.residuals = new Residuals(alphabet, lifelines, budget);
    this.subsets = new Subsets(budget);
    this.subsets.numberOf([this.residuals.start(root)]);
  }

  step(state: number, symbol: number): number {
    if (state === Monitor.outside) return state;
    return getOrAdd((this.steps[state] ??= new Map<number, number>()), symbol, () => {
      const { lifeline } = this.alphabet.letters[symbol];
      const next = this.subsets.sets[state].flatMap((residual) =>
        this.residuals.moves(residual, lifeline, symbol).map((move) => move.next),
      );
      return next.length === 0 ? Monitor.outside : this.subsets.numberOf(next);
    });
  }

  /** How many rounds of a loop one lifeline may be ahead of another. */
  lead(state: number): number {
    return state === Monitor.outside
      ? 0
      : (this.leads[state] ??= this.subsets.sets[state].reduce(
          (most, residual) => Math.max(most, roundsOpen(residual)),
          0,
        ));
  }

  places(state: number): ReturnType<typeof placesIn> {
    return this.subsets.sets[state].flatMap(placesIn);
  }

  expected(state: number, lifeline: number): number[] {
    return distinct(
      this.subsets.sets[state].flatMap((residual) =>
        this.residuals.moves(residual, lifeline).map(({ event }) => event.symbol),
      ),
    );
  }

  /** The nodes that one run enters, of those that begin with these events or, with `isWhole`, consist of them. */
  entriesOn(symbols: readonly number[], isWhole: boolean): Entered[] {
    const {
      residuals,
      subsets: { sets },
    } = this;
    const states = [0];
    for (const symbol of symbols) states.push(this.step(states[states.length - 1], symbol));
    const ends = sets[states[symbols.length]].filter((residual) => !isWhole || residuals.isWhole(residual));
    let key = keyOf(ends.reduce((least, residual) => (residual.length < least.length ? residual : least)));
    const entries: Entered[] = [];
    const known = new Map<string, readonly [string, Move]>();
    for (let index = symbols.length - 1; index >= 0; index--) {
      const symbol = symbols[index];
      const [earlier, { entered }] = getOrAdd(
        known,
        `${states[index]} ${symbol} ${key}`,
        () =>
          sets[states[index]].flatMap((residual) =>
            residuals
              .moves(residual, this.alphabet.letters[symbol].lifeline, symbol)
              .filter(({ next }) => keyOf(next) === key)
              .map((move) => [keyOf(residual), move] as const),
          )[0],
      );
      for (let entry = entered; entry; entry = entry.inner) entries.push(entry);
      key = earlier;
    }
    return entries;
  }

  isWhole(state: number): boolean {
    return this.subsets.sets[state]?.some((residual) => this.residuals.isWhole(residual)) ?? false;
  }
}
