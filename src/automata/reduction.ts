import { cached, flattened, getOrAdd, groupBy } from '../basics/collections';
import { isFault, type Network, type NetworkMove } from './network';
import type { Player } from './players';
import type { Strand } from './strands';

/** The symbols that depend on another machine, because they take its message or are synchronous, by that machine. A rival has none. */
type Needs = readonly (readonly [machine: number, symbols?: readonly number[]])[];

/** By set of symbols. Networks that differ only in their faults have the same machines, and share these. */
const knownNeeds = cached<readonly Player[], Map<Iterable<number>, [number, number[]][]>>(() => new Map());

export interface Reduction {
  readonly moves: readonly NetworkMove[];
  /** Set where it follows a strand that is not independent, and so can miss a fault. */
  readonly isHasty: boolean;
}

/** What a search asks of a reduction beyond the order on each lifeline and channel. */
export interface Demands {
  /** The machines that may yet do something whose order with this move matters. */
  rivalsOf(state: Int32Array, move: NetworkMove): readonly number[];
}

/**
 * Partial-order reduction by stubborn sets. It is enough to try the moves of a group that nobody outside can give
 * a new move, if the group cannot stay at rest: every fault is still reached, provided that the search puts nobody
 * off for ever. A group grows by whole machines, from one machine or from one of its strands.
 *
 *     A can send to B, and C to D  the group {A} is enough: C's send is still there afterwards
 *     B can take A's message       {B} is enough, if B awaits nothing else
 *     B also awaits one from C     the group grows to {B, C}, since C can give B a new move
 *
 * With `demands` a group takes in the rivals of its moves, and needs a move that keeps the execution from ending.
 * The bound on faults ties no machines together, since a run has as many faults in any order.
 */
export function reducer(
  network: Network,
  mayHasten: boolean,
  demands?: Demands,
): (state: Int32Array, enabled: readonly (readonly NetworkMove[])[]) => Reduction {
  const { machines, machineOf, alphabet } = network;
  const peerOf = (symbol: number): number => machineOf[network.letter(symbol).peer];
  const known = knownNeeds(machines);
  const needsOf = (symbols: Iterable<number>): [number, number[]][] =>
    getOrAdd(known, symbols, () => {
      const needy = [...symbols].filter(
        (symbol) => network.isDelivery(symbol) || network.letter(symbol).delivery?.isRendezvous,
      );
      return [...groupBy(needy, peerOf)].filter(([machine]) => machine !== undefined);
    });
  // Taking messages first keeps the channels short.
  const costOf = (moves: readonly NetworkMove[]): number =>
    moves.length + (moves.every(({ kind }) => kind === 'receive') ? 0 : 1 / 2);

  return (state, enabled) => {
    let best: Reduction = { moves: flattened(enabled), isHasty: false };
    if (best.moves.length < 2 || network.flow.lifelineTable.hasTokens) return best;
    let least = best.moves.length;

    /** Of what some symbols and moves of a machine depend on, all that is still open. */
    const openNeeds = (machine: number, symbols: Iterable<number>, moves: readonly NetworkMove[]): Needs => {
      const open: Needs[number][] = [];
      for (const [other, needy] of needsOf(symbols)) {
        const unsettled = needy.filter((symbol) => !network.isSettled(state, machine, symbol));
        if (unsettled.length > 0) open.push([other, unsettled]);
      }
      if (demands) for (const move of moves) for (const rival of demands.rivalsOf(state, move)) open.push([rival]);
      return open;
    };
    const needsByMachine: Needs[] = [];

    const consider = (seed: number, strand?: Strand): void => {
      const moves = strand ? enabled[seed].filter(({ symbol }) => strand.symbols.includes(symbol)) : [];
      if (moves.length >= least) return;
      const group = new Set<number>(strand ? [] : [seed]);
      const takeIn = (needs: Needs): void => {
        for (const [other, symbols] of needs) {
          const isInStrand =
            strand &&
            other === seed &&
            symbols?.every((symbol) => strand.symbols.includes(alphabet.counterpart(symbol)));
          if (!isInStrand) group.add(other);
        }
      };
      if (strand) takeIn(openNeeds(seed, strand.symbols, moves));
      for (const machine of group) {
        if ((strand && group.has(seed)) || moves.push(...enabled[machine]) >= least) return;
        const symbols = machines[machine].symbols(network.machineState(state, machine));
        takeIn((needsByMachine[machine] ??= openNeeds(machine, symbols, enabled[machine])));
      }
      if (moves.length === 0 || costOf(moves) >= least) return;
      const mayStay = demands
        ? network.canEnd(state, moves)
        : [seed, ...group].every((machine) => network.isAtRest(state, machine));
      if (mayStay) return;
      best = { moves, isHasty: strand?.isIndependent === false };
      least = costOf(moves);
    };
    const considerStrands = (areIndependent: boolean): void =>
      machines.forEach((machine, seed) => {
        for (const strand of machine.strands(network.machineState(state, seed)))
          if (least > 1 && strand.isIndependent === areIndependent) consider(seed, strand);
      });

    for (let seed = 0; seed < machines.length; seed++)
      if (enabled[seed].length > 0 && costOf(enabled[seed]) < least) consider(seed);
    if (least > 1) considerStrands(true);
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

  /** Without loops no circle can close. */
  constructor(private readonly hasLoop = true) {}

  private endOf(state: number): number {
    const { onward } = this;
    let last = state;
    for (let next = onward[last]; next !== undefined; next = onward[last]) {
      onward[last] = onward[next] ?? next;
      last = onward[next] ?? next;
    }
    return last;
  }

  /** Follows the `chosen` moves, and the other enabled ones unless those will do. `follow` gives no state where it is cut short. */
  expand(
    state: number,
    chosen: readonly NetworkMove[],
    enabled: readonly (readonly NetworkMove[])[],
    follow: (move: NetworkMove) => number | undefined,
  ): void {
    // A move that was put off may need the fault, so no state is tied by one.
    const sure = chosen.map(follow).filter((_, at) => !isFault(chosen[at]));
    if (sure.length > 0 && sure.every((to) => to !== undefined) && (!this.hasLoop || this.tie(state, sure))) return;
    for (const moves of enabled) for (const move of moves) if (!chosen.includes(move)) follow(move);
  }

  private tie(state: number, successors: readonly number[]): boolean {
    this.onward[state] = successors.find((next) => this.endOf(next) !== state);
    return this.onward[state] !== undefined;
  }
}
