// A race is handled where the diagram also draws the other order. Wherever the lifeline's automaton awaits an overtaken
// receive, it can take the early message instead, and the overtaken one at some time after that.
//
//   alt  A → C: x;  B → C: y         C can take y where it awaits x, and then x.
//   else B → C: y;  A → C: x         So the race of y with x is handled.

import { Alphabet } from '../../automata/alphabet';
import { arcOn } from '../../automata/automaton';
import { lifelineSets, type ResidualSets } from '../../automata/machines';
import { addTo, distinct, getOrAdd } from '../../basics/collections';
import type { Step } from '../../semantics/blocks/block';
import { Budget, ifDecided } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import type { Race, Rival } from './pairs';

/** For all of a diagram's lifelines together. Past it, a race counts as not handled. */
const automataStates = 20_000;

/** A state in which an event can come next, with the event's symbol. */
type Wait = readonly [state: number, symbol: number];

/** A lifeline's automaton, built only as far as it is asked about: one wait without the other order settles a race. */
class Receiver {
  private readonly waits = new Map<Step, Wait[]>();
  private readCount = 0;

  constructor(private readonly automaton: ResidualSets) {}

  /** Whether the event is ever awaited, and the early symbol can come first wherever it is. */
  letsPass(event: Step, early: number): boolean {
    const waits = getOrAdd(this.waits, event, () => []);
    for (let tried = 0; ; tried++) {
      while (tried === waits.length) if (!this.readNextState()) return tried > 0;
      if (!this.takesOtherOrder(waits[tried], early)) return false;
    }
  }

  private readNextState(): boolean {
    const state = this.readCount;
    if (state === this.automaton.sets.length) return false;
    for (const { label, sources } of this.automaton.arcsFrom(state))
      for (const step of distinct(sources.map(({ step }) => step))) addTo(this.waits, step, [state, label]);
    this.readCount++;
    return true;
  }

  private takesOtherOrder([state, symbol]: Wait, early: number): boolean {
    const after = arcOn(this.automaton, state, early)?.to;
    const later = new Set(after === undefined ? [] : [after]);
    for (const at of later) {
      if (arcOn(this.automaton, at, symbol)) return true;
      for (const { to } of this.automaton.arcsFrom(at)) later.add(to);
    }
    return false;
  }
}

/** The events of a lifeline, other than sends, that it can tell from all its others. */
function loneEvents({ nodesByBlock }: Flow, lifeline: number, alphabet: Alphabet): Set<Step> {
  const bySymbol = new Map<number | undefined, Step[]>();
  for (const block of nodesByBlock.keys())
    for (const step of block.steps)
      if (step.lifeline === lifeline && step.kind !== 'send') addTo(bySymbol, alphabet.spell(block, step), step);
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
  const receivers = new Map<number, Receiver>();
  const receiverOf = (lifeline: number): Receiver =>
    getOrAdd(receivers, lifeline, () => new Receiver(lifelineSets(flow.roots[0], lifeline, alphabet, budget)));
  const lone = new Map<number, Set<Step>>();
  const isLone = (step: Step): boolean =>
    getOrAdd(lone, step.lifeline, () => loneEvents(flow, step.lifeline, alphabet)).has(step);
  return (race) => {
    const { block, receive, rivals, count } = race;
    // Most races end here, with no automaton: the first time that the rival is awaited, no namesake can stand in.
    if (count > rivals.length || (standsBelowRival(race) && isLone(receive))) return false;
    const early = alphabet.spell(block, receive);
    if (early === undefined) return false;
    const isPassable = ({ event }: Rival): boolean =>
      event.kind !== 'receive' || receiverOf(receive.lifeline).letsPass(event, early);
    return ifDecided(() => rivals.every(isPassable)) ?? false;
  };
}
