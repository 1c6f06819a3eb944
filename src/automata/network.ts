import { has, members } from '../basics/bits';
import { queuesInOrder } from '../model/channels';
import type { Budget } from '../semantics/budget';
import type { Flow } from '../semantics/lowering/flow';
import { unitsUnder, type Unit } from '../semantics/lowering/unit';
import { Alphabet, type Letter } from './alphabet';
import type { FaultPlan } from './fault-plan';
import { Inboxes } from './inboxes';
import { Monitor } from './machines';
import { lazyPlayer, minimalPlayer, parallelLifelines, type Player } from './players';
import { StateLayout, type Field } from './state-layout';

/** How an execution stands. `complete` is a whole run; the last three are faults. */
export type Standing = 'running' | 'complete' | 'unspecified' | 'ended-early' | 'stuck';

/** An action involves no channel. A rendezvous is a synchronous send together with its receive. */
const moveKinds = ['action', 'send', 'receive', 'rendezvous', 'lose', 'duplicate', 'copy'] as const;

/** One step of a network. */
export interface NetworkMove {
  readonly kind: (typeof moveKinds)[number];
  /** Stands for the move in a search's records and outside the worker. */
  readonly id: number;
  /** The machine that makes it, and that machine's event. */
  readonly machine: number;
  readonly symbol: number;
  /** All that happens, in order. */
  readonly events: readonly number[];
}

/** What a machine can do in one of its states. */
interface Options {
  /** The moves that wait for no message. */
  readonly initiatives: readonly NetworkMove[];
  /** Whether they depend on other machines, for a token or a rendezvous. */
  readonly areShared: boolean;
}

/** Whether the channels make the move. None of those ever has to happen. */
export const isFault = ({ kind }: NetworkMove): boolean => kind === 'lose' || kind === 'duplicate' || kind === 'copy';

function playersOf(root: Unit, lifelines: bigint, alphabet: Alphabet, budget: Budget): Player[] {
  const parallel = parallelLifelines(root, alphabet);
  const queueOf = (symbol: number): string | undefined => {
    const { kind, peer, delivery } = alphabet.letters[symbol];
    return delivery && queuesInOrder(delivery) ? `${kind} ${peer}` : undefined;
  };
  return members(lifelines).map((lifeline) =>
    has(parallel, lifeline)
      ? lazyPlayer(root, lifeline, alphabet, queueOf, budget)
      : minimalPlayer(root, lifeline, alphabet, budget),
  );
}

/**
 * The lifelines' automata, running together over the document's channels beside a monitor. A machine takes a
 * message when it can, and otherwise leaves it waiting. Every waiting message was sent and has not been taken.
 *
 *     A sends m to B    `send`: A steps, and m joins B's inbox
 *     B takes m         `receive`: B steps, and m leaves the inbox
 *     m is synchronous  `rendezvous`: both step at once, and no inbox changes
 *
 * With a plan of faults, and until as many have happened as it allows:
 *
 *     m is lost         `lose`: A steps as if it had sent m
 *     m is duplicated   `duplicate`: as `receive` or `rendezvous`, and a copy of m waits for B outside its inbox
 *     B takes the copy  `copy`: B steps, and the copy is gone
 */
export class Network {
  readonly alphabet: Alphabet;
  readonly machines: readonly Player[];
  readonly monitor: Monitor;
  readonly initial: Int32Array;
  /** Each lifeline's index among the machines. */
  readonly machineOf: number[] = [];
  /** The parts of a state: the monitor's state, each machine's state, inbox and copies, and the faults so far. */
  readonly fields: Readonly<Record<'monitor' | 'machines' | 'inboxes' | 'copies' | 'faults', Field>>;
  private readonly inboxes: Inboxes;
  private readonly passables: boolean[] = [];
  private readonly movesBySymbol: NetworkMove[];
  private readonly faultsById: NetworkMove[] = [];
  /** By symbol, the fault that can take the place of a send or of a receive. */
  private readonly faultsBySymbol: (readonly NetworkMove[])[] = [];
  /** By machine and state. */
  private readonly options: Options[][];
  /** Where no other machine matters: by machine and state, and then by the inbox and whether a fault is left. */
  private readonly enabledMoves: Map<number, readonly NetworkMove[]>[][];
  /** A dead end stops every run that reaches it, and is reported as such. */
  private readonly hasDeadEnd: boolean;

  /** `like` lends its automata. It has the same root, and a plan too. */
  constructor(
    readonly flow: Flow,
    readonly root: Unit,
    budget: Budget,
    readonly plan?: FaultPlan,
    like?: Network,
  ) {
    this.alphabet = like?.alphabet ?? new Alphabet(plan?.drawnLosses);
    const nodes = unitsUnder(root).flatMap((unit) => unit.nodes);
    const lifelines = nodes.reduce((set, { block }) => (block ? set | this.alphabet.lifelinesOf(block) : set), 0n);
    this.hasDeadEnd = nodes.some((node) => node.next.length === 0 && node !== node.unit.exit);
    this.machines = like?.machines ?? playersOf(root, lifelines, this.alphabet, budget);
    this.machines.forEach(({ lifeline }, machine) => (this.machineOf[lifeline] = machine));
    this.movesBySymbol = like?.movesBySymbol ?? [];
    this.options = like?.options ?? this.machines.map(() => []);
    this.enabledMoves = this.machines.map(() => []);
    this.monitor = like?.monitor ?? new Monitor(root, lifelines, this.alphabet, budget);
    this.inboxes = new Inboxes(this.alphabet.letters, budget);
    const layout = new StateLayout();
    const { length } = this.machines;
    this.fields = {
      monitor: layout.field(),
      machines: layout.field(length),
      inboxes: layout.field(length),
      copies: layout.field(plan ? length : 0),
      faults: layout.field(plan ? 1 : 0),
    };
    this.initial = layout.blank();
  }

  letter(symbol: number): Letter {
    return this.alphabet.letters[symbol];
  }

  isDelivery(symbol: number): boolean {
    return this.letter(symbol).kind === 'receive' && this.letter(symbol).peer >= 0;
  }

  machineState(state: Int32Array, machine: number): number {
    return this.fields.machines.get(state, machine);
  }

  /** The messages that wait for a machine, as the symbols that would take them. */
  inbox(state: Int32Array, machine: number): readonly number[] {
    return this.inboxes.messages(this.fields.inboxes.get(state, machine));
  }

  /** The copies that a machine may yet take, likewise. */
  copies(state: Int32Array, machine: number): readonly number[] {
    return this.plan ? this.inboxes.messages(this.fields.copies.get(state, machine)) : [];
  }

  /** Whether nothing that its sender does can change whether a receive is enabled. */
  isSettled(state: Int32Array, machine: number, symbol: number): boolean {
    if (this.letter(symbol).delivery?.isRendezvous) return false;
    return this.inbox(state, machine).some(
      (waiting) => this.inboxes.blocks(waiting, symbol) && !this.canPass(symbol, waiting),
    );
  }

  /** Whether the plan lets a waiting message be overtaken by another. */
  private canPass(symbol: number, waiting: number): boolean {
    if (!this.plan || symbol === waiting) return false;
    return (this.passables[waiting] ??= this.plan.allows(this.letter(this.alphabet.counterpart(waiting)), 'overtake'));
  }

  /** The move that does an event without a fault. */
  moveBy(symbol: number): NetworkMove {
    return (this.movesBySymbol[symbol] ??= this.newMove(symbol));
  }

  private newMove(symbol: number): NetworkMove {
    const { kind: event, lifeline, delivery } = this.letter(symbol);
    const kind = !delivery ? 'action' : delivery.isRendezvous && event === 'send' ? 'rendezvous' : event;
    return {
      kind,
      id: symbol * moveKinds.length + moveKinds.indexOf(kind),
      machine: this.machineOf[lifeline],
      symbol,
      events: kind === 'rendezvous' ? [symbol, this.alphabet.counterpart(symbol)] : [symbol],
    };
  }

  private faultBy(symbol: number, kind: NetworkMove['kind']): NetworkMove {
    const id = symbol * moveKinds.length + moveKinds.indexOf(kind);
    const usual = this.moveBy(symbol);
    return (this.faultsById[id] ??= { ...usual, kind, id, events: kind === 'duplicate' ? usual.events : [symbol] });
  }

  /** The faults that the plan allows in place of a move. */
  private faultsFor({ kind, symbol }: NetworkMove): readonly NetworkMove[] {
    const possible = (): NetworkMove[] => {
      if (kind === 'action') return [];
      const send = this.letter(kind === 'receive' ? this.alphabet.counterpart(symbol) : symbol);
      return (['lose', 'duplicate'] as const)
        .filter((fault) => kind !== (fault === 'lose' ? 'receive' : 'send') && this.plan?.allows(send, fault))
        .map((fault) => this.faultBy(symbol, fault));
    };
    return (this.faultsBySymbol[symbol] ??= possible());
  }

  moveWithId(id: number): NetworkMove | undefined {
    const symbol = Math.floor(id / moveKinds.length);
    if (!(symbol in this.alphabet.letters)) return undefined;
    const move = this.moveBy(symbol);
    if (move.id === id) return move;
    if (!this.plan) return undefined;
    const copies = this.isDelivery(symbol) ? [this.faultBy(symbol, 'copy')] : [];
    return [...this.faultsFor(move), ...copies].find((fault) => fault.id === id);
  }

  /** The events of the move with this id. */
  events(id: number): readonly number[] {
    return this.moveWithId(id)?.events ?? [];
  }

  private accepts(state: Int32Array, symbol: number): boolean {
    const machine = this.machineOf[this.letter(symbol).lifeline];
    return this.machines[machine]?.symbols(this.machineState(state, machine)).has(symbol) ?? false;
  }

  /** Whether a message that the machine sent with its token is still on its way. */
  private awaitsToken(state: Int32Array, machine: number): boolean {
    if (!this.flow.lifelineTable.hasTokens) return false;
    const { lifeline } = this.machines[machine];
    const holdsIt = (symbol: number): boolean =>
      this.letter(symbol).peer === lifeline && this.letter(symbol).delivery?.holdsToken === true;
    return this.machines.some((_, other) => this.inbox(state, other).some(holdsIt));
  }

  private optionsOf(machine: number, current: number): Options {
    const initiatives = [...this.machines[machine].symbols(current)]
      .filter((symbol) => !this.isDelivery(symbol))
      .map((symbol) => this.moveBy(symbol));
    const areShared = this.flow.lifelineTable.hasTokens || initiatives.some(({ kind }) => kind === 'rendezvous');
    return { initiatives, areShared };
  }

  enabled(state: Int32Array, machine: number): readonly NetworkMove[] {
    const { plan, fields } = this;
    const current = this.machineState(state, machine);
    const options = (this.options[machine][current] ??= this.optionsOf(machine, current));
    const { initiatives } = options;
    if (options.areShared || (plan && fields.copies.get(state, machine) !== 0))
      return this.movesIn(state, machine, initiatives);
    const key = 2 * fields.inboxes.get(state, machine) + Number(this.mayFail(state));
    if (key === 0) return initiatives;
    const known = (this.enabledMoves[machine][current] ??= new Map());
    let moves = known.get(key);
    if (!moves) known.set(key, (moves = this.movesIn(state, machine, initiatives)));
    return moves;
  }

  private mayFail(state: Int32Array): boolean {
    return this.plan !== undefined && this.fields.faults.get(state) < this.plan.most;
  }

  private movesIn(state: Int32Array, machine: number, own: readonly NetworkMove[]): NetworkMove[] {
    const canStart = ({ kind, events }: NetworkMove): boolean =>
      kind !== 'rendezvous' || this.accepts(state, events[1]);
    const isIdle = own.length === 0 || this.awaitsToken(state, machine);
    const moves = isIdle ? [] : own.filter(canStart);
    this.inbox(state, machine).forEach((symbol, index, inbox) => {
      let ahead = index - 1;
      while (ahead >= 0 && this.canPass(symbol, inbox[ahead])) ahead--;
      const isBlocked = ahead >= 0 && this.inboxes.blocks(inbox[ahead], symbol);
      if (!isBlocked && this.accepts(state, symbol)) moves.push(this.moveBy(symbol));
    });
    if (this.plan) this.addFaults(state, machine, isIdle ? [] : own, moves);
    return moves;
  }

  /** A message can be lost even where its receiver is not ready for a rendezvous. */
  private addFaults(
    state: Int32Array,
    machine: number,
    initiatives: readonly NetworkMove[],
    moves: NetworkMove[],
  ): void {
    if (this.mayFail(state)) {
      for (let index = 0, { length } = moves; index < length; index++)
        for (const fault of this.faultsFor(moves[index])) if (fault.kind === 'duplicate') moves.push(fault);
      for (const move of initiatives)
        for (const fault of this.faultsFor(move)) if (fault.kind === 'lose') moves.push(fault);
    }
    this.copies(state, machine).forEach((symbol, index, copies) => {
      if (copies.indexOf(symbol) === index && this.accepts(state, symbol)) moves.push(this.faultBy(symbol, 'copy'));
    });
  }

  allEnabled(state: Int32Array): NetworkMove[] {
    return this.machines.flatMap((_, machine) => this.enabled(state, machine));
  }

  /** Makes an enabled move, in place. */
  apply(state: Int32Array, move: NetworkMove): void {
    const { monitor } = this.fields;
    for (const symbol of move.events) monitor.set(state, this.monitor.step(monitor.get(state), symbol));
    this.advance(state, move);
  }

  /** The same without the monitor, for a search to which it is no matter whether a run is drawn. */
  advance(state: Int32Array, move: NetworkMove): void {
    const { machines, inboxes, copies, faults } = this.fields;
    for (const symbol of move.events) {
      const machine = this.machineOf[this.letter(symbol).lifeline];
      machines.set(state, this.machines[machine].next(machines.get(state, machine), symbol), machine);
    }
    if (move.kind === 'lose' || move.kind === 'duplicate') faults.set(state, faults.get(state) + 1);
    if (move.kind === 'duplicate') {
      const taken = move.events[move.events.length - 1];
      const receiver = this.machineOf[this.letter(taken).lifeline];
      copies.set(state, this.inboxes.with(copies.get(state, receiver), taken), receiver);
    }
    if (move.kind === 'copy') {
      copies.set(state, this.inboxes.without(copies.get(state, move.machine), move.symbol), move.machine);
    } else if (this.moveBy(move.symbol).kind === 'receive') {
      const first = this.plan && this.inbox(state, move.machine).find((one) => this.inboxes.blocks(one, move.symbol));
      // It has overtaken the first in its channel.
      if (first !== undefined && first !== move.symbol) faults.set(state, 1);
      inboxes.set(state, this.inboxes.without(inboxes.get(state, move.machine), move.symbol), move.machine);
    } else if (move.kind === 'send') {
      const receiver = this.machineOf[this.letter(move.symbol).peer] as number | undefined;
      if (receiver === undefined) return;
      const message = this.alphabet.counterpart(move.symbol);
      inboxes.set(state, this.inboxes.with(inboxes.get(state, receiver), message), receiver);
    }
  }

  /** Whether a machine could stay as it is in a finished execution. */
  isAtRest(state: Int32Array, machine: number): boolean {
    return this.machines[machine].isFinal(this.machineState(state, machine)) && this.inbox(state, machine).length === 0;
  }

  /** Whether an execution cannot end while this move is enabled. */
  isUrgent(state: Int32Array, move: NetworkMove): boolean {
    if (move.kind === 'receive') return true;
    return !isFault(move) && !this.machines[move.machine].isFinal(this.machineState(state, move.machine));
  }

  /** Whether no message can be taken, and each machine that could send or act is at one of its ends. */
  canEnd(state: Int32Array, enabled: readonly NetworkMove[] = this.allEnabled(state)): boolean {
    return !enabled.some((move) => this.isUrgent(state, move));
  }

  /** The state that `advance` reaches by the moves with these ids, or nothing if one cannot be made. */
  stateAfter(ids: readonly number[]): Int32Array | undefined {
    const state = this.initial.slice();
    for (const id of ids) {
      const move = this.enabledWithId(state, id);
      if (!move) return undefined;
      this.advance(state, move);
    }
    return state;
  }

  private enabledWithId(state: Int32Array, id: number): NetworkMove | undefined {
    const move = this.moveWithId(id);
    return move?.machine !== undefined && this.enabled(state, move.machine).includes(move) ? move : undefined;
  }

  standing(state: Int32Array, canMove: boolean): Standing {
    const watched = this.fields.monitor.get(state);
    if (watched === Monitor.outside) return 'unspecified';
    if (this.machines.every((_, machine) => this.isAtRest(state, machine)))
      return this.monitor.isWhole(watched) ? 'complete' : 'ended-early';
    return canMove || this.hasDeadEnd ? 'running' : 'stuck';
  }

  /** The state after the moves with these ids and how many the specification allows, or nothing if one cannot be made. */
  replay(ids: readonly number[]): { state: Int32Array; allowed: number; standing: Standing } | undefined {
    const state = this.initial.slice();
    let allowed = 0;
    for (const id of ids) {
      const move = this.enabledWithId(state, id);
      if (!move) return undefined;
      this.apply(state, move);
      if (this.fields.monitor.get(state) !== Monitor.outside) allowed++;
    }
    return {
      state,
      allowed,
      standing: this.standing(
        state,
        this.allEnabled(state).some((move) => !isFault(move)),
      ),
    };
  }
}
