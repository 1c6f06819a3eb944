/**
 * The moves of a group of threads that run together, on states packed into a few words. A move is an event that one thread
 * emits and another accepts.
 *
 * Invariant: sleep sets skip moves but no state. Independent moves reach one state in many orders. Breadth first, the order
 * that comes first by thread number is also found first, so a thread sleeps from a later thread's move until something
 * disturbs it.
 *
 *   threads   0 emits a to 1, and 2 emits b to 3
 *   after a   b is tried
 *   after b   thread 0 sleeps, since a and then b has already led to the same state
 */
import { arcOn } from '../automata/automaton';
import type { Emitter } from '../automata/search';
import { getOrAdd } from '../basics/collections';
import type { Budget } from '../semantics/budget';
import { automatonOf, type ProtocolAutomaton } from './automaton';
import type { Bindings, Thread } from './threads';

/** One step of a trace. A refused event has no acceptor. */
export interface Exchange {
  readonly emitter: Thread;
  readonly acceptor: Thread | undefined;
  readonly name: string;
}

/** Where a thread's state lies in a packed state. */
interface Field {
  readonly thread: Thread;
  readonly automaton: ProtocolAutomaton;
  readonly index: number;
  readonly word: number;
  readonly shift: number;
  readonly mask: number;
  /** Its bit in a set of sleeping threads, or 0 if there is no room. */
  readonly bit: number;
  /** The threads whose moves may change when this one moves. */
  disturbs: number;
  readonly rows: (LocalRow | undefined)[];
}

interface LocalRow {
  readonly isFinal: boolean;
  readonly emits: readonly Emit[];
}

interface Emit {
  readonly name: string;
  readonly acceptors: readonly Offer[];
}

/** An emit, with one thread that might accept it. A change is the bits that flip in a thread's word. */
interface Offer {
  readonly emitter: Field;
  readonly change: number;
  readonly field: Field;
  readonly acceptor: Acceptor;
  readonly undisturbed: number;
}

interface Acceptor {
  readonly field: Field;
  readonly event: string;
  /** By its state, the change on accepting, or -1. */
  readonly changes: (number | undefined)[];
}

/** These are reused, since there are millions. */
interface Found {
  offer: Offer;
  change: number;
  sleepers: number;
}

/** What an engine keeps as a small integer. A thread whose states are built on demand has a word to itself. */
const wordBits = 30;

/** A group of threads running together. */
export class Composition {
  readonly width: number;
  private readonly fields: readonly Field[];
  private readonly fieldOf: ReadonlyMap<Thread, Field>;
  private readonly acceptors = new Map<string, Acceptor>();

  private readonly next: Int32Array;
  /** What `look` saw. */
  isFinal = false;
  canEmit = false;
  private count = 0;
  private readonly found: Found[] = [];

  constructor(
    threads: readonly Thread[],
    private readonly bindings: Bindings,
    budget: Budget,
  ) {
    let [word, used] = [0, 0];
    this.fields = threads.map((thread, index) => {
      const automaton = automatonOf(thread.term, budget);
      const bits = automaton.size === undefined ? wordBits : 32 - Math.clz32(automaton.size - 1);
      if (used + bits > wordBits) [word, used] = [word + 1, 0];
      const bit = index < wordBits ? 1 << index : 0;
      return {
        thread,
        automaton,
        index,
        word,
        shift: (used += bits) - bits,
        mask: (2 ** bits - 1) | 0,
        bit,
        disturbs: bit,
        rows: [],
      };
    });
    this.fieldOf = new Map(this.fields.map((field) => [field.thread, field]));
    for (const { thread, bit } of this.fields.slice(0, wordBits)) {
      for (const event of thread.events.filter(({ emits }) => emits))
        for (const partner of bindings.partnersOf(thread, event)) (this.fieldOf.get(partner) as Field).disturbs |= bit;
    }
    this.width = word + 1;

    this.next = new Int32Array(this.width);
  }

  private buildRow(emitter: Field, state: number): LocalRow {
    const { thread, automaton, rows, shift } = emitter;
    const emits = automaton.arcsFrom(state).flatMap(({ label: word, to }): Emit[] => {
      const name = word.slice(1);
      const offerTo = (partner: Thread): Offer => {
        const field = this.fieldOf.get(partner) as Field;
        const acceptor = getOrAdd(this.acceptors, `${field.index} ${name}`, () => ({
          field,
          event: `?${name}`,
          changes: [],
        }));
        return {
          emitter,
          change: (state ^ to) << shift,
          field,
          acceptor,
          undisturbed: ~(emitter.disturbs | field.disturbs),
        };
      };
      return word[0] === '!'
        ? [{ name, acceptors: this.bindings.partnersOf(thread, { emits: true, name }).map(offerTo) }]
        : [];
    });
    return (rows[state] = { isFinal: automaton.isFinal(state), emits });
  }

  private changeOf(acceptor: Acceptor, state: number): number {
    const known = acceptor.changes[state];
    if (known !== undefined) return known;
    const { automaton, shift } = acceptor.field;
    const to = arcOn(automaton, state, acceptor.event)?.to;
    return (acceptor.changes[state] = to === undefined ? -1 : (state ^ to) << shift);
  }

  /** Finds the moves of a state, or an event that can be emitted in it but not accepted. Sleeping threads are passed over. */
  look(state: Int32Array, asleep: number): Exchange | undefined {
    const { fields, found } = this;
    let isFinal = true;
    let canEmit = asleep !== 0;
    let sleepers = asleep;
    let count = 0;
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      // Most states are soon seen not to be final, and then a sleeping thread need not even be unpacked.
      if (!isFinal && (asleep & field.bit) !== 0) continue;
      const local = (state[field.word] >> field.shift) & field.mask;
      const row = field.rows[local] ?? this.buildRow(field, local);
      const { emits } = row;
      isFinal &&= row.isFinal;
      if (emits.length === 0 || (asleep & field.bit) !== 0) continue;
      canEmit = true;
      for (let at = 0; at < emits.length; at++) {
        const { acceptors, name } = emits[at];
        const before = count;
        for (let taker = 0; taker < acceptors.length; taker++) {
          const offer = acceptors[taker];
          const other = offer.field;
          const change = this.changeOf(offer.acceptor, (state[other.word] >> other.shift) & other.mask);
          if (change < 0) continue;
          const move = (found[count++] ??= { offer, change, sleepers });
          move.offer = offer;
          move.change = change;
          move.sleepers = sleepers & offer.undisturbed;
        }
        if (count === before) return { emitter: field.thread, acceptor: undefined, name };
      }
      sleepers |= field.bit;
    }
    this.count = count;
    this.isFinal = isFinal;
    this.canEmit = canEmit;
    return undefined;
  }

  private successor(state: Int32Array, { offer, change }: Found): Int32Array {
    const { next } = this;
    for (let word = 0; word < next.length; word++) next[word] = state[word];
    next[offer.emitter.word] ^= offer.change;
    next[offer.field.word] ^= change;
    return next;
  }

  /** Emits the successors that `look` found, each with who sleeps there. Returns the least of their numbers, or -1. */
  moves(state: Int32Array, emit: Emitter, most: number = this.count): number {
    let least = -1;
    for (let index = 0; index < most; index++) {
      const move = this.found[index];
      const number = emit(this.successor(state, move), move.sleepers);
      if (index === 0 || number < least) least = number;
    }
    return least;
  }

  /** The exchanges that lead through some states. */
  traceThrough(states: readonly Int32Array[]): Exchange[] {
    return states.slice(1).map((target, index) => {
      this.look(states[index], 0);
      const leadsThere = (move: Found): boolean =>
        this.successor(states[index], move).every((word, at) => word === target[at]);
      const { emitter, field, acceptor } = (this.found.find(leadsThere) as Found).offer;
      return { emitter: emitter.thread, acceptor: field.thread, name: acceptor.event.slice(1) };
    });
  }
}
