import { bit, members } from '../basics/bits';
import { distinct, getOrAdd } from '../basics/collections';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import type { Unit } from '../semantics/lowering/unit';
import type { Alphabet, Source, Spelling } from './alphabet';
import { arcOn, tabulate, type Table, type Transition } from './automaton';
import { minimise, refused, Subsets } from './dfa';
import {
  keyOf,
  leastRankIn,
  Residuals,
  roundsOpen,
  type Entered,
  type Move,
  type Position,
  type Residual,
} from './residuals';

/** A deterministic automaton whose states are sets of residuals, and whose labels are symbols. */
export type ResidualSets = Subsets<Residual, number, Source>;

/** `actorsOf` gives the lifelines that can do a symbol or, given none, all those that act. */
export function residualSets(
  residuals: Residuals,
  actorsOf: (symbol?: number) => readonly number[],
  budget: Budget,
  starts?: readonly Residual[],
): ResidualSets {
  return new Subsets<Residual, number, Source>(
    {
      keyOf,
      isFinal: (residual) => residuals.isWhole(residual),
      from(set, add, only) {
        for (const lifeline of actorsOf(only))
          for (const residual of set)
            for (const { event, next } of residuals.moves(residual, lifeline, only)) {
              if (only === undefined) budget.spend(costs.step);
              add(event.symbol, next, event);
            }
      },
      onNew: (set) => budget.spend(set.reduce((size, { length }) => size + costs.state + length * costs.step, 0)),
    },
    starts,
  );
}

/** One lifeline's automaton, not minimal, whose states are built when they are asked for. */
export function lifelineSets(root: Unit, lifeline: number, alphabet: Alphabet, budget: Budget): ResidualSets {
  const residuals = new Residuals(alphabet, bit(lifeline), budget);
  return residualSets(residuals, () => [lifeline], budget, [residuals.start(root)]);
}

/** A lifeline's minimal automaton, with the way back to the events that it came from. */
export interface Machine extends Table<Transition<number>> {
  readonly lifeline: number;
  /** For each event of a history, the events of the specification that the lifeline can take it for at that time. */
  beliefs(history: readonly number[]): (readonly Source[])[];
  /** By state and symbol, all the events behind a transition. */
  sources(): Map<number, Set<Source>>[];
}

export function deriveMachine(root: Unit, lifeline: number, alphabet: Alphabet, budget: Budget): Machine {
  const whole = tabulate(lifelineSets(root, lifeline, alphabet, budget));
  const { minimal, classes } = minimise(whole);
  return Object.assign(minimal, {
    lifeline,
    beliefs(history: readonly number[]) {
      let state = 0;
      return history.map((symbol) => {
        const { to = 0, sources = [] } = arcOn(whole, state, symbol) ?? {};
        state = to;
        return sources;
      });
    },
    sources() {
      const merged = minimal.finals.map(() => new Map<number, Set<Source>>());
      whole.arcs.forEach((own, state) => {
        for (const { label, sources } of own)
          for (const source of sources) getOrAdd(merged[classes[state]], label, () => new Set()).add(source);
      });
      return merged;
    },
  });
}

/** Follows an execution through the whole specification. Its states are built as they are reached; 0 is the start. */
export class Monitor {
  /** The state once the lifelines' histories are no longer the beginning of one run. */
  static readonly outside = refused;
  private readonly residuals: Residuals;
  private readonly subsets: ResidualSets;
  private readonly leads: number[] = [];

  constructor(
    root: Unit,
    lifelines: bigint,
    private readonly alphabet: Spelling,
    budget: Budget,
  ) {
    this.residuals = new Residuals(alphabet, lifelines, budget);
    const actorsOf = (symbol?: number): number[] =>
      symbol === undefined ? members(lifelines) : [alphabet.letters[symbol].lifeline];
    this.subsets = residualSets(this.residuals, actorsOf, budget, [this.residuals.start(root)]);
  }

  step(state: number, symbol: number): number {
    return state === Monitor.outside ? state : this.subsets.next(state, symbol);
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

  /** The least rank of any position that a lifeline has yet to pass. */
  leastRank(state: number, rankOf: (position: Position) => number): number {
    return leastRankIn(this.subsets.sets[state], rankOf);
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
    return state !== Monitor.outside && this.subsets.isFinal(state);
  }
}

/** How many rounds of a loop a search lets one lifeline get ahead of another, since it could go on for ever. */
export const usualLead = 3;

/** Why a search that bounds `Monitor.lead` may have missed something. */
export const leadBoundText = (mostLead: number): string =>
  `the search followed only runs in which no lifeline gets more than ${mostLead} rounds ahead of another`;
