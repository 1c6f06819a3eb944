import { mostDrawnTransitions, type StateMachine } from '../automata/dfa';
import type { ProtocolSystem, Term } from '../model/protocol';
import { Budget, GaveUp } from '../semantics/budget';
import { automatonOf, explicit } from './automaton';
import { independentParts } from './threads';

const inspectionBudget = 500_000;

/** A component, or one of its independent parts, as the user picks it. */
export const drawableParts = ({ components }: ProtocolSystem): { title: string; term: Term }[] =>
  components.flatMap(({ name, term }) => {
    const parts = independentParts(term);
    return [
      { title: name, term },
      ...(parts.length > 1 ? parts.map((part, index) => ({ title: `${name}, part ${index + 1}`, term: part })) : []),
    ];
  });

/** Throws `GaveUp` for one that is too large to draw. */
export function componentMachine(system: ProtocolSystem, name: string): StateMachine {
  const part = drawableParts(system).find(({ title }) => title === name);
  if (!part) throw new GaveUp(`there is no component named ${name}`);
  const automaton = explicit(automatonOf(part.term, new Budget(inspectionBudget)), mostDrawnTransitions);
  const states = Array.from({ length: automaton?.size ?? 0 }, (_, state) => state);
  const transitions = states.flatMap((from) =>
    (automaton?.arcsFrom(from) ?? []).map(({ label, to, sources: [source] }) => ({
      from,
      to,
      label,
      events: [source],
    })),
  );
  if (!automaton || transitions.length > mostDrawnTransitions)
    throw new GaveUp(
      `it has more than ${mostDrawnTransitions} transitions${independentParts(part.term).length > 1 ? `. Choose a part, such as “${name}, part 1”` : ''}`,
    );
  return {
    title: name,
    legend: '! emits and ? accepts; ^ is a request and $ a response. A double ring is an end.',
    finals: states.map((state) => automaton.isFinal(state)),
    transitions,
  };
}
