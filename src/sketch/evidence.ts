// Evidence that a finding in a sketch is a real hazard. Each gives its reason as a clause, or nothing.

import { cached, firstIndex } from '../basics/collections';
import { quoted } from '../basics/wording';
import type { Chart, Fragment } from '../model/document';
import { rowsOf } from '../model/rows';
import { isDetourAround, isSetOffByReceiver, type Fork, type Message, type Script } from './script';
import {
  isAcknowledgement,
  isAsynchronous,
  isPerson,
  isQueue,
  looksBlocking,
  onlyReads,
  tellsBeforeDoing,
} from './signs';
import {
  accessIn,
  asksFor,
  firstWordOf,
  readsAsCall,
  readsAsCancelling,
  readsAsEnding,
  readsAsEndless,
  readsAsHazard,
  readsAsRegistration,
  readsAsRestart,
  readsAsStart,
  readsAsStream,
  readsAsTimeout,
  readsAsUndoing,
} from './words';

type Reason = string | undefined;

/** It answers nothing, and is not drawn as an answer. */
const isInitiative = ({ request, arrow }: Message): boolean => !request && !arrow.dashed;

function beginAlike(one: Message, other: Message): boolean {
  const word = firstWordOf(one.label);
  return word !== undefined && word === firstWordOf(other.label);
}

export const chainsMeet = (fork: Fork | undefined): Reason =>
  fork &&
  `${fork.early[0].from.name} starts two chains, ${quoted(fork.overtaken[0].label)} and ${quoted(fork.early[0].label)}, and nothing orders them`;

/** An asynchronous arrow lies on a fork, or overtakes an answer. Elsewhere its sender has a trigger that is not drawn. */
export function travelsAsynchronously(early: Message, overtaken: Message, fork?: Fork): Reason {
  const suspects = fork ? [early, ...fork.overtaken] : overtaken.request && !early.request ? [early] : [];
  const message = suspects.find(isAsynchronous);
  return message && overtaken.row < early.row && early.trigger ? `${quoted(message.label)} is asynchronous` : undefined;
}

/** An answer registers nothing. A dashed arrow is one, unless it is a first word that is no call. */
export function overtakesRegistration(early: Message, overtaken: Message): Reason {
  const { arrow, label, isFirstContact } = overtaken;
  const isAnswer = arrow.dashed ? !isFirstContact || readsAsCall(label) : echoesRequest(overtaken);
  return readsAsRegistration(label) && !isAnswer && !readsAsRegistration(early.label)
    ? `it can come before ${overtaken.from.name} has registered, and be missed`
    : undefined;
}

const echoesRequest = ({ request }: Message): boolean => request !== undefined && readsAsRegistration(request.label);

/** Its receiver's next message goes to the sender of `joining`, as the first answer or under the same name. */
const isPassedOn = (message: Message, joining: Message): boolean =>
  message.reaction?.to === joining.from &&
  (message.reaction.request === joining || beginAlike(message, message.reaction));

/** Its receiver turns to a third lifeline on hearing it, before `next` comes. */
const startsWork = ({ from, reaction }: Message, next: Message): boolean =>
  reaction !== undefined && reaction.to !== from && reaction.row < next.row;

/** A registration by its shape alone: a lifeline speaks up, and the next thing to reach its receiver is passed on to it. */
export function overtakesItsAddressee(early: Message, overtaken: Message): Reason {
  const isJoining = isInitiative(overtaken) && overtaken.isFirstContact && !startsWork(overtaken, early);
  const isNext = early.predecessor === overtaken && isInitiative(early) && !isPerson(early.to);
  const areUnlike = ![early, overtaken].some(onlyReads) && !beginAlike(early, overtaken);
  return isJoining && isNext && areUnlike && isPassedOn(early, overtaken)
    ? `${early.to.name} passes it on to ${overtaken.from.name}, which may not be ready for it`
    : undefined;
}

/** A cancel overtakes work. Any other undoing counts where one lifeline sets off both, and the work is relayed. */
export function overtakesWhatItUndoes(early: Message, overtaken: Message, fork: Fork | undefined): Reason {
  const work = fork?.overtaken ?? [overtaken];
  const undoes = readsAsCancelling(early.label) || (work.length > 1 && readsAsUndoing(early.label));
  return undoes && !early.arrow.dashed && !work.some(({ label }) => readsAsUndoing(label))
    ? `${quoted(early.label)} can come before there is anything to undo`
    : undefined;
}

/** It is the first thing that its receiver hears, and it or a step that leads to it is a start. */
const startsItsReceiver = (message: Message, steps: readonly Message[]): boolean =>
  isInitiative(message) &&
  !message.predecessor &&
  steps.some(({ label }) => readsAsStart(label) && !readsAsCall(label));

/** A peer addresses a lifeline that a third has only just started or restarted. To be started is not yet to listen. */
export function overtakesStart(early: Message, overtaken: Message, fork: Fork | undefined): Reason {
  if (overtaken.row > early.row || readsAsCall(overtaken.label) || isPerson(early.to)) return undefined;
  const isStart =
    early.isFirstContact && !early.arrow.dashed && startsItsReceiver(overtaken, fork?.overtaken ?? [overtaken]);
  const isNext = early.predecessor === overtaken && !early.arrow.dashed && !onlyReads(early);
  return (isStart || (isNext && readsAsRestart(overtaken.label))) && !beginAlike(early, overtaken)
    ? `nothing tells ${early.from.name} that ${early.to.name} has started`
    : undefined;
}

/** Two peers take the same two steps, such as a check and then an act, and each begins before the other is done. */
export function interleavesWithPeer(early: Message, overtaken: Message): Reason {
  const [one, other] = [early.previous, overtaken.previous];
  if (!one || !other || one.to !== other.to || early.from === overtaken.from) return undefined;
  const isAct = !onlyReads(early) && !beginAlike(one, early);
  const areSameSteps = isAct && beginAlike(one, other) && beginAlike(early, overtaken);
  return areSameSteps && one.row < overtaken.row && ![one, other, early, overtaken].some(({ arrow }) => arrow.dashed)
    ? `${early.from.name} and ${overtaken.from.name} both act on ${quoted(one.label)}, and neither knows of the other`
    : undefined;
}

const hazardsIn = cached((chart: Chart) =>
  rowsOf(chart).flatMap((item, row) =>
    'label' in item && readsAsHazard(item.label) ? [{ row, label: item.label }] : [],
  ),
);

/** An author draws what goes wrong first, and says so within about this many rows. */
const reachOfRemark = 12;

/** A label or a note nearby speaks of a race or of something stale. */
export function isCalledHazard({ chart }: Script, early: Message, overtaken: Message): Reason {
  if (![early, overtaken].every(isInitiative) || [early, overtaken].every(onlyReads)) return undefined;
  if (overtaken.row > early.row) return undefined;
  const hazards = hazardsIn(chart);
  const next = hazards.at(firstIndex(hazards.length, (at) => hazards[at].row >= overtaken.row));
  return next && next.row <= early.row + reachOfRemark ? `the diagram itself says ${quoted(next.label)}` : undefined;
}

/**
 * Where replies are drawn like any other message, a lifeline is a state machine, and takes each in whatever state it is in.
 * Here it has set off two things, and what comes of the one arrives while it waits for the answer to the other.
 */
export function interruptsExchange(early: Message, overtaken: Message): Reason {
  const request = overtaken.trigger?.from === early.to ? overtaken.trigger : overtaken.request;
  if (!request || looksBlocking(request) || [early, overtaken, request].some(({ arrow }) => arrow.dashed))
    return undefined;
  const isNext = early.predecessor === overtaken && early.from !== overtaken.from && !early.request;
  return isNext && isSetOffByReceiver(early)
    ? `${early.to.name} is still waiting for the answer to ${quoted(request.label)}`
    : undefined;
}

/** The callee sets the early message off before it returns. */
export function overtakesReturnOfItsCall(fork: Fork | undefined): Reason {
  const [callback, { request }] = fork ? [fork.early[0], fork.overtaken[0]] : [undefined, { request: undefined }];
  const isWithin = request && callback && request.row < callback.row && callback.row < (request.reply?.row ?? 0);
  return isWithin && fork?.overtaken.length === 1
    ? `it can come before ${quoted(request.label)} has returned`
    : undefined;
}

/** The callee hands the work on, and its outcome can reach the caller before the callee's own reply. */
export function outcomeOvertakesReply(early: Message, overtaken: Message): Reason {
  const { request } = overtaken;
  return request && !early.request && !isAcknowledgement(overtaken) && isDetourAround(early, overtaken)
    ? `${early.to.name} can hear what came of ${quoted(request.label)} before ${overtaken.from.name} has answered it`
    : undefined;
}

/** Two messages to one lifeline name the same thing, and one of them writes it. At a queue, the read waits for the write. */
export function touchSameThing(one: Message | undefined, other: Message): Reason {
  if (isQueue(other.to)) return undefined;
  const [first, second] = [one?.to === other.to ? accessIn(one.label) : undefined, accessIn(other.label)];
  if (!first || first.thing !== second?.thing || !(first.writes || second.writes)) return undefined;
  return `${first.writes && second.writes ? 'both write' : 'one reads and the other writes'} ${quoted(first.thing)}`;
}

/** A read names what another lifeline has brought, and its sender has not been told that it is there. */
export function readsBeforeItIsThere(early: Message, overtaken: Message, fork: Fork | undefined): Reason {
  const isSupply = isInitiative(overtaken) && !onlyReads(overtaken) && overtaken.row < early.row;
  const isTold = fork !== undefined && !tellsBeforeDoing(fork);
  const isBlindRead = onlyReads(early) && !isQueue(early.to) && !isTold;
  return isSupply && isBlindRead && asksFor(early.label, overtaken.label)
    ? `${early.from.name} asks for what ${overtaken.from.name} brings, and may not find it yet`
    : undefined;
}

/** Each is its sender's own initiative. Dashed arrows are, where they answer nothing and say the same. */
export function openToEachOther(one: Message, other: Message): Reason {
  const areMutual = one.to.name === other.from.name && other.to.name === one.from.name;
  const areSameMove = !one.request && !other.request && beginAlike(one, other);
  return areMutual && (areSameMove || [one, other].every(isInitiative))
    ? `${one.from.name} and ${other.from.name} each begin with a message to the other`
    : undefined;
}

/** One branch is a lifeline's timeout, and another begins with the message that it waits for. */
export function timesOutMeanwhile(timeout: Message, awaited: Message, fragment: Fragment | undefined): Reason {
  const [own, other] = [timeout, awaited].map(({ id }) =>
    fragment?.operands.find(({ items }) => items.some((item) => item.id === id)),
  );
  const isTimeout = own && other && readsAsTimeout(own.guard) && !readsAsTimeout(other.guard);
  // The timeout shows in what the waiting lifeline sends next, or in a clock's message to it.
  const isOfReceiver = timeout.from !== awaited.from && [timeout.from, timeout.to].includes(awaited.to);
  return isTimeout && isOfReceiver && !timeout.arrow.dashed
    ? `${awaited.to.name} can time out while ${quoted(awaited.label)} is on its way`
    : undefined;
}

/** An ending meets work head on, or a cancel and a result both make for one lifeline. */
export function endsWorkInFlight({ from, to, label, arrow }: Message, work: Message): Reason {
  const crosses = to.name === work.from.name && readsAsEnding(label);
  const competes = to.name === work.to.name && from.name !== work.from.name && readsAsCancelling(label);
  return (crosses || competes) && !arrow.dashed ? `${quoted(label)} can cross work in flight` : undefined;
}

export const loopsEndlessly = ({ operands: [{ guard }] }: Fragment): Reason =>
  readsAsEndless(guard) || readsAsStream(guard) ? `the loop ${quoted(guard)} has no end` : undefined;

/** A lifeline that only passes on what the round brings it goes no faster than that. */
export function sendsWithoutWaiting(message: Message, loop: Fragment | undefined): Reason {
  const isPassedOn = loop !== undefined && message.trigger?.fragments.includes(loop) === true;
  return isAsynchronous(message) && !isPassedOn
    ? `${quoted(message.label)} is asynchronous, so nothing slows its sender`
    : undefined;
}
