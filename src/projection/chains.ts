import type { Letter, Source } from '../automata/alphabet';
import { addIfNew, distinct, getOrAdd, groupBy } from '../basics/collections';
import { Budget, ifDecided } from '../semantics/budget';
import { occurrenceOf } from '../semantics/occurrence';
import { doing } from '../semantics/wording';
import type { HiddenChain } from './drawing';
import { keeper, type Hiding } from './hide';
import type { LinkLetter } from './links';
import type { RunEvent, Tie } from './occurrences';
import type { Runs } from './runs';

const mostNamed = 12;

export function chainOf(events: readonly Source[]): HiddenChain {
  const shown = events.filter(({ step }) => step.kind !== 'mark').map(({ block, step }) => occurrenceOf(block, step));
  const words = (
    shown.length > mostNamed ? [...shown.slice(0, mostNamed / 2), undefined, ...shown.slice(-mostNamed / 2)] : shown
  ).map((event) => (event ? `${event.lifeline} ${doing(event)}` : '…'));
  return { lifelines: distinct(shown.map(({ lifeline }) => lifeline)), text: words.join(' → ') };
}

/** Finding chains is a courtesy, and must not hold up the projection. */
const chainStates = 300_000;

/** Gives a shortest chain of hidden events from one kept event to another, on some run. */
export function chainFinder(
  { nfa: { arcs }, flow }: Runs,
  hiding: Hiding,
): (from: LinkLetter, to: LinkLetter) => HiddenChain {
  const keeps = keeper(hiding, flow.lifelineTable);
  const budget = new Budget(chainStates);
  const lookOf = ({ lifeline, kind, label }: Letter): string => `${lifeline} ${kind} ${label}`;
  const kept = groupBy(
    arcs.flat().filter(({ label }) => label?.letter && keeps(label.step)),
    ({ label }) => lookOf(label?.letter as Letter),
  );
  const known = new Map<string, HiddenChain>();

  /** News travels on a lifeline or a tie. */
  function search(start: string, goal: string): Source[] {
    interface Rider {
      readonly state: number;
      readonly carrier: number | Tie;
      readonly passed?: RunEvent;
      readonly previous?: Rider;
    }
    const seen = new Set<string>();
    const boarding = ({ step, opens }: RunEvent, state: number, previous?: Rider, passed?: RunEvent): Rider[] =>
      [...opens, step.lifeline].map((carrier) => ({ state, carrier, passed, previous }));
    const riders = (kept.get(start) ?? []).flatMap(({ label, to }) => boarding(label as RunEvent, to));
    for (const rider of riders) {
      const { state, carrier } = rider;
      if (!addIfNew(seen, `${state} ${typeof carrier === 'number' ? carrier : `t${carrier.id}`}`)) continue;
      budget.spend();
      for (const { label: event, to } of arcs[state]) {
        if (!event || (event.step.lifeline !== carrier && !event.closes.some((tie) => tie === carrier)))
          riders.push({ ...rider, state: to });
        else if (!event.letter || !keeps(event.step)) riders.push(...boarding(event, to, rider, event));
        else if (lookOf(event.letter) === goal) {
          const chain: Source[] = [];
          for (let at: Rider | undefined = rider; at?.passed; at = at.previous) chain.push(at.passed);
          return chain.reverse();
        }
      }
    }
    return [];
  }

  return (from, to) =>
    getOrAdd(known, `${lookOf(from)}\0${lookOf(to)}`, () =>
      chainOf(ifDecided(() => search(lookOf(from), lookOf(to))) ?? []),
    );
}
