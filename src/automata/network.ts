import { has, members } from '../basics/bits';
import { getOrAdd } from '../basics/collections';
import type { ChannelKind } from '../model/document';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import type { Flow } from '../semantics/lowering/flow';
import { unitsUnder, type Unit } from '../semantics/lowering/unit';
import { Alphabet, type Letter } from './alphabet';
import { Interner } from './dfa';
import { Monitor } from './machines';
import { lazyPlayer, minimalPlayer, parallelLifelines, type Player } from './players';

/** How an execution stands. `complete` is a whole run; the last three are faults. */
export type Standing = 'running' | 'complete' | 'unspecified' | 'ended-early' | 'stuck';

/**
 * The lifelines' automata, running together over the document's channels beside a monitor. A state is the
 * monitor's, then each machine's, then each machine's inbox. A move is a symbol; a synchronous send includes its receive.
 */
export class Network {
  readonly alphabet = new Alphabet();
  readonly machines: readonly Player[];
  readonly monitor: Monitor;
  readonly initial: Int32Array;
  /** Each lifeline's place among the machines. */
  readonly places: number[] = [];
  /** Waiting messages, as the symbols that would take them, grouped by sender. */
  private readonly inboxes = new Interner<readonly number[]>();
  private readonly changes: Map<number, number>[] = [];
  private readonly initiatives: number[][][];
  /** A dead end stops every run that reaches it, and is reported as such. */
  private readonly hasDeadEnd: boolean;

  constructor(
    readonly flow: Flow,
    readonly root: Unit,
    private readonly budget: Budget,
  ) {
    const nodes = unitsUnder(root).flatMap((unit) => unit.nodes);
    const lifelines = nodes.reduce((set, { block }) => (block ? set | this.alphabet.lifelinesOf(block) : set), 0n);
    this.hasDeadEnd = nodes.some((node) => node.next.length === 0 && node !== node.unit.exit);
    const parallel = parallelLifelines(root, this.alphabet);
    const queueOf = (symbol: number): string | undefined =>
      this.channelOf(symbol) === 'fifo' ? `${this.letter(symbol).kind} ${this.letter(symbol).peer}` : undefined;
    this.machines = members(lifelines).map((lifeline, place) => {
      this.places[lifeline] = place;
      return has(parallel, lifeline)
        ? lazyPlayer(root, lifeline, this.alphabet, queueOf, budget)
        : minimalPlayer(root, lifeline, this.alphabet, budget);
    });
    this.initiatives = this.machines.map(() => []);
    this.monitor = new Monitor(root, lifelines, this.alphabet, budget);
    this.inboxes.numberOf('', () => []);
    this.initial = new Int32Array(1 + 2 * this.machines.length);
  }

  letter(symbol: number): Letter {
    return this.alphabet.letters[symbol];
  }

  isDelivery(symbol: number): boolean {
    return this.letter(symbol).kind === 'receive' && this.letter(symbol).peer >= 0;
  }

  /** A pool takes messages in any order, which makes its FIFO channels asynchronous. */
  channelOf(symbol: number): ChannelKind | undefined {
    const { kind, lifeline, peer, sync } = this.letter(symbol);
    if (peer < 0) return undefined;
    if (sync) return 'sync';
    const [from, to] = kind === 'send' ? [lifeline, peer] : [peer, lifeline];
    const channel = this.flow.lifelineTable.channel(from, to);
    if (from === to) return channel === 'async' ? channel : 'fifo';
    return channel === 'fifo' && this.flow.lifelineTable.buffer(to) === 'pool' ? 'async' : channel;
  }

  inbox(state: Int32Array, place: number): readonly number[] {
    return this.inboxes.values[state[1 + this.machines.length + place]];
  }

  private accepts(state: Int32Array, symbol: number): boolean {
    const place = this.places[this.letter(symbol).lifeline];
    return this.machines[place]?.symbols(state[1 + place]).has(symbol) ?? false;
  }

  /** Whether a message that the machine sent on a token ring is still on its way. */
  private holdsToken(state: Int32Array, place: number): boolean {
    const { lifeline } = this.machines[place];
    const isOwn = (symbol: number): boolean =>
      this.letter(symbol).peer === lifeline && this.channelOf(symbol) === 'token-ring';
    return this.flow.lifelineTable.hasTokens && this.machines.some((_, other) => this.inbox(state, other).some(isOwn));
  }

  /** A machine's moves. It takes a message when it can, and otherwise leaves it waiting. */
  enabled(state: Int32Array, place: number): number[] {
    const own = (this.initiatives[place][state[1 + place]] ??= [
      ...this.machines[place].symbols(state[1 + place]),
    ].filter((symbol) => !this.isDelivery(symbol)));
    const canStart = (symbol: number): boolean =>
      this.channelOf(symbol) !== 'sync' || this.accepts(state, this.alphabet.counterpart(symbol));
    const moves = own.length === 0 || this.holdsToken(state, place) ? [] : own.filter(canStart);
    this.inbox(state, place).forEach((symbol, index, inbox) => {
      const ahead = inbox[index - 1] as number | undefined;
      const isBehind =
        ahead !== undefined &&
        (this.channelOf(symbol) === 'async' ? ahead === symbol : this.letter(ahead).peer === this.letter(symbol).peer);
      if (!isBehind && this.accepts(state, symbol)) moves.push(symbol);
    });
    return moves;
  }

  /** The events of a move. */
  events(move: number): number[] {
    return this.channelOf(move) === 'sync' ? [move, this.alphabet.counterpart(move)] : [move];
  }

  private changeInbox(state: Int32Array, symbol: number, arrives: boolean): void {
    const at = 1 + this.machines.length + this.places[this.letter(symbol).lifeline];
    const inbox = this.inboxes.values[state[at]];
    state[at] = getOrAdd((this.changes[state[at]] ??= new Map<number, number>()), arrives ? symbol : ~symbol, () => {
      const rank = (one: number, other: number): number =>
        this.letter(one).peer - this.letter(other).peer || (this.channelOf(one) === 'async' ? one - other : 0);
      const changed = arrives ? [...inbox, symbol].sort(rank) : inbox.toSpliced(inbox.indexOf(symbol), 1);
      this.budget.spend(changed.length * costs.comparison);
      return this.inboxes.numberOf(changed.join(), () => changed);
    });
  }

  /** Makes an enabled move, in place. */
  apply(state: Int32Array, move: number): void {
    for (const symbol of this.events(move)) {
      const { lifeline, kind, peer } = this.letter(symbol);
      const place = this.places[lifeline];
      state[0] = this.monitor.step(state[0], symbol);
      state[1 + place] = this.machines[place].next(state[1 + place], symbol);
      if (peer >= 0 && this.places[peer] !== undefined)
        this.changeInbox(state, kind === 'send' ? this.alphabet.counterpart(symbol) : symbol, kind === 'send');
    }
  }

  /** Whether a machine could stay as it is in a finished execution. */
  isAtRest(state: Int32Array, place: number): boolean {
    return this.machines[place].isFinal(state[1 + place]) && this.inbox(state, place).length === 0;
  }

  standing(state: Int32Array, canMove: boolean): Standing {
    if (state[0] === Monitor.outside) return 'unspecified';
    if (this.machines.every((_, place) => this.isAtRest(state, place)))
      return this.monitor.isWhole(state[0]) ? 'complete' : 'ended-early';
    return canMove || this.hasDeadEnd ? 'running' : 'stuck';
  }

  allEnabled(state: Int32Array): number[] {
    return this.machines.flatMap((_, place) => this.enabled(state, place));
  }

  /** The state after some moves and how many of them the specification allows, or nothing if one cannot be made. */
  replay(moves: readonly number[]): { state: Int32Array; allowed: number; standing: Standing } | undefined {
    const state = this.initial.slice();
    let allowed = 0;
    for (const move of moves) {
      const place = this.places[this.letter(move)?.lifeline];
      if (place === undefined || !this.enabled(state, place).includes(move)) return undefined;
      this.apply(state, move);
      if (state[0] !== Monitor.outside) allowed++;
    }
    return { state, allowed, standing: this.standing(state, this.allEnabled(state).length > 0) };
  }
}
