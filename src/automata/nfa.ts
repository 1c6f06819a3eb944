import { groupBy, reachable } from '../basics/collections';
import { cyclicComponents } from '../basics/components';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import { Interner, minimise } from './dfa';

export interface Arc<Label> {
  /** An arc without one is silent. */
  readonly label: Label | undefined;
  readonly to: number;
}

/** A nondeterministic automaton that starts in state 0. */
export interface Nfa<Label> {
  readonly finals: readonly boolean[];
  readonly arcs: readonly (readonly Arc<Label>[])[];
}

/** Builds the states that `start` leads to. `expand` adds a state's arcs and says whether it is final. */
export function buildNfa<State, Label>(
  start: State,
  keyOf: (state: State) => string,
  expand: (state: State, add: (label: Label | undefined, next: State) => void) => boolean,
  budget: Budget,
): Nfa<Label> & { readonly states: readonly State[] } {
  const states = new Interner<State>();
  // Long keys and many arcs are charged too, so that the budget bounds the memory.
  const numberOf = (state: State): number => {
    const key = keyOf(state);
    budget.spend(costs.step);
    return states.numberOf(
      key,
      () => (budget.spend(costs.state - costs.step + key.length * costs.keyCharacter), state),
    );
  };
  const [finals, arcs]: [boolean[], Arc<Label>[][]] = [[], []];
  numberOf(start);
  for (const state of states.values) {
    const own: Arc<Label>[] = [];
    finals.push(expand(state, (label, next) => own.push({ label, to: numberOf(next) })));
    arcs.push(own);
  }
  return { finals, arcs, states: states.values };
}

/** Without the arcs into states from which no final one can be reached. */
export function trimmed<Label>({ finals, arcs }: Nfa<Label>): Nfa<Label> {
  const sources = arcs.map((): number[] => []);
  arcs.forEach((own, from) => own.forEach(({ to }) => sources[to].push(from)));
  const useful = reachable(
    [...finals.keys()].filter((state) => finals[state]),
    (state) => sources[state],
  );
  return useful.size === finals.length
    ? { finals, arcs }
    : { finals, arcs: arcs.map((own) => own.filter(({ to }) => useful.has(to))) };
}

/** The minimal deterministic automaton of the same language. */
export function minimalNfa(whole: Nfa<number>, budget: Budget): Nfa<number> {
  const { finals, arcs } = trimmed(whole);
  const closed = (states: readonly number[]): number[] => {
    const all = [
      ...reachable(states, (state) => arcs[state].flatMap(({ label, to }) => (label === undefined ? to : []))),
    ];
    budget.spend(all.length * costs.lookup);
    return all
      .filter((state) => finals[state] || arcs[state].some(({ label }) => label !== undefined))
      .sort((one, other) => one - other);
  };
  const subsets = buildNfa<number[], number>(
    closed([0]),
    String,
    (states, add) => {
      for (const [label, group] of groupBy(
        states.flatMap((state) => arcs[state]),
        (arc) => arc.label,
      ))
        if (label !== undefined) add(label, closed(group.map(({ to }) => to)));
      return states.some((state) => finals[state]);
    },
    budget,
  );
  const { dfa } = minimise({
    finals: subsets.finals,
    transitions: subsets.arcs.map((own) => new Map(own.map(({ label = 0, to }) => [label, to]))),
  });
  return { finals: dfa.finals, arcs: dfa.transitions.map((row) => [...row].map(([label, to]) => ({ label, to }))) };
}

/** A shortest way from a state to a goal. */
export function shortestWay<Label>(
  { arcs }: Pick<Nfa<Label>, 'arcs'>,
  from: number,
  isGoal: (state: number) => boolean,
): Arc<Label>[] | undefined {
  const arrivals = new Map<number, [from: number, Arc<Label>] | undefined>([[from, undefined]]);
  for (const state of arrivals.keys()) {
    if (isGoal(state)) {
      const way: Arc<Label>[] = [];
      for (let step = arrivals.get(state); step; step = arrivals.get(step[0])) way.push(step[1]);
      return way.reverse();
    }
    for (const arc of arcs[state]) if (!arrivals.has(arc.to)) arrivals.set(arc.to, [state, arc]);
  }
  return undefined;
}

export const labelsOn = <Label>(way: readonly Arc<Label>[] = []): Label[] =>
  way.flatMap(({ label }) => (label === undefined ? [] : [label]));

export const wayToEnd = <Label>(nfa: Nfa<Label>, from: number): Label[] =>
  labelsOn(shortestWay(nfa, from, (state) => nfa.finals[state]));

export const cyclesOf = ({ arcs }: Pick<Nfa<unknown>, 'arcs'>, starts: Iterable<number> = [0]): number[][] =>
  cyclicComponents(starts, (state) => arcs[state].map(({ to }) => to));
