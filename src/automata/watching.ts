import { flattened, getOrAdd } from '../basics/collections';
import { Budget, GaveUp } from '../semantics/budget';
import { hasLoop, unitsUnder } from '../semantics/lowering/unit';
import { usualLead } from './machines';
import type { Network, NetworkMove } from './network';
import { reducer, Ties, type Demands } from './reduction';
import { search, StateSpace, type System } from './search';

export interface Visit {
  /** It must not be kept. */
  readonly state: Int32Array;
  readonly index: number;
  readonly watched: number;
  readonly enabled: readonly NetworkMove[];
}

/** Follows executions with one integer of its own, which starts at 0. */
export interface Watcher extends Partial<Demands> {
  /** Set to run the network's monitor too, which tells whether an execution is drawn. */
  readonly needsMonitor?: boolean;
  step(watched: number, move: NetworkMove): number;
  /** `turn back` leaves out what follows this state, and `stop` ends the search. */
  visit(visit: Visit): 'go on' | 'turn back' | 'stop';
  /** Hears of each move that is followed. It has no `to` where the search is cut short. */
  onMove?(from: number, move: NetworkMove, to: number | undefined): void;
}

export interface Watch {
  /** Why some executions were not followed, if so. */
  readonly undecided?: string;
  /** Whether the budget ran out. */
  readonly isSpent: boolean;
  readonly stateAt: (index: number) => Pick<Visit, 'state' | 'watched'>;
  /** The ids of the moves that lead to a state. */
  readonly runTo: (index: number) => number[];
}

const noRivals: readonly number[] = [];

function countsIn({ root, alphabet }: Network): number[] {
  const counts: number[] = [];
  for (const { block } of unitsUnder(root).flatMap(({ nodes }) => nodes))
    for (const groups of block ? alphabet.groupsOf(block).values() : [])
      for (const { symbol } of groups.flat()) counts[symbol] = (counts[symbol] ?? 0) + 1;
  return counts;
}

/** Answers questions about all the executions of a network, drawn or not. */
export class Executions {
  readonly hasLoop: boolean;
  /** How often each symbol is drawn. */
  readonly counts: readonly number[];
  private readonly prospects: Map<number, (state: number) => boolean>;

  /**
   * `automata` is the network's own budget. Each search gets a share of `budget` as large as that. `like` has the same
   * automata, and lends what it knows of them.
   */
  constructor(
    readonly network: Network,
    private readonly automata: Budget,
    private readonly budget: Budget,
    private readonly limit: number,
    like?: Executions,
  ) {
    this.hasLoop = hasLoop(network.root);
    this.counts = like?.counts ?? countsIn(network);
    this.prospects = like?.prospects ?? new Map();
  }

  private receiverOf(message: number): number {
    return this.network.machineOf[this.network.letter(message).lifeline];
  }

  /** Whether a message's receiver, in one of its states, can yet come to take it. */
  private canTake(message: number, own: number): boolean {
    const player = this.network.machines[this.receiverOf(message)];
    return getOrAdd(this.prospects, message, () => player.prospectOf((symbol) => symbol === message))(own);
  }

  /** Whether a move leaves a copy that its receiver can never take. */
  leavesDeadCopy(state: Int32Array, { kind, events }: NetworkMove): boolean {
    if (kind !== 'duplicate') return false;
    const { network } = this;
    const taken = events[events.length - 1];
    const machine = this.receiverOf(taken);
    return !this.canTake(taken, network.machines[machine].next(network.machineState(state, machine), taken));
  }

  /**
   * Keeps a loop from filling a channel without end, in the state after a send. Where a message can never be taken, a
   * second one changes nothing and is dropped. Says whether too many wait even so.
   */
  private overflows(before: Int32Array, after: Int32Array, { kind, symbol }: NetworkMove): boolean {
    if (!this.hasLoop || kind !== 'send') return false;
    const { network } = this;
    const message = network.alphabet.counterpart(symbol);
    const receiver = this.receiverOf(message) as number | undefined;
    if (receiver === undefined) return false;
    const { length } = network.inbox(before, receiver).filter((other) => other === message);
    if (length === 0 || this.canTake(message, network.machineState(after, receiver)))
      return length >= this.counts[symbol] + usualLead;
    const { inboxes } = network.fields;
    inboxes.set(after, inboxes.get(before, receiver), receiver);
    return false;
  }

  /**
   * Tries enough orders of events to reach every state in which an execution can end, by a shortest way, and every
   * move, with the watcher's integer as in some order that it cannot tell from the real one.
   */
  watch(watcher: Watcher): Watch {
    return this.run(watcher, this.budget.share(this.limit), true);
  }

  /** Tries every order, as far as so many states go. */
  watchAll(watcher: Watcher, states: number): Watch {
    return this.run(watcher, new Budget(states), false);
  }

  private run(watcher: Watcher, budget: Budget, isReduced: boolean): Watch {
    const { network, automata } = this;
    const reduce = reducer(network, false, { rivalsOf: (state, move) => watcher.rivalsOf?.(state, move) ?? noRivals });
    const ties = new Ties(this.hasLoop);
    const own = network.initial.length;
    const next = new Int32Array(own + 1);
    const space = new StateSpace(next.length);
    let undecided: string | undefined;
    let isSpent = false;
    const system: System<true> = {
      initial: next.slice(),
      expand: (state, emit, index) => {
        const possible = network.machines.map((_, machine) => network.enabled(state, machine));
        const all = flattened(possible);
        const way = watcher.visit({ state, index, watched: state[own], enabled: all });
        if (way !== 'go on') return way === 'stop' || undefined;
        // A copy that is never taken only uses up a fault.
        const isLive = (move: NetworkMove): boolean => !this.leavesDeadCopy(state, move);
        const enabled = all.every(isLive) ? possible : possible.map((moves) => moves.filter(isLive));
        const follow = (move: NetworkMove): number | undefined => {
          next.set(state);
          if (watcher.needsMonitor) network.apply(next, move);
          else network.advance(next, move);
          next[own] = watcher.step(state[own], move);
          const to = this.overflows(state, next, move) ? undefined : emit(next, move.id);
          if (to === undefined)
            undecided = `the search followed only runs in which no sender gets more than ${usualLead} rounds ahead of its receiver`;
          watcher.onMove?.(index, move, to);
          return to;
        };
        ties.expand(index, isReduced ? reduce(state, enabled).moves : [], enabled, follow);
        return undefined;
      },
    };
    automata.limit = automata.spent + budget.limit;
    try {
      search(system, budget, space).next();
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      undecided = error.message;
      isSpent = true;
    }
    // What has been found must not be lost to the budget while it is drawn.
    automata.lift();
    budget.memory = undefined;
    const stateAt: Watch['stateAt'] = (index) => {
      const state = space.read(index);
      return { state, watched: state[own] };
    };
    return { undecided, isSpent, stateAt, runTo: (index) => space.movesTo(index) };
  }
}
