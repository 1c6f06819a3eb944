import { cached, reachable } from '../basics/collections';
import { cyclicComponents } from '../basics/components';
import { Interner } from '../basics/interner';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';

export interface Arc<Label> {
  /** An arc without one is silent. */
  readonly label: Label | undefined;
  readonly to: number;
}

/** An arc that is not silent. */
export interface Transition<Label> extends Arc<Label> {
  readonly label: Label;
}

/**
 * An automaton. Its states are numbered without gaps from 0, the start, and it may build them as they are asked for.
 * It is deterministic if its arcs are transitions and no state has a label twice.
 */
export interface Automaton<Edge extends Arc<unknown>> {
  /** Known once all its states are built. */
  readonly size?: number;
  isFinal(state: number): boolean;
  arcsFrom(state: number): readonly Edge[];
}

/** An automaton with all its states built. */
export class Table<Edge extends Arc<unknown>> implements Automaton<Edge> {
  constructor(
    readonly finals: readonly boolean[],
    readonly arcs: readonly (readonly Edge[])[],
  ) {}

  get size(): number {
    return this.finals.length;
  }

  isFinal(state: number): boolean {
    return this.finals[state];
  }

  arcsFrom(state: number): readonly Edge[] {
    return this.arcs[state];
  }
}

/** A table that may have silent arcs, and several arcs with one label. */
export type Nfa<Label> = Table<Arc<Label>>;

/** Builds all the states of an automaton. With `most`, gives nothing if there are more than that. */
export function tabulate<Edge extends Arc<unknown>>(automaton: Automaton<Edge>): Table<Edge>;
export function tabulate<Edge extends Arc<unknown>>(automaton: Automaton<Edge>, most: number): Table<Edge> | undefined;
export function tabulate<Edge extends Arc<unknown>>(
  automaton: Automaton<Edge>,
  most = Infinity,
): Table<Edge> | undefined {
  const arcs: (readonly Edge[])[] = [];
  for (let count = 1; arcs.length < count;) {
    const own = automaton.arcsFrom(arcs.length);
    for (const { to } of own) count = Math.max(count, to + 1);
    if (count > most) return undefined;
    arcs.push(own);
  }
  return new Table(
    arcs.map((_, state) => automaton.isFinal(state)),
    arcs,
  );
}

/** Up to this many arcs, a scan is quicker than an index. */
const mostScanned = 8;

const byLabel = cached((arcs: readonly Arc<unknown>[]) => new Map(arcs.map((arc) => [arc.label, arc])));

/** The arc that a deterministic automaton takes on a label. */
export function arcOn<Edge extends Transition<unknown>>(
  automaton: Automaton<Edge>,
  state: number,
  label: Edge['label'],
): Edge | undefined {
  const arcs = automaton.arcsFrom(state);
  if (arcs.length > mostScanned) return byLabel(arcs).get(label) as Edge | undefined;
  for (const arc of arcs) if (arc.label === label) return arc;
  return undefined;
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
  return Object.assign(new Table(finals, arcs), { states: states.values });
}

/** Without the arcs into states from which no final one can be reached. */
export function trimmed<Label>({ finals, arcs }: Nfa<Label>): Nfa<Label> {
  const sources = arcs.map((): number[] => []);
  arcs.forEach((own, from) => own.forEach(({ to }) => sources[to].push(from)));
  const useful = reachable(
    [...finals.keys()].filter((state) => finals[state]),
    (state) => sources[state],
  );
  return new Table(
    finals,
    useful.size === finals.length ? arcs : arcs.map((own) => own.filter(({ to }) => useful.has(to))),
  );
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
