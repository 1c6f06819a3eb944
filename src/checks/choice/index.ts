import { Alphabet } from '../../automata/alphabet';
import { Futures } from '../../automata/futures';
import { members } from '../../basics/bits';
import { distinct, getOrAdd, groupBy } from '../../basics/collections';
import { abridged, counted, listed, quoted } from '../../basics/wording';
import type { Id } from '../../model/ids';
import { Budget, ifDecided } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import type { Origin } from '../../semantics/lowering/plan';
import type { FlowNode } from '../../semantics/lowering/unit';
import { occurrenceOf } from '../../semantics/occurrence';
import { choicesOf, firstEvents, type Choice } from '../../semantics/walks/initiators';
import { pathBefore, pathTo, union, type Path } from '../../semantics/walks/paths';
import { costOf, walk, type Route } from '../../semantics/walks/walk';
import { whereChosen } from '../../semantics/wording';
import type { Check, Context, Marks, Report } from '../check';
import { nodesOn, pathWitness } from '../path-witness';
import { detectorsOf, isCompeting } from './competing';
import { Resolution } from './deciding';

export const triggerOf = ({ branches }: Choice): bigint => branches.reduce(union);

/** The choices that pass a test, together where they come from one node or fragment. */
export const choicesByOrigin = (choices: readonly Choice[], passes: (choice: Choice) => boolean): Choice[][] => [
  ...groupBy(choices.filter(passes), ({ node }) => node.choice?.element).values(),
];

/** An initiator's nearest first events are marked, up to this many. */
const mostOpenings = 8;

/** Finds the events with which an initiator can start after a choice. A walk stops at a choice that is already done. */
export function openingFinder(budget: Budget): (choice: Choice) => Id[] {
  const known = new Map<FlowNode, Map<number, Id[]>>();
  const openings = (choice: FlowNode, initiator: number): Id[] => {
    const events = new Set<Id>();
    const step = (node: FlowNode, state: bigint, { outer }: Route): bigint | undefined => {
      const { block } = node;
      const found = block?.eventsByLifeline.has(initiator)
        ? firstEvents(block).flatMap(({ id, lifeline }) => (lifeline === initiator ? id : []))
        : outer
          ? undefined
          : known.get(node)?.get(initiator);
      for (const id of found ?? []) if (events.size < mostOpenings) events.add(id);
      return found ? undefined : state;
    };
    walk(
      { keep: 'least', step, done: () => events.size >= mostOpenings },
      [{ node: choice, state: 0n, past: true }],
      budget,
    );
    getOrAdd(known, choice, () => new Map<number, Id[]>()).set(initiator, [...events]);
    return [...events];
  };
  return (choice) => members(triggerOf(choice)).flatMap((initiator) => openings(choice.node, initiator));
}

type Verdict = Pick<Report, 'witness'> & {
  advice: string;
  marks: Omit<Marks, 'subject'>;
  details: Omit<NonNullable<Report['choice']>, 'node' | 'initiators' | 'branches'>;
};

function undecidable(flow: Flow, node: FlowNode, resolution: Resolution, everyone: string): Verdict | undefined {
  const way = resolution.unresolvedWay();
  const cycle = way ? undefined : resolution.unresolvedCycle();
  if (!way && !cycle) return undefined;
  const path = (): Path => (way ? pathTo(way, true) : (cycle?.path() ?? []));
  const advice = way
    ? `On one way there, no message reaches ${everyone}, so nothing can carry a decision.`
    : `In one loop through it, no lifeline’s messages reach ${everyone}, so one message would have to decide every round.`;
  const parts = (): [string, Path][] => {
    const round = path();
    return way
      ? [['', round]]
      : [
          ['', pathBefore(flow, round[0]?.node ?? node)],
          ['Loop', round],
        ];
  };
  return {
    advice,
    marks: { path: ifDecided(() => nodesOn(path())) },
    details: { decidable: false, decidingEvents: [] },
    witness: way && costOf(way) === 0 ? undefined : () => pathWitness(parts(), advice, { subject: [] }),
  };
}

function decidable(flow: Flow, resolutions: readonly Resolution[]): Verdict {
  const found = resolutions.flatMap((resolution) =>
    resolution.decidingEvents().map((deciding) => ({ ...deciding, resolution })),
  );
  const deciding = [...groupBy(found, ({ event }) => event).values()].map(([first]) => first);
  const carriersOf = (one: (typeof deciding)[number]): Id[] =>
    ifDecided(() => one.resolution.carriers(one, pathTo(one.place, true))) ?? [];
  const counts = resolutions.map((resolution) => resolution.rounds());
  const rounds = counts.includes(null) ? null : Math.max(...(counts as number[]));
  const decidingEvents = deciding.map(({ block, event }) => occurrenceOf(block, event));
  const labels = distinct(decidingEvents.map(({ label }) => quoted(label)));
  const bound =
    rounds === null
      ? 'as many rounds as the loop’s bound allows'
      : rounds === 1
        ? 'one round'
        : `at most ${counted(rounds, 'round')}`;
  const advice = `Add the decision to ${listed(abridged(labels), 'or')}${labels.length > 1 ? ', whichever comes last' : ''}: it reaches them in time, and decides ${bound}.`;
  const [nearest] = deciding;
  return {
    advice,
    marks: { remedies: decidingEvents.map(({ id }) => id), carriers: distinct(deciding.flatMap(carriersOf)) },
    details: { decidable: true, decidingEvents, rounds },
    witness: () =>
      pathWitness([['', [...pathBefore(flow, nearest.place), ...pathTo(nearest.place, true)]]], advice, {
        subject: [],
        remedies: [nearest.event.id],
        carriers: carriersOf(nearest),
      }),
  };
}

/** The states that all of a document's comparisons of futures may visit. Past them, a choice stays a warning. */
const comparisonStates = 50_000;

/** Whether the choice makes a difference to at most one of its initiators. */
function mattersToOne(group: readonly Choice[], alphabet: Alphabet, budget: Budget): boolean {
  const differs = (lifeline: number): boolean =>
    group.some(({ node }) => {
      const futures = new Futures(alphabet, lifeline, budget);
      return !futures.areSame(node.next.map((next) => [futures.residuals.from(next)]));
    });
  return (
    budget.spent < budget.limit &&
    ifDecided(() => members(group.map(triggerOf).reduce(union)).filter(differs).length < 2) === true
  );
}

function reportChoice(
  { budget, report }: Context,
  flow: Flow,
  group: readonly Choice[],
  openings: Id[],
  isMild: boolean,
): void {
  const origin = group[0].node.choice as Origin;
  const initiators = flow.lifelineTable.namesIn(group.map(triggerOf).reduce(union));
  const pair = initiators.length === 2;
  const resolutions = group.map((choice) => new Resolution(flow, choice.node, triggerOf(choice), budget));
  let verdict: Verdict | undefined;
  for (const [index, { node }] of group.entries())
    verdict ??= undecidable(flow, node, resolutions[index], pair ? 'both' : 'them all');
  verdict ??= decidable(flow, resolutions);
  const detectors = isCompeting(origin)
    ? flow.lifelineTable.namesIn(group.map((choice) => detectorsOf(flow, choice, budget)).reduce(union))
    : undefined;
  const detection =
    detectors &&
    (detectors.length > 0 ? `${listed(detectors)} can detect the collision.` : 'No lifeline can detect the collision.');
  report({
    severity: isMild ? 'note' : 'warning',
    diagram: origin.diagram,
    element: origin.element,
    names: [origin.label],
    title: `${detectors ? 'Competing initiatives' : 'Non-local choice'} ${whereChosen(origin)}`,
    message: `${listed(initiators)} can ${pair ? 'both' : 'all'} act first in the choice ${whereChosen(origin)}, so they may take different branches. ${detection ?? (isMild ? 'All but one of them go on alike in every branch.' : verdict.advice)}`,
    marks: {
      subject: [origin.element],
      rivals: distinct(openings),
      ...verdict.marks,
    },
    choice: {
      node: origin.label,
      initiators,
      branches: group[0].branches.map((branch) => flow.lifelineTable.namesIn(branch)),
      detectors,
      ...verdict.details,
    },
    witness: verdict.witness,
  });
}

export const nonLocalChoice: Check = {
  id: 'non-local-choice',
  run(context) {
    const { flow, choices } = choicesOf(context.flow);
    const openingsOf = openingFinder(context.budget);
    const groups = choicesByOrigin(choices, (choice) => members(triggerOf(choice)).length > 1);
    const [alphabet, spare] = [new Alphabet(), new Budget(comparisonStates)];
    for (const group of groups.reverse())
      reportChoice(context, flow, group, group.flatMap(openingsOf), mattersToOne(group, alphabet, spare));
  },
};
