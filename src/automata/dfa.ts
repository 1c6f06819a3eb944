import { addTo, getOrAdd, groupBy } from '../basics/collections';
import type { Id } from '../model/ids';

/** A deterministic automaton that starts in state 0. A missing transition is a refusal. */
export interface Dfa {
  readonly finals: readonly boolean[];
  /** For each state, the next state by symbol. */
  readonly transitions: readonly ReadonlyMap<number, number>[];
}

/** Numbers values by key, in the order in which they are first seen. */
export class Interner<Value> {
  readonly values: Value[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(key: string, create: () => Value): number {
    return getOrAdd(this.numbers, key, () => this.values.push(create()) - 1);
  }
}

/** Hopcroft's method. Returns the minimal automaton and, for each old state, the one that it became. */
export function minimise({ finals, transitions }: Dfa): { dfa: Dfa; classes: number[] } {
  const incoming = finals.map((): [symbol: number, from: number][] => []);
  transitions.forEach((row, from) => row.forEach((to, symbol) => incoming[to].push([symbol, from])));
  const groups = [...groupBy(finals.keys(), (state) => finals[state]).values()].map((states) => new Set(states));
  const groupOf: number[] = [];
  groups.forEach((group, index) => group.forEach((state) => (groupOf[state] = index)));

  // The smaller half of a split becomes the new group. The larger is either still waiting or implied.
  for (let splitter = 0; splitter < groups.length; splitter++) {
    const sources = new Map<number, number[]>();
    for (const state of groups[splitter]) for (const [symbol, from] of incoming[state]) addTo(sources, symbol, from);
    for (const states of sources.values()) {
      for (const [index, marked] of groupBy(states, (state) => groupOf[state])) {
        const group = groups[index];
        if (marked.length === group.size) continue;
        const inside = new Set(marked);
        const smaller =
          2 * inside.size <= group.size ? inside : new Set([...group].filter((state) => !inside.has(state)));
        for (const state of smaller) {
          group.delete(state);
          groupOf[state] = groups.length;
        }
        groups.push(smaller);
      }
    }
  }

  const numbers = new Map<number, number>();
  const representatives: number[] = [];
  const classes = groupOf.map((group, state) => getOrAdd(numbers, group, () => representatives.push(state) - 1));
  const rows = representatives.map(
    (state) => new Map([...transitions[state]].map(([symbol, to]) => [symbol, classes[to]])),
  );
  return { dfa: { finals: representatives.map((state) => finals[state]), transitions: rows }, classes };
}

/** An automaton as plain data, for the user to look at. */
export interface StateMachine {
  readonly title: string;
  readonly legend: string;
  /** By state. The first is the start. */
  readonly finals: readonly boolean[];
  readonly transitions: readonly {
    readonly from: number;
    readonly to: number;
    readonly label: string;
    readonly events: readonly Id[];
  }[];
}

/** A larger automaton cannot be read as a picture. */
export const mostDrawnTransitions = 600;
