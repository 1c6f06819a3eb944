import { GaveUp, type Budget } from '../semantics/budget';

/** Adds a successor, and returns its number. */
export type Emitter = (next: Int32Array, move: number) => number;

/** A transition system whose states are vectors of integers, all of one length. */
export interface System<Verdict> {
  readonly initial: Int32Array;
  /** Emits each successor, or returns what is wrong with the state. Neither vector may be kept. `move` led here first. */
  expand(state: Int32Array, emit: Emitter, index: number, move: number): Verdict | undefined;
}

export interface Fault<Verdict> {
  readonly verdict: Verdict;
  readonly index: number;
  /** The last move, and on demand all of them. */
  readonly move: number;
  moves(): number[];
}

/** Throws `GaveUp` where the machine has no room. */
export function integers(length: number, old?: Int32Array): Int32Array {
  try {
    const array = new Int32Array(length);
    if (old) array.set(old);
    return array;
  } catch (error) {
    throw error instanceof RangeError ? new GaveUp('it ran out of memory') : error;
  }
}

/** A space grows when it is full, at a multiple of this. */
const batchSize = 128;
/** Nothing reads `entries`. Storing them keeps the compiler from dropping the early reads of `reenter`. */
const batch = { hashes: new Int32Array(batchSize), entries: new Int32Array(batchSize) };

/** The states seen, packed end to end with the parent and move that led to each, behind an open-addressing table. */
export class StateSpace {
  size = 0;
  private records: Int32Array;
  /** An entry is a state's number plus one. The bits that this leaves free hold more of its hash, which spares most comparisons. */
  private table = integers(2 * batchSize);
  private readonly stride: number;

  constructor(readonly width: number) {
    this.stride = width + 2;
    this.records = integers(batchSize * this.stride);
  }

  get bytes(): number {
    return 4 * this.size * this.stride + this.table.byteLength;
  }

  read(index: number, state: Int32Array = new Int32Array(this.width)): Int32Array {
    const { records, width, stride } = this;
    for (let at = 0; at < width; at++) state[at] = records[index * stride + at];
    return state;
  }

  parent(index: number): number {
    return this.records[index * this.stride + this.width];
  }

  move(index: number): number {
    return this.records[index * this.stride + this.width + 1];
  }

  /** The numbers of the states on a shortest way from the first to this one. */
  pathTo(last: number): number[] {
    const path = [last];
    for (let index = last; index > 0;) path.push((index = this.parent(index)));
    return path.reverse();
  }

  /** The moves on that way. */
  movesTo(last: number): number[] {
    return this.pathTo(last)
      .slice(1)
      .map((step) => this.move(step));
  }

  private hashOf(values: Int32Array, start: number): number {
    let hash = 0;
    for (let at = 0; at < this.width; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ values[start + at], 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    return hash ^ (hash >>> 13);
  }

  /** The table slot that holds the state, or the empty one where it belongs. */
  private slotOf(state: Int32Array, hash: number): number {
    const { table, records, width, stride } = this;
    const mask = table.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const entry = table[slot];
      if (entry === 0) return slot;
      if (((entry ^ hash) & ~mask) !== 0) continue;
      const start = ((entry & mask) - 1) * stride;
      let at = 0;
      while (at < width && records[start + at] === state[at]) at++;
      if (at === width) return slot;
    }
  }

  /** Gives -1 for a state that has not been seen. */
  indexOf(state: Int32Array): number {
    return (this.table[this.slotOf(state, this.hashOf(state, 0))] & (this.table.length - 1)) - 1;
  }

  add(state: Int32Array, parent: number, move: number): number {
    const { table, records, width, size } = this;
    const hash = this.hashOf(state, 0);
    const mask = table.length - 1;
    const slot = this.slotOf(state, hash);
    if (table[slot] !== 0) return (table[slot] & mask) - 1;
    const start = size * this.stride;
    for (let at = 0; at < width; at++) records[start + at] = state[at];
    records[start + width] = parent;
    records[start + width + 1] = move;
    table[slot] = (hash & ~mask) | ++this.size;
    if (2 * this.size === table.length) this.grow();
    return size;
  }

  private grow(): void {
    this.records = integers(2 * this.records.length, this.records);
    // A fresh page that is read before it is written costs the system two faults.
    this.table = integers(2 * this.table.length).fill(0);
    for (let first = 0; first < this.size; first += batchSize) this.reenter(first);
  }

  /** Enters a batch of states in a new table. Their slots are read first, so that the waits for memory overlap. */
  private reenter(first: number): void {
    const { table, records, stride } = this;
    const mask = table.length - 1;
    for (let at = 0; at < batchSize; at++) batch.hashes[at] = this.hashOf(records, (first + at) * stride);
    for (let at = 0; at < batchSize; at++) batch.entries[at] = table[batch.hashes[at] & mask];
    for (let at = 0; at < batchSize; at++) {
      const hash = batch.hashes[at];
      let slot = hash & mask;
      while (table[slot] !== 0) slot = (slot + 1) & mask;
      table[slot] = (hash & ~mask) | (first + at + 1);
    }
  }
}

/**
 * Searches breadth first and yields each faulty state, nearest first. It goes no further from those. States are
 * numbered as they are found, so the space is its own queue: those below `current` have been expanded.
 *
 *     0 leads to 1 and 2, and both lead to 3, which is faulty
 *     3 is stored once, with 1 as its parent
 *     its moves are those from 0 to 1 and from 1 to 3
 */
export function* search<Verdict>(
  system: System<Verdict>,
  budget: Budget,
  space: StateSpace = new StateSpace(system.initial.length),
): Generator<Fault<Verdict>> {
  const state = new Int32Array(space.width);
  let current = 0;
  const emit: Emitter = (next, move) => space.add(next, current, move);
  const nextVerdict = (): Verdict | undefined => {
    for (; current < space.size; current++) {
      const { size } = space;
      const verdict = system.expand(space.read(current, state), emit, current, space.move(current));
      if (verdict !== undefined) return verdict;
      budget.spend(space.size - size);
    }
    return undefined;
  };
  budget.memory = space;
  budget.spend(emit(system.initial, -1) + 1);
  for (let verdict = nextVerdict(); verdict !== undefined; verdict = nextVerdict()) {
    const index = current++;
    yield {
      verdict,
      index,
      move: space.move(index),
      moves: () => space.movesTo(index),
    };
  }
  budget.memory = undefined;
}
