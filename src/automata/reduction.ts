import { getOrAdd, groupBy, reachable } from '../basics/collections';
import type { Network } from './network';
import type { Strand } from './strands';

/** The symbols that depend on another machine, because they take its message or are synchronous, by its place. */
type Needs = readonly (readonly [place: number, symbols: readonly number[]])[];

export interface Reduction {
  readonly moves: readonly number[];
  /** Set where it follows a strand that is not independent, and so can miss a fault. */
  readonly isHasty: boolean;
}

/**
 * Partial-order reduction by stubborn sets. It is enough to try the moves of a group that nobody outside can give
 * a new move, if the group cannot stay at rest: every fault is still reached, provided that the search puts nobody
 * off for ever. A group grows by whole machines, from one machine or from one of its strands.
 */
export function reducer(
  network: Network,
  mayHasten: boolean,
): (state: Int32Array, enabled: readonly (readonly number[])[]) => Reduction {
  const { machines, places, alphabet } = network;
  const peerOf = (symbol: number): number => places[network.letter(symbol).peer];
  const known = new Map<Iterable<number>, Needs>();
  const needsOf = (symbols: Iterable<number>): Needs =>
    getOrAdd(known, symbols, () => {
      const needy = [...symbols].filter((symbol) => network.isDelivery(symbol) || network.channelOf(symbol) === 'sync');
      return [...groupBy(needy, peerOf)].filter(([place]) => place !== undefined);
    });
  // Taking messages first keeps the channels short.
  const costOf = (moves: readonly number[]): number =>
    moves.length + (moves.every((move) => network.isDelivery(move)) ? 0 : 1 / 2);

  return (state, enabled) => {
    let best: Reduction = { moves: enabled.flat(), isHasty: false };
    if (best.moves.length < 2 || network.flow.lifelineTable.hasTokens) return best;
    let least = best.moves.length;

    const isSettled = (place: number, symbol: number): boolean => {
      const channel = network.channelOf(symbol);
      const inbox = network.inbox(state, place);
      if (channel === 'async') return inbox.includes(symbol);
      return channel !== 'sync' && inbox.some((waiting) => peerOf(waiting) === peerOf(symbol));
    };
    const consider = (seed: number, strand?: Strand): void => {
      const isInStrand = (symbol: number): boolean => strand?.symbols.includes(symbol) ?? false;
      const influencesOn = (place: number, symbols: Iterable<number>): number[] =>
        needsOf(symbols).flatMap(([other, needy]) =>
          needy.every((symbol) => isSettled(place, symbol) || isInStrand(alphabet.counterpart(symbol))) ? [] : other,
        );
      const group = reachable(strand ? influencesOn(seed, strand.symbols) : [seed], (place) =>
        influencesOn(place, machines[place].symbols(state[1 + place])),
      );
      if (strand && group.has(seed)) return;
      const moves = [...enabled[seed].filter(isInStrand), ...[...group].flatMap((place) => enabled[place])];
      if (moves.length === 0 || costOf(moves) >= least) return;
      if ([seed, ...group].every((place) => network.isAtRest(state, place))) return;
      best = { moves, isHasty: strand?.isIndependent === false };
      least = costOf(moves);
    };
    const considerStrands = (areIndependent: boolean): void =>
      machines.forEach((machine, seed) => {
        for (const strand of machine.strands(state[1 + seed]))
          if (least > 1 && strand.isIndependent === areIndependent) consider(seed, strand);
      });

    for (let seed = 0; seed < machines.length; seed++)
      if (enabled[seed].length > 0 && costOf(enabled[seed]) < least) consider(seed);
    considerStrands(true);
    if (mayHasten && best.moves.length > 1) considerStrands(false);
    return best;
  };
}

/**
 * Keeps a reduced search from putting a move off for ever, for which each state must lead to one whose moves were
 * all tried. A state is tied to one successor, and must be tried in full where every such tie would close a circle.
 */
export class Ties {
  private readonly onward: (number | undefined)[] = [];

  private endOf(state: number): number {
    const { onward } = this;
    let last = state;
    for (let next = onward[last]; next !== undefined; next = onward[last]) {
      onward[last] = onward[next] ?? next;
      last = onward[next] ?? next;
    }
    return last;
  }

  tie(state: number, successors: readonly number[]): boolean {
    this.onward[state] = successors.find((next) => this.endOf(next) !== state);
    return this.onward[state] !== undefined;
  }
}
