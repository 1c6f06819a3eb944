import { Alphabet } from '../../automata/alphabet';
import { Futures } from '../../automata/futures';
import { members } from '../../basics/bits';
import { distinct, groupBy } from '../../basics/collections';
import { abridged, counted, listed, quoted } from '../../basics/wording';
import type { Id } from '../../model/ids';
import { attempt } from '../../model/well-formed';
import { Budget, ifDecided } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import type { Origin } from '../../semantics/lowering/plan';
import type { FlowNode } from '../../semantics/lowering/unit';
import { occurrenceOf } from '../../semantics/occurrence';
import { choicesOf, type Choice } from '../../semantics/walks/initiators';
import { nodesOn, pathWitness } from '../../semantics/walks/path-witness';
import { pathBefore, pathTo, union, type Path } from '../../semantics/walks/paths';
import { costOf } from '../../semantics/walks/walk';
import type { Marks } from '../../semantics/witness';
import { whereChosen } from '../../semantics/wording';
import { guessAtChoice, type Crossing } from '../../sketch/choices';
import { verdictOn } from '../../sketch/verdict';
import type { NamedCheck, Context, Report } from '../check';
import { choicesByOrigin, openingFinder, triggerOf } from '../shared/choices';
import { detectorsOf, isCompeting } from './competing';
import { causesAmong, crossingAt } from './crossings';
import { Resolution } from './deciding';
import { choiceFields, explainChoice, type ChoiceDetails, type ChoiceFields } from './details';
import example from './example.mpr?raw';
import { choiceFixer } from './fixes';
import { branchesAt, isAccident } from './fixes-timing';

type Decision = Pick<Report, 'witness'> & {
  advice: string;
  marks: Omit<Marks, 'subject'>;
  details: Omit<ChoiceDetails, 'node' | 'initiators' | 'branches'>;
};

function undecidable(flow: Flow, node: FlowNode, resolution: Resolution, everyone: string): Decision | undefined {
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

function decidable(flow: Flow, resolutions: readonly Resolution[]): Decision {
  const found = resolutions.flatMap((resolution) =>
    resolution.decidingEvents().map((deciding) => ({ ...deciding, resolution })),
  );
  const deciding = [...groupBy(found, ({ event }) => event).values()].map(([first]) => first);
  const carriersOf = (one: (typeof deciding)[number]): Id[] =>
    ifDecided(() => one.resolution.carriers(one, pathTo(one.route, true))) ?? [];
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
  const advice = `Add the decision to ${listed(abridged(labels), 'or')}${labels.length > 1 ? ', whichever comes last' : ''}: it reaches them in time, and would have to say which branch to take for ${bound}.`;
  const [nearest] = deciding;
  return {
    advice,
    marks: { remedies: decidingEvents.map(({ id }) => id), carriers: distinct(deciding.flatMap(carriersOf)) },
    details: { decidable: true, decidingEvents, rounds },
    witness: () =>
      pathWitness([['', [...pathBefore(flow, nearest.route), ...pathTo(nearest.route, true)]]], advice, {
        subject: [],
        remedies: [nearest.event.id],
        carriers: carriersOf(nearest),
      }),
  };
}

/** A message could carry the decision, if only its sender knew it. */
const unforeseeable = ({ details }: Decision): Decision => ({
  advice:
    'Nobody chooses a timeout or a loss, so no earlier message can announce it. Draw what happens when the two cross.',
  marks: {},
  details,
});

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

/** A non-local choice, as it stands at one node or fragment. */
interface Contest {
  readonly group: readonly Choice[];
  readonly origin: Origin;
  readonly openings: readonly Id[];
  readonly isMild: boolean;
  readonly crossing: Crossing | undefined;
}

const crossingSentence = ({ messages: [one, other] }: Crossing): string =>
  `${quoted(one.label)} from ${one.from.name} can cross ${quoted(other.label)} from ${other.from.name}. `;

function reportChoice(
  { budget, report }: Context<ChoiceDetails>,
  flow: Flow,
  { group, origin, openings, isMild, crossing }: Contest,
  cause: Id | undefined,
): void {
  const initiators = flow.lifelineTable.namesIn(group.map(triggerOf).reduce(union));
  const pair = initiators.length === 2;
  const resolutions = group.map((choice) => new Resolution(flow, choice.node, triggerOf(choice), budget));
  let decision: Decision | undefined;
  for (const [index, { node }] of group.entries())
    decision ??= undecidable(flow, node, resolutions[index], pair ? 'both' : 'them all');
  if (!decision) {
    const isAccidental = attempt(() => branchesAt(flow.document, origin.element))?.some(isAccident);
    decision = isAccidental ? unforeseeable(decidable(flow, resolutions)) : decidable(flow, resolutions);
  }
  const detectors = isCompeting(origin)
    ? flow.lifelineTable.namesIn(group.map((choice) => detectorsOf(flow, choice, budget)).reduce(union))
    : undefined;
  const detection =
    detectors &&
    (detectors.length > 0 ? `${listed(detectors)} can detect the collision.` : 'No lifeline can detect the collision.');
  const judged = verdictOn(flow.document, flow.subject, guessAtChoice(initiators, crossing));
  report({
    ...(isMild && judged.severity === 'warning' ? { severity: 'note' } : judged),
    cause: cause === undefined ? undefined : { check: nonLocalChoice.id, element: cause },
    diagram: origin.diagram,
    element: origin.element,
    names: [origin.label],
    title: `${detectors ? 'Competing initiatives' : 'Non-local choice'} ${whereChosen(origin)}`,
    message: `${crossing ? crossingSentence(crossing) : ''}${listed(initiators)} can ${pair ? 'both' : 'all'} act first in the choice ${whereChosen(origin)}, so they may take different branches. ${detection ?? (isMild ? 'All but one of them go on alike in every branch.' : decision.advice)}`,
    marks: {
      subject: [origin.element],
      rivals: distinct(openings),
      caption: `${initiators.join(', ')} compete`,
      ...decision.marks,
    },
    isSuspicion: true,
    // Competing initiatives are those that cannot be coordinated.
    isFixable: !detectors,
    details: {
      node: origin.label,
      initiators,
      branches: group[0].branches.map((branch) => flow.lifelineTable.namesIn(branch)),
      detectors,
      ...decision.details,
    },
    witness: decision.witness,
  });
}

export const nonLocalChoice: NamedCheck<'non-local-choice', ChoiceDetails, ChoiceFields> = {
  id: 'non-local-choice',
  title: 'Non-local choice',
  description:
    'Different lifelines begin the branches of a choice. Neither knows what the other has chosen, so they can take different branches.',
  advice: 'Carry the decision on an earlier message that reaches both, or let one lifeline begin every branch.',
  example: { extension: 'mpr', text: example },
  ignoresTime: true,
  run(context) {
    const { flow, choices } = choicesOf(context.flow);
    const openingsOf = openingFinder(context.budget);
    const groups = choicesByOrigin(choices, (choice) => members(triggerOf(choice)).length > 1);
    const [alphabet, spare] = [new Alphabet(), new Budget(comparisonStates)];
    const contests = groups.reverse().map((group): Contest => {
      const [origin, openings] = [group[0].node.choice as Origin, group.flatMap(openingsOf)];
      const isMild = mattersToOne(group, alphabet, spare);
      return { group, origin, openings, isMild, crossing: isMild ? undefined : crossingAt(flow, origin, openings) };
    });
    const causes = causesAmong(
      new Map(contests.flatMap(({ origin, crossing }) => (crossing ? [[origin.element, crossing] as const] : []))),
    );
    for (const contest of contests) reportChoice(context, flow, contest, causes.get(contest.origin.element));
  },
  explain: explainChoice,
  reportFields: choiceFields,
  proposeFixes: choiceFixer,
};
