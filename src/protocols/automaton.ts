/**
 * The deterministic automaton of a behavior protocol, built along its parse tree: each operator runs the automata of its
 * parts, and `Subsets` makes the result deterministic. Small subtrees are built whole and minimised.
 *
 * Invariant: a state says only what can still happen. A part with nothing left to do is dropped from it, so two
 * histories with the same future in that part meet again.
 *
 *   protocol   !open^ ; (!read^ + !write^) ; !close^
 *   states     0 -!open^-> 1,  1 -!read^-> 2,  1 -!write^-> 2,  2 -!close^-> 3
 *   Both branches lead to state 2. A state that kept the branch would have all that follows explored twice.
 *
 * Source: Kofroň, “Behavior Protocols: Fighting the ‘Spearhead’ Problem”, for parse tree automata and explicit subtrees.
 */
import { minimise, Subsets, type Merged } from '../automata/dfa';
import { Table, tabulate, type Automaton } from '../automata/automaton';
import { reachable } from '../basics/collections';
import type { Id } from '../model/ids';
import { eventWord, type Term } from '../model/protocol';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';

/** A step of a protocol. Its label is an event as `eventWord` spells it, and its sources are words of the text. */
export type ProtocolArc = Merged<string, Id>;

export type ProtocolAutomaton = Automaton<ProtocolArc>;

/** Where an operator stands in its parts: a few numbers whose meaning is the operator's own. */
type Configuration = readonly number[];

interface Operator {
  readonly starts: readonly Configuration[];
  isFinal(at: Configuration): boolean;
  /** Whether it has no move left. */
  isSpent(at: Configuration): boolean;
  /** Each event, with where it leads. */
  moves(at: Configuration, move: (event: string, to: Configuration, source: Id) => void): void;
}

/** Stands for every configuration that is final and has no move left. */
const ended: Configuration = [];

function determinised(operator: Operator, budget: Budget): ProtocolAutomaton {
  const isFinal = (at: Configuration): boolean => at === ended || operator.isFinal(at);
  return new Subsets<Configuration, string, Id>(
    {
      keyOf: (at) => (at === ended ? 'ended' : at.join()),
      isFinal,
      from(set, add, only) {
        const move: typeof add =
          only === undefined ? add : (event, to, source) => event === only && add(event, to, source);
        for (const at of set) if (at !== ended) operator.moves(at, move);
      },
      normalised(set) {
        budget.spend(set.length * costs.step);
        const live = set.filter((at) => !operator.isSpent(at));
        return live.length < set.length && set.some(isFinal) && !live.some(isFinal) ? [...live, ended] : live;
      },
    },
    operator.starts,
  );
}

/** In `seq`, `alt` and `star`, a configuration is a part and its state. `onward` gives the parts that can begin once one has ended. */
function oneAtATime(
  parts: readonly ProtocolAutomaton[],
  first: readonly number[],
  onward: (part: number) => readonly number[],
  budget: Budget,
): ProtocolAutomaton {
  const end = parts.length;
  const entering = (some: readonly number[]): Configuration[] =>
    [...reachable(some, (part) => (part < end && parts[part].isFinal(0) ? onward(part) : []))].map((part) => [part, 0]);
  return determinised(
    {
      starts: entering(first),
      isFinal: ([part]) => part === end,
      moves([part, state], move) {
        for (const { label, to, sources } of parts[part].arcsFrom(state)) {
          for (const next of [[part, to], ...(parts[part].isFinal(to) ? entering(onward(part)) : [])])
            move(label, next, sources[0]);
        }
      },
      isSpent: ([part, state]) => part === end || parts[part].arcsFrom(state).length === 0,
    },
    budget,
  );
}

/** A configuration holds each part's state, or -1 for one that `||` may still leave out. */
function interleaved(parts: readonly ProtocolAutomaton[], isOptional: boolean, budget: Budget): ProtocolAutomaton {
  const isFinal = (at: Configuration): boolean =>
    at.every((state, part) => state < 0 || parts[part].isFinal(state)) &&
    at.some((state, part) => state >= 0 || parts[part].isFinal(0));
  return determinised(
    {
      starts: [parts.map(() => (isOptional ? -1 : 0))],
      isFinal,
      moves(at, move) {
        budget.spend(at.length * costs.step);
        at.forEach((state, part) =>
          parts[part]
            .arcsFrom(Math.max(0, state))
            .forEach(({ label, to, sources }) => move(label, at.with(part, to), sources[0])),
        );
      },
      isSpent: (at) => at.every((state, part) => parts[part].arcsFrom(Math.max(0, state)).length === 0),
    },
    budget,
  );
}

/** All of an automaton, minimised, unless it has more than `most` states. A merged state keeps the sources of its first member. */
export function explicit(automaton: ProtocolAutomaton, most: number): ProtocolAutomaton | undefined {
  if (automaton.size !== undefined) return automaton.size > most ? undefined : automaton;
  const table = tabulate(automaton, most);
  return table && minimise(table).minimal;
}

/** A subtree becomes an explicit automaton up to this many states, or up to a few for each of its events. */
const explicitStates = 2048;

/** Without `minimal` nothing is made explicit, and every transition knows its own word. */
export function automatonOf(term: Term, budget: Budget, minimal = true): ProtocolAutomaton {
  if (term.kind === 'event')
    return new Table([false, true], [[{ label: eventWord(term), to: 1, sources: [term.id] }], []]);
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
