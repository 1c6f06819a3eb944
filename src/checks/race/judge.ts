import { getOrAdd } from '../../basics/collections';
import { quoted } from '../../basics/wording';
import { isMessageEvent } from '../../model/document';
import type { Id } from '../../model/ids';
import { readingOf } from '../../model/reading';
import { isDelivery, type Step } from '../../semantics/blocks/block';
import type { Flow } from '../../semantics/lowering/flow';
import { guessAtRace, type Declared } from '../../sketch/races';
import { scriptOf } from '../../sketch/script';
import { verdictOn, type Verdict } from '../../sketch/verdict';
import type { Term } from '../../timing/system';
import { termsOf } from '../../timing/terms';
import { termText } from '../../timing/words';
import { isDeclared } from '../shared/declared';
import { handledTest } from './handled';
import type { Race, Rival } from './pairs';
import { resolvability } from './resolvable';

export interface Judgement extends Verdict {
  /** The overtaken event that the finding names. */
  readonly lead: Rival;
  readonly isHandled?: boolean;
  /** An earlier receive that overtakes the same event for the same reason. */
  readonly follows?: Id;
}

/** An exact diagram of more events than this is a log, whose labels hold no evidence that is worth the time. */
const mostWeighedSteps = 1000;

/** What is given of the time that a receive's message takes. */
function boundOnTravel(flow: Flow, step: Step): Term | undefined {
  const { id, leaf, peer, lifeline } = step;
  if (!isDelivery(step) || !isMessageEvent(leaf)) return undefined;
  const terms = termsOf(flow);
  const own = terms
    .at(id)
    .find((one) => one.kind === 'between' && [one.from.element, one.to.element].includes(leaf.partner ?? id));
  return own?.kind === 'between' ? own : terms.delay(peer, lifeline);
}

/** Where a message overtakes a whole call, coming before the request is the harm, and coming before its reply only follows. */
function requestOf({ rivals }: Race, reply: Rival): Rival {
  const before = rivals.slice(rivals.indexOf(reply) + 1).find(({ event }) => event.peer === reply.event.peer);
  const isRequest = rivals.includes(reply) && before?.event.kind === 'send' && before.block === reply.block;
  return isRequest && !reply.route ? before : reply;
}

/** Judges a diagram's races, which must come from top to bottom. */
export function raceJudge(flow: Flow): (race: Race, isAccepted: boolean) => Judgement {
  const { document, subject, lifelineTable } = flow;
  const isSketch = readingOf(document, subject) === 'sketch';
  const isHandled = handledTest(flow);
  const firsts = new Map<Step, Map<number | string, Id>>();
  const declared: Declared = ({ from, to }) => ({
    isDeclared: isDeclared(flow, { from: from.name, to: to.name }),
    reorders: !lifelineTable.delivery(lifelineTable.indexOf(from.name), lifelineTable.indexOf(to.name)).channel.queue
      .keepsOrder,
  });
  const isResolvableIn = resolvability(flow);
  // Without a common cause, no bound says anything about the two messages.
  const shownByBounds = (race: Race): Judgement | undefined => {
    for (const [rival, ruling] of race.rulings ?? []) {
      const bound = ruling === 'possible' ? boundOnTravel(flow, rival.event) : undefined;
      if (bound && isResolvableIn(race)(rival))
        return {
          severity: 'warning',
          lead: rival,
          evidence: [`${termText(document, bound)} lets ${quoted(rival.event.label)} come second`],
        };
    }
    return undefined;
  };
  const weigh = (race: Race, overtaken: Rival): Judgement => {
    const { block, receive, rivals } = race;
    if (!isSketch && block.steps.length > mostWeighedSteps) return { severity: 'warning', lead: overtaken };
    const events = rivals.map(({ event }) => event);
    const { guess, lead } = guessAtRace(scriptOf(block.chart), receive.id, events, declared);
    const verdict = verdictOn(document, subject, guess);
    const isGuessed = verdict.assumes !== undefined && !verdict.assumes.isConfirmed;
    return (
      (isGuessed ? shownByBounds(race) : undefined) ?? {
        ...verdict,
        lead: 'evidence' in guess ? rivals[lead] : verdict.severity === 'note' ? overtaken : requestOf(race, overtaken),
      }
    );
  };
  return (race, isAccepted) => {
    if (!race.overtaken) return { severity: 'note', lead: race.rivals[0] };
    if (isHandled(race)) return { severity: 'note', lead: race.overtaken, isHandled: true };
    const judgement = weigh(race, race.overtaken);
    if (judgement.severity === 'note' || isAccepted) return judgement;
    // One sender's later messages come early for the same reason as its first, and so do those with the same evidence.
    const { id, peer } = race.receive;
    const known = getOrAdd(firsts, judgement.lead.event, () => new Map<number | string, Id>());
    const reason = judgement.evidence?.at(0);
    const first = getOrAdd(known, peer, () => (reason === undefined ? id : getOrAdd(known, reason, () => id)));
    return first === id ? judgement : { follows: first, ...judgement };
  };
}
