import { Interner, minimise } from '../automata/dfa';
import { getOrAdd, reachable } from '../basics/collections';
import type { Id } from '../model/ids';
import { eventWord, type Term } from '../model/protocol';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';

/** A step of a protocol. `source` is the word of the text that makes it. */
export interface Transition {
  readonly to: number;
  readonly source: Id;
}

/** A deterministic automaton that starts in state 0, and may build its states as they are reached. */
export interface Automaton {
  /** Known once it is explicit. */
  readonly size?: number;
  isFinal(state: number): boolean;
  /** By event, as `eventWord` spells it. */
  row(state: number): ReadonlyMap<string, Transition>;
}

/** An operator's place in its parts: a few numbers whose meaning is the operator's own. */
type Configuration = readonly number[];

interface Operation {
  readonly starts: readonly Configuration[];
  isFinal(at: Configuration): boolean;
  /** Each event, with where it leads. */
  moves(at: Configuration, move: (event: string, to: Configuration, source: Id) => void): void;
}

/** The subset construction, on demand. A part that has nothing left to do leaves no trace, so no state remembers its history. */
class Determinised implements Automaton {
  private readonly states = new Interner<{ configurations: readonly Configuration[]; isFinal: boolean }>();
  private readonly rows: Map<string, Transition>[] = [];

  constructor(
    private readonly operator: Operation,
    private readonly isSpent: (at: Configuration) => boolean,
    private readonly budget: Budget,
  ) {
    this.numberOf(operator.starts);
  }

  private numberOf(all: readonly Configuration[]): number {
    const isFinal = all.some((at) => this.operator.isFinal(at));
    const live = new Map(all.filter((at) => !this.isSpent(at)).map((at) => [at.join(), at]));
    this.budget.spend(all.length * costs.step);
    return this.states.numberOf(`${isFinal} ${[...live.keys()].sort().join(' ')}`, () => ({
      configurations: [...live.values()],
      isFinal,
    }));
  }

  isFinal(state: number): boolean {
    return this.states.values[state].isFinal;
  }

  row(state: number): ReadonlyMap<string, Transition> {
    if (this.rows[state]) return this.rows[state];
    const targets = new Map<string, { all: Configuration[]; source: Id }>();
    for (const at of this.states.values[state].configurations) {
      this.operator.moves(at, (event, to, source) =>
        getOrAdd(targets, event, () => ({ all: [] as Configuration[], source })).all.push(to),
      );
    }
    return (this.rows[state] = new Map(
      [...targets].map(([event, { all, source }]) => [event, { to: this.numberOf(all), source }]),
    ));
  }
}

/** In `seq`, `alt` and `star`, a configuration is a part and its state. `onward` gives the parts that can begin once one has ended. */
function oneAtATime(
  parts: readonly Automaton[],
  first: readonly number[],
  onward: (part: number) => readonly number[],
  budget: Budget,
): Determinised {
  const end = parts.length;
  const entering = (some: readonly number[]): Configuration[] =>
    [...reachable(some, (part) => (part < end && parts[part].isFinal(0) ? onward(part) : []))].map((part) => [part, 0]);
  return new Determinised(
    {
      starts: entering(first),
      isFinal: ([part]) => part === end,
      moves([part, state], move) {
        for (const [event, { to, source }] of parts[part].row(state)) {
          for (const next of [[part, to], ...(parts[part].isFinal(to) ? entering(onward(part)) : [])])
            move(event, next, source);
        }
      },
    },
    ([part, state]) => part === end || parts[part].row(state).size === 0,
    budget,
  );
}

/** A configuration holds each part's state, or -1 for one that `||` may still leave out. */
function interleaved(parts: readonly Automaton[], isOptional: boolean, budget: Budget): Determinised {
  const isFinal = (at: Configuration): boolean =>
    at.every((state, part) => state < 0 || parts[part].isFinal(state)) &&
    at.some((state, part) => state >= 0 || parts[part].isFinal(0));
  return new Determinised(
    {
      starts: [parts.map(() => (isOptional ? -1 : 0))],
      isFinal,
      moves(at, move) {
        budget.spend(at.length * costs.step);
        at.forEach((state, part) =>
          parts[part]
            .row(Math.max(0, state))
            .forEach(({ to, source }, event) => move(event, at.with(part, to), source)),
        );
      },
    },
    (at) => at.every((state, part) => parts[part].row(Math.max(0, state)).size === 0),
    budget,
  );
}

/** All of an automaton, minimised, unless it has more than `most` states. Merged transitions keep one source. */
export function explicit(automaton: Automaton, most: number): Automaton | undefined {
  if (automaton.size !== undefined) return automaton.size > most ? undefined : automaton;
  const events = new Interner<string>();
  const transitions: Map<number, number>[] = [];
  for (let count = 1; transitions.length < count;) {
    const row = [...automaton.row(transitions.length)];
    count = row.reduce((known, [, { to }]) => Math.max(known, to + 1), count);
    if (count > most) return undefined;
    transitions.push(new Map(row.map(([event, { to }]) => [events.numberOf(event, () => event), to])));
  }
  const { dfa, classes } = minimise({ transitions, finals: transitions.map((_, state) => automaton.isFinal(state)) });
  const rows: Map<string, Transition>[] = [];
  classes.forEach((merged, state) => {
    rows[merged] ??= new Map(
      [...automaton.row(state)].map(([event, { to, source }]) => [event, { to: classes[to], source }]),
    );
  });
  return { size: rows.length, isFinal: (state) => dfa.finals[state], row: (state) => rows[state] };
}

/** A subtree becomes an explicit automaton up to this many states, or up to a few for each of its events. */
const explicitStates = 2048;

const noTransitions: ReadonlyMap<string, Transition> = new Map();

/** Kofroň's parse tree automaton. Without `minimal` nothing is made explicit, and every transition knows its own word. */
export function automatonOf(term: Term, budget: Budget, minimal = true): Automaton {
  if (term.kind === 'event') {
    const first = new Map([[eventWord(term), { to: 1, source: term.id }]]);
    return { size: 2, isFinal: (state) => state === 1, row: (state) => (state === 0 ? first : noTransitions) };
  }
  const parts = term.parts.map((part) => automatonOf(part, budget, minimal));
  const end = parts.length;
  const lazy =
    term.kind === 'seq'
      ? oneAtATime(parts, [0], (part) => [part + 1], budget)
      : term.kind === 'alt'
        ? oneAtATime(parts, [...parts.keys()], () => [end], budget)
        : term.kind === 'star'
          ? oneAtATime(parts, [0, end], () => [0, end], budget)
          : interleaved(parts, term.kind === 'some', budget);
  const total = parts.reduce((sum, { size = Infinity }) => sum + size, 0);
  return (minimal && total < Infinity && explicit(lazy, explicitStates + 2 * total)) || lazy;
}
