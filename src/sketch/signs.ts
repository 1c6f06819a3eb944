// Signs that the author of a sketch left something out, so that a finding is harmless in what they meant.

import type { Fragment, Lifeline, Note } from '../model/document';
import { notesBetween, type Fork, type Message, type Script } from './script';
import {
  namesPerson,
  namesQueue,
  namesStore,
  readsAsAcknowledgement,
  readsAsCall,
  readsAsCounted,
  readsAsCreation,
  readsAsEnded,
  readsAsEndless,
  readsAsMeanwhile,
  readsAsNews,
  readsAsPaced,
  readsAsQuestion,
  readsAsRegistration,
  readsAsReport,
  readsAsWait,
} from './words';

/** A two-headed arrow stands for a whole exchange, and a white one only holds a place. */
export const isNoMessage = ({ arrow, colour }: Message): boolean =>
  arrow.bothWays === true || /^#(?:ffffff|......00$)/i.test(colour ?? '');

function spans({ chart: { lifelines } }: Script, { over, through }: Note, lifeline: Lifeline): boolean {
  if (over === undefined || through === undefined) return over === undefined;
  const [left, right] = [over, through].map((id) => lifelines.findIndex((one) => one.id === id));
  const column = lifelines.indexOf(lifeline);
  return (column - left) * (column - right) <= 0;
}

/** A heading such as “meanwhile” says that what follows does not wait for what went before. */
const breaksBetween = (script: Script, one: Message, other: Message): Note[] =>
  notesBetween(script, one.row, other.row).filter(({ label }) => !readsAsMeanwhile(label));

/** A divider, a delay or a note across all the lifelines of two messages begins a new phase. */
export const isPhaseBetween = (script: Script, one: Message, other: Message): boolean =>
  breaksBetween(script, one, other).some(
    (note) =>
      note.style === 'divider' ||
      note.style === 'delay' ||
      [one.from, other.from, other.to].every((lifeline) => spans(script, note, lifeline)),
  );

/** A note across the receiver and some others may begin a phase, or only describe what follows. */
export const isRemarkBetween = (script: Script, one: Message, other: Message): boolean =>
  breaksBetween(script, one, other).some((note) => spans(script, note, other.to));

/** The early message belongs to a loop that begins below the other, and that runs at its own pace. */
export const isInLaterLoop = (early: Message, overtaken: Message): boolean =>
  early.fragments.some((one) => one.operator === 'loop' && !overtaken.fragments.includes(one));

export const isPerson = ({ type, name }: Lifeline): boolean => type === 'actor' || namesPerson(name);

export const isStore = ({ type, name }: Lifeline): boolean => type === 'database' || namesStore(name);

export const isQueue = ({ type, name }: Lifeline): boolean => type === 'queue' || namesQueue(name);

/** A poll, a watch, a read in a loop or a queue's consumer takes what is there, whenever that comes. */
export const isPoll = ({ label, to, fragments }: Message): boolean =>
  to.type === 'queue' ||
  to.type === 'collections' ||
  (readsAsWait(label) && !readsAsRegistration(label)) ||
  (readsAsQuestion(label) && fragments.some(({ operator }) => operator === 'loop'));

/** Its sender has just waited at the same receiver for what it now reads. */
export const readsAfterWaiting = ({ label, to, previous }: Message): boolean =>
  readsAsQuestion(label) && previous?.to === to && isPoll(previous);

/** Its language calls it asynchronous. A dashed one is a reply. */
export const isAsynchronous = ({ arrow }: Message): boolean => arrow.head === 'open' && !arrow.dashed;

/** A notification drawn dashed. Its sender waits for nothing, even if it reads `name(…)`. */
const isNews = ({ arrow, label }: Message): boolean => arrow.dashed === true && readsAsNews(label);

/** It is drawn as a call whose return was left out, or it makes its receiver. */
export const looksBlocking = (message: Message): boolean =>
  message.creates ||
  readsAsCreation(message.label) ||
  (!isAsynchronous(message) &&
    !isNews(message) &&
    !message.request &&
    (message.activates || readsAsCall(message.label) || isStore(message.to) || isPerson(message.from)));

/** A return that is drawn in some branches only is left out of the rest. */
const alwaysReturns = ({ reply, fragments }: Message): boolean =>
  reply?.arrow.dashed === true && reply.fragments.every((fragment) => fragments.includes(fragment));

/** The call whose end the early chain would wait for. Blocking explains nothing where the early chain left first. */
export function blockingCallIn({ early: [later], overtaken: [first] }: Fork): Message | undefined {
  const isInsideCall = later.request !== undefined && later.request.row < first.row && !isAsynchronous(first);
  return first.row < later.row && !alwaysReturns(first) && (looksBlocking(first) || isInsideCall) ? first : undefined;
}

/** Both chains begin with a call such as `name(…)`, so they are steps of one program. */
export const isOneProgram = ({ early: [one], overtaken: [other] }: Fork): boolean =>
  [one, other].every((call) => readsAsCall(call.label) && !isAsynchronous(call) && !isNews(call) && !call.request);

/** A step that is handed on by plain arrows and no queue. Most authors mean it to be over before its sender goes on. */
export const isFinishedStep = ({ early: [later], overtaken }: Fork): boolean =>
  overtaken[0].row < later.row &&
  overtaken.every((step) => !step.arrow.dashed && !isAsynchronous(step)) &&
  overtaken.slice(1).every(({ from, request }) => !request && !isQueue(from));

/** Their receiver asked for both, and had both requests open at once. */
export const areRepliesToOneFanOut = (early: Message, overtaken: Message): boolean =>
  early.request !== undefined && overtaken.request !== undefined && early.request.row < overtaken.row;

export const areAlikeFromPeers = (early: Message, overtaken: Message): boolean =>
  early.from !== overtaken.from && early.label === overtaken.label;

/** A read that is overtaken only sees what is newer, and one that comes early is mostly repeated. */
export const onlyReads = ({ label }: Message): boolean => readsAsQuestion(label);

/** Its sender passes the word on before it has done its own part, so a read at the far end misses that part. */
export const tellsBeforeDoing = ({ early: [word], overtaken: [deed] }: Fork): boolean =>
  word.row < deed.row && !deed.request;

/** People take their time, and wait to see the effect of what they do. */
export const passesPerson = ({ early, overtaken }: Fork): boolean =>
  [...early, ...overtaken].some(({ from }) => isPerson(from));

export const isAcknowledgement = ({ request, arrow, label }: Message): boolean =>
  (request !== undefined || arrow.dashed === true) && readsAsAcknowledgement(label);

export const isCounted = ({ operator, operands: [{ guard }] }: Fragment): boolean =>
  operator === 'loop' && readsAsCounted(guard);

export const isFiniteOrPaced = ({ operands: [{ guard }] }: Fragment): boolean =>
  readsAsCounted(guard) || readsAsPaced(guard) || readsAsEnded(guard) || readsAsWait(guard);

/** A report of how things stand is sent now and then, whether or not its loop says so. */
export const isPeriodicReport = (message: Message): boolean => readsAsReport(message.label) && !isAsynchronous(message);

/** In each round its sender first waits for an answer from someone, which paces it. */
export const waitsEachRound = ({ from, trigger }: Message, loop: Fragment): boolean =>
  trigger?.request?.from === from && trigger.request.fragments.includes(loop);

/** The diagram goes on below the loop, so its author expects it to end. */
export const hasDrawnEnd = ({ outlived }: Message, loop: Fragment): boolean =>
  outlived.has(loop) && !readsAsEndless(loop.operands[0].guard);
