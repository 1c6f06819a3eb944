import { cached, distinct } from '../../basics/collections';
import { counted, quoted } from '../../basics/wording';
import { acceptancesAt } from '../../model/acceptances';
import type { Overtaken } from '../../model/document';
import type { Id } from '../../model/ids';
import type { Block, Step } from '../../semantics/blocks/block';
import { drawnOrder } from '../../semantics/blocks/order';
import { Budget, ifDecided } from '../../semantics/budget';
import { occurrenceOf, type Occurrence } from '../../semantics/occurrence';
import { graphNodeOf, nodesOn } from '../../semantics/walks/path-witness';
import { pathTo } from '../../semantics/walks/paths';
import { hasDone } from '../../semantics/wording';
import type { Ruling } from '../../timing/excuse';
import type { Context, Finding, NamedCheck } from '../check';
import { acyclicOrder } from '../shared/acyclic-order';
import { splitByAcceptance, type RacePart } from './accepted';
import { explainRace, raceFields, type RaceDetails, type RaceFields } from './details';
import example from './example.mpr?raw';
import { findRaces } from './find';
import { raceFixer } from './fixes';
import { raceJudge } from './judge';
import { listedRivals, type Race, type Rival } from './pairs';
import { resolvability } from './resolvable';
import { affectedRounds, type Rounds } from './rounds';
import { findTimedRaces } from './timed';
import { raceWitness } from './witness';

/** Naming the affected rounds is a courtesy, and must not hold up the races themselves. */
const roundsBudget = 300_000;

/** A racy log names each event many times over, so its findings share these. */
const occurrencesIn = cached((block: Block) => block.steps.map((step) => occurrenceOf(block, step)));

function roundsSentence({ earlierRounds, receiveRounds }: Rounds, receive: Occurrence, rival: Occurrence): string {
  if (earlierRounds === 'every' && receiveRounds === 'every') return ' Every round of the loop is affected.';
  const part = (rounds: string | undefined, { label }: Occurrence): string =>
    rounds === undefined
      ? ''
      : ` ${rounds === 'every' ? 'Every' : `Only the ${rounds}`} round of the loop around ${quoted(label)} is affected.`;
  return part(earlierRounds, rival) + part(receiveRounds, receive);
}

/** The message that comes too early, and what it overtakes. Namesakes are told apart by their senders. */
function pairWords(
  { block, receive: step }: Race,
  { event }: Rival,
  receive: Occurrence,
  other: Occurrence,
): [string, string] {
  const areNamesakes =
    event.kind === 'receive' && other.label === receive.label && event.peer >= 0 && event.peer !== step.peer;
  const withSender = ({ label, peer }: Step): string =>
    quoted(label) + (areNamesakes ? ` from ${block.lifelineTable.names[peer]}` : '');
  return [withSender(step), other.kind === 'receive' ? withSender(event) : hasDone(other)];
}

function raceSentence({ block, receive, count }: Race, rival: Rival, early: string, late: string): string {
  const where =
    rival.block.chart !== block.chart
      ? ` in ${rival.block.chart.name}`
      : rival.block === block && rival.route
        ? ' in the round before'
        : '';
  const more = count > 1 ? `, and before ${counted(count - 1, 'other earlier event')}` : '';
  return `${early} can reach ${block.lifelineTable.names[receive.lifeline]} before ${late}${where}${more}.`;
}

const overtakenOf = (listed: readonly Occurrence[], count: number): Overtaken => ({
  labels: listed.map(({ label }) => label),
  more: count - listed.length,
});

/** A picture with little room keeps the first rival, which must be the one that the sentence names. */
const leadFirst = (rivals: readonly Occurrence[], lead: Occurrence): Id[] =>
  distinct([lead, ...rivals].map(({ id }) => id));

function timeSentence(ruling: Ruling | undefined): string {
  if (ruling === 'contradictory') return ' Time was not used here, since its constraints contradict each other.';
  return ruling === 'unknown' ? ' Time may rule this out, but the search for a bound stopped short.' : '';
}

function reportRaces(context: Context<RaceDetails>, find: typeof findTimedRaces): void {
  const { flow } = context;
  const isResolvableIn = resolvability(flow);
  const judge = raceJudge(flow);
  const spare = new Budget(roundsBudget);

  for (const block of flow.nodesByBlock.keys()) {
    acyclicOrder(context, drawnOrder(block));
  }
  const reportPart = ({ race: found, acceptance }: RacePart): void => {
    const { block } = found;
    const { severity, evidence, assumes, lead: rival, isHandled, follows } = judge(found, acceptance !== undefined);
    const own = occurrencesIn(block);
    const named = (one: Rival): Occurrence => (one.block === block ? own : occurrencesIn(one.block))[one.event.index];
    const [receive, other] = [own[found.receive.index], named(rival)];
    const rounds = affectedRounds(flow, found, rival, spare);
    const [early, late] = pairWords(found, rival, receive, other);
    const sentence = raceSentence(found, rival, early, late);
    const rivals = found.rivals.map(named);
    const { route } = rival;
    context.report({
      severity,
      evidence,
      assumes,
      isLeftToSearch: isHandled,
      cause: follows === undefined ? undefined : { check: 'race', element: follows },
      diagram: block.chart,
      element: receive.id,
      names: [receive.lifeline, receive.label],
      overtaken: overtakenOf(rivals, found.count),
      acceptance,
      title: `Race on ${receive.lifeline}`,
      message:
        sentence +
        roundsSentence(rounds, receive, other) +
        (isHandled ? ' The diagram also draws that order.' : '') +
        timeSentence(found.rulings?.get(rival)),
      marks: {
        subject: [receive.id],
        hasArcs: true,
        rivals: leadFirst(rivals, other),
        path: route && ifDecided(() => [...graphNodeOf(route.trail.node), ...nodesOn(pathTo(route, true))]),
      },
      details: {
        receive,
        earlier: rivals,
        resolvable: found.rivals.map(isResolvableIn(found)),
        earlierCount: found.count,
        lead: Math.max(0, found.rivals.indexOf(rival)),
        isHandled,
        earlierRounds: rounds.earlierRounds,
        receiveRounds: rounds.receiveRounds,
      },
      witness: () => raceWitness(flow, found, rival, `${early} arrives before ${late}.`),
    });
  };
  for (const found of find(flow, context.budget)) {
    const acceptances = acceptancesAt(context.document, found.block.chart, found.receive.id, 'race');
    splitByAcceptance(found, acceptances).forEach(reportPart);
  }
}

export const race: NamedCheck<'race', RaceDetails, RaceFields> = {
  id: 'race',
  title: 'Race',
  description:
    'A message is drawn to arrive after another event, but nothing makes it wait. In a real run it can come first.',
  advice:
    'Let a message carry the order, give the receiver a buffer that restores it, or allow both orders with a coregion.',
  example: { extension: 'mpr', text: example },
  run: (context) => reportRaces(context, findTimedRaces),
  merge(graver, other) {
    const [own, others] = [graver.details, other.details];
    const known = new Set(own.earlier.map(({ id }) => id));
    const isNew = others.earlier.map(({ id }) => !known.has(id));
    const joined = <Value>(first: readonly Value[], second: readonly Value[]): Value[] =>
      [...first, ...second.filter((_, index) => isNew[index])].slice(0, listedRivals);
    const details = {
      ...own,
      earlier: joined(own.earlier, others.earlier),
      resolvable: joined(own.resolvable, others.resolvable),
      earlierCount: Math.max(others.earlierCount, own.earlierCount + isNew.filter(Boolean).length),
    };
    const marks = { ...graver.marks, rivals: leadFirst(details.earlier, own.earlier[own.lead]) };
    return { ...graver, details, marks, overtaken: overtakenOf(details.earlier, details.earlierCount) };
  },
  explain: explainRace,
  reportFields: raceFields,
  readsTime: true,
  proposeFixes: raceFixer,
};

/** The same check, with the pairs that time rules out left in. */
export const untimedRace: typeof race = {
  ...race,
  run: (context: Context<RaceDetails>) => reportRaces(context, findRaces),
};

export const isRace = (finding: Finding): finding is Finding<RaceDetails> => finding.check === race.id;
