import type { Budget } from '../semantics/budget';

/** A transition system whose states are vectors of integers, all of one length. */
export interface System<Verdict> {
  readonly initial: Int32Array;
  /** Emits each successor, or returns what is wrong with the state. Neither vector may be kept. */
  expand(state: Int32Array, emit: (next: Int32Array, move: number) => void): Verdict | undefined;
}

export interface Fault<Verdict> {
  readonly verdict: Verdict;
  /** The last move, and on demand all of them. */
  readonly move: number;
  moves(): number[];
}

/** The states seen, packed end to end with the parent and move that led to each, behind an open-addressing table. */
class StateStore {
  size = 0;
  private records: Int32Array;
  private table = new Int32Array(1024);
  private readonly stride: number;

  constructor(private readonly width: number) {
    this.stride = width + 2;
    this.records = new Int32Array(512 * this.stride);
  }

  state(index: number): Int32Array {
    return this.records.subarray(index * this.stride, index * this.stride + this.width);
  }

  parent(index: number): number {
    return this.records[index * this.stride + this.width];
  }

  move(index: number): number {
    return this.records[index * this.stride + this.width + 1];
  }

  /** The table slot that holds the state, or the empty one where it belongs. */
  private slotOf(state: Int32Array): number {
    const { table, records, width, stride } = this;
    let hash = 0;
    for (let at = 0; at < width; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ state[at], 0x9e3779b1);
    for (let slot = (hash ^ (hash >>> 16)) & (table.length - 1); ; slot = (slot + 1) & (table.length - 1)) {
      if (table[slot] === 0) return slot;
      const start = (table[slot] - 1) * stride;
      let at = 0;
      while (at < width && records[start + at] === state[at]) at++;
      if (at === width) return slot;
    }
  }

  /** Returns whether the state is new. */
  add(state: Int32Array, parent: number, move: number): boolean {
    const slot = this.slotOf(state);
    if (this.table[slot] !== 0) return false;
    const start = this.size * this.stride;
    this.records.set(state, start);
    this.records[start + this.width] = parent;
    this.records[start + this.width + 1] = move;
    this.table[slot] = ++this.size;
    if (2 * this.size === this.table.length) this.grow();
    return true;
  }

  private grow(): void {
    const old = this.records;
    (this.records = new Int32Array(2 * old.length)).set(old);
    this.table = new Int32Array(2 * this.table.length);
    for (let index = 0; index < this.size; index++) this.table[this.slotOf(this.state(index))] = index + 1;
  }
}

/** Searches breadth first and yields each faulty state, nearest first. It goes no further from those. */
export function* search<Verdict>(system: System<Verdict>, budget: Budget): Generator<Fault<Verdict>> {
  const store = new StateStore(system.initial.length);
  let current = 0;
  const emit = (next: Int32Array, move: number): void => void (store.add(next, current, move) && budget.spend());
  const movesTo = (last: number): number[] => {
    const moves: number[] = [];
    for (let index = last; index > 0; index = store.parent(index)) moves.push(store.move(index));
    return moves.reverse();
  };
  for (emit(system.initial, -1); current < store.size; current++) {
    const [index, verdict] = [current, system.expand(store.state(current), emit)];
    if (verdict !== undefined) yield { verdict, move: store.move(index), moves: () => movesTo(index) };
  }
}
