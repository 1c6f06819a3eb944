// A race is handled where the diagram also draws the other order. Wherever the lifeline's automaton awaits an overtaken
// receive, it can take the early message instead, and the overtaken one at some time after that.
//
//   alt  A → C: x;  B → C: y         C can take y where it awaits x, and then x.
//   else B → C: y;  A → C: x         So the race of y with x is handled.

import { Alphabet } from '../../automata/alphabet';
import { arcOn, shortestWay } from '../../automata/automaton';
import { deriveMachine, type Machine } from '../../automata/machines';
import { addTo, getOrAdd, lazily } from '../../basics/collections';
import type { Step } from '../../semantics/blocks/block';
import { Budget, ifDecided } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import type { Race } from './pairs';

/** For all of a diagram's lifelines together. Past it, a race counts as not handled. */
const automataStates = 20_000;

interface Receiver {
  readonly machine: Machine;
  /** The states in which each event can come next, with its symbol. */
  readonly awaiting: ReadonlyMap<Step, readonly (readonly [state: number, symbol: number])[]>;
}

/** The events, other than sends, that their lifeline can tell from all its others. */
function loneEvents({ nodesByBlock }: Flow, alphabet: Alphabet): Set<Step> {
  const bySymbol = new Map<number | undefined, Step[]>();
  for (const block of nodesByBlock.keys())
    for (const step of block.steps) if (step.kind !== 'send') addTo(bySymbol, alphabet.spell(block, step), step);
  return new Set([...bySymbol.values()].filter(({ length }) => length === 1).map(([step]) => step));
}

/** Whether every run takes one of the overtaken receives before it gets to the early one. */
const standsBelowRival = ({ block, receive, rivals }: Race): boolean =>
  rivals.some(
    ({ block: own, event: { kind, index, coregion } }) =>
      own === block && kind === 'receive' && index < receive.index && (coregion < 0 || coregion !== receive.coregion),
  );

export function handledTest(flow: Flow): (race: Race) => boolean {
  if (!flow.units.some(({ nodes }) => nodes.some(({ choice }) => choice))) return () => false;
  const [alphabet, budget] = [new Alphabet(), new Budget(automataStates)];
  const receivers = new Map<number, Receiver | null>();
  const receiverOf = (lifeline: number): Receiver => {
    const machine = deriveMachine(flow.roots[0], lifeline, alphabet, budget);
    const awaiting = new Map<Step, [number, number][]>();
    machine.sources().forEach((bySymbol, state) => {
      for (const [symbol, sources] of bySymbol) for (const { step } of sources) addTo(awaiting, step, [state, symbol]);
    });
    return { machine, awaiting };
  };
  const lone = lazily(() => loneEvents(flow, alphabet));
  return (race) => {
    const { block, receive, rivals, count } = race;
    // Most races end here, with no automaton: the first time that the rival is awaited, no namesake can stand in.
    if (count > rivals.length || (standsBelowRival(race) && lone().has(receive))) return false;
    const receiver = getOrAdd(receivers, receive.lifeline, () => ifDecided(() => receiverOf(receive.lifeline)) ?? null);
    const early = alphabet.spell(block, receive);
    if (!receiver || early === undefined) return false;
    const { machine, awaiting } = receiver;
    const takesOtherOrder = ([state, symbol]: readonly [number, number]): boolean => {
      const after = arcOn(machine, state, early)?.to;
      return (
        after !== undefined &&
        shortestWay(machine, after, (at) => arcOn(machine, at, symbol) !== undefined) !== undefined
      );
    };
    return rivals.every(({ event }) => event.kind !== 'receive' || awaiting.get(event)?.every(takesOtherOrder));
  };
}
