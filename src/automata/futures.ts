import { bit } from '../basics/bits';
import { distinct, groupBy } from '../basics/collections';
import { cyclicComponents } from '../basics/components';
import { Interner } from '../basics/interner';
import type { Budget } from '../semantics/budget';
import type { Alphabet } from './alphabet';
import { Table, type Transition } from './automaton';
import { minimise } from './dfa';
import { residualSets, type ResidualSets } from './machines';
import { regexOf, type Regex } from './regex';
import { Residuals, type Move, type Residual } from './residuals';

/** All that a lifeline may still have to do. */
export type Future = readonly Residual[];

/** A common prefix is followed through this many pairs of states. */
const mostPrefixStates = 60;

/** Compares what one lifeline can do from different points on, determinising no further than it must. */
export class Futures {
  readonly residuals: Residuals;
  private readonly subsets: ResidualSets;
  private readonly alike = new Set<string>();

  constructor(
    private readonly alphabet: Alphabet,
    private readonly lifeline: number,
    private readonly budget: Budget,
  ) {
    this.residuals = new Residuals(alphabet, bit(lifeline), budget);
    this.subsets = residualSets(this.residuals, () => [lifeline], budget);
  }

  movesOf(future: Future): Map<number, Move[]> {
    return groupBy(
      future.flatMap((residual) => this.residuals.moves(residual, this.lifeline)),
      ({ event }) => event.symbol,
    );
  }

  /** Follows futures side by side over the symbols that all allow. `visit` says where to go on. */
  private follow(
    starts: readonly Future[],
    visit: (
      row: readonly Transition<number>[],
      differ: boolean,
      states: number[],
    ) => ((symbol: number) => boolean) | undefined,
  ): void {
    const tuples = new Interner<number[]>();
    const numberOf = (futures: readonly Future[]): number => {
      const states = distinct(futures.map((future) => this.subsets.numberOf(future)));
      this.budget.spend();
      return tuples.numberOf(states.join(), () => states);
    };
    numberOf(starts);
    for (const states of tuples.values) {
      const futures = states.map((state) => this.subsets.sets[state]);
      const moves = futures.map((future) => this.movesOf(future));
      this.budget.spend(moves.reduce((sum, { size }) => sum + size, 0));
      const outlooks = futures.map(
        (future, index) =>
          `${future.some((residual) => this.residuals.isWhole(residual))} ${[...moves[index].keys()].sort().join()}`,
      );
      const row: Transition<number>[] = [];
      const isFollowed = visit(row, distinct(outlooks).length > 1, states);
      if (!isFollowed) return;
      for (const symbol of moves[0].keys()) {
        if (isFollowed(symbol) && moves.every((bySymbol) => bySymbol.has(symbol)))
          row.push({
            label: symbol,
            to: numberOf(moves.map((bySymbol) => bySymbol.get(symbol)?.map(({ next }) => next) ?? [])),
          });
      }
    }
  }

  areSame(futures: readonly Future[]): boolean {
    const visited: string[] = [];
    let isSame = true;
    this.follow(futures, (_, differ, states) => {
      isSame = !differ;
      visited.push(states.join());
      return differ ? undefined : () => states.length > 1 && !this.alike.has(states.join());
    });
    if (isSame) for (const key of visited) this.alike.add(key);
    return isSame;
  }

  /** The longest sequences of receives that two futures share, and whether they were followed to their end. */
  commonPrefix(one: Future, other: Future): { regex: Regex | undefined; isWhole: boolean } {
    const transitions: (readonly Transition<number>[])[] = [];
    const parting: boolean[] = [];
    const isDelivery = (symbol: number): boolean => this.alphabet.letters[symbol].kind === 'receive';
    this.follow([one, other], (row, differ) => {
      transitions.push(row);
      parting.push(differ);
      return (symbol) => isDelivery(symbol) && transitions.length <= mostPrefixStates;
    });
    const loops = cyclicComponents(transitions.keys(), (state) => transitions[state].map(({ to }) => to)).length > 0;
    // In a loop no prefix is the longest, so each point at which the futures can part counts.
    const finals = transitions.map((row, state) => row.length === 0 || (loops && state > 0 && parting[state]));
    return {
      regex: regexOf(minimise(new Table(finals, transitions)).minimal),
      isWhole: transitions.length <= mostPrefixStates,
    };
  }
}
