import { bit } from '../basics/bits';
import { getOrAdd, reachable } from '../basics/collections';
import type { Budget } from '../semantics/budget';
import { unitsUnder, type Unit } from '../semantics/lowering/unit';
import type { Alphabet } from './alphabet';
import { arcOn, type Transition } from './automaton';
import { deriveMachine, residualSets, type Machine } from './machines';
import { Residuals, type Move } from './residuals';
import { Strands, type Strand } from './strands';

/** A lifeline's automaton as a network runs it, one state at a time. It starts in state 0. */
export interface Player extends Pick<Machine, 'lifeline' | 'beliefs'> {
  isFinal(state: number): boolean;
  symbols(state: number): ReadonlySet<number>;
  /** The symbol must be one of the state's. */
  next(state: number, symbol: number): number;
  strands(state: number): readonly Strand[];
  /** Tells the states from which a wanted symbol can come, now or later. */
  prospectOf(isWanted: (symbol: number) => boolean): (state: number) => boolean;
}

/** The lifelines that have a coregion, or events in two operands of a parallel block. */
export function parallelLifelines(root: Unit, alphabet: Alphabet): bigint {
  const known = new Map<Unit, bigint>();
  let parallel = 0n;
  const lifelinesIn = (unit: Unit): bigint =>
    getOrAdd(known, unit, () => {
      let all = 0n;
      for (const { block, calls = [] } of unit.nodes) {
        let here = block ? alphabet.lifelinesOf(block) : 0n;
        for (const [lifeline, groups] of block ? alphabet.groupsOf(block) : [])
          if (groups.some(({ length }) => length > 1)) parallel |= bit(lifeline);
        for (const operand of calls.map(lifelinesIn)) {
          parallel |= here & operand;
          here |= operand;
        }
        all |= here;
      }
      return all;
    });
  unitsUnder(root).reverse().forEach(lifelinesIn);
  return parallel;
}

export function minimalPlayer(root: Unit, lifeline: number, alphabet: Alphabet, budget: Budget): Player {
  const machine = deriveMachine(root, lifeline, alphabet, budget);
  const { finals, arcs, beliefs } = machine;
  const symbols: Set<number>[] = [];
  return {
    lifeline,
    beliefs,
    isFinal: (state) => finals[state],
    symbols: (state) => (symbols[state] ??= new Set(arcs[state].map(({ label }) => label))),
    next: (state, symbol) => (arcOn(machine, state, symbol) as Transition<number>).to,
    strands: () => [],
    prospectOf(isWanted) {
      const earlier = arcs.map((): number[] => []);
      arcs.forEach((own, from) => own.forEach(({ to }) => earlier[to].push(from)));
      const ready = [...arcs.keys()].filter((state) => arcs[state].some(({ label }) => isWanted(label)));
      const hopeful = new Uint8Array(arcs.length);
      for (const state of reachable(ready, (later) => earlier[later])) hopeful[state] = 1;
      return (state) => hopeful[state] === 1;
    },
  };
}

/** The automaton of a parallel lifeline is exponential in its width, so only the states that are reached get built. */
export function lazyPlayer(
  root: Unit,
  lifeline: number,
  alphabet: Alphabet,
  queueOf: (symbol: number) => string | undefined,
  budget: Budget,
): Player {
  const residuals = new Residuals(alphabet, bit(lifeline), budget);
  const subsets = residualSets(residuals, () => [lifeline], budget, [residuals.start(root)]);
  const splitter = new Strands(residuals, alphabet, lifeline, queueOf, budget);
  const { sets } = subsets;
  const symbols: Set<number>[] = [];
  const strands: Strand[][] = [];
  const movesBy = (state: number, symbol: number): Move[] =>
    sets[state].flatMap((residual) => residuals.moves(residual, lifeline, symbol));
  return {
    lifeline,
    next: (state, symbol) => subsets.next(state, symbol),
    isFinal: (state) => subsets.isFinal(state),
    symbols: (state) => (symbols[state] ??= new Set(splitter.firsts(sets[state]))),
    strands: (state) => (strands[state] ??= splitter.of(sets[state])),
    prospectOf(isWanted) {
      const known = new Map<number, boolean>();
      return (state) =>
        getOrAdd(known, state, () => sets[state].some((residual) => splitter.symbolsIn(residual).some(isWanted)));
    },
    beliefs(history) {
      let state = 0;
      return history.map((symbol) => {
        const events = movesBy(state, symbol).map(({ event }) => event);
        state = subsets.next(state, symbol);
        return events;
      });
    },
  };
}
