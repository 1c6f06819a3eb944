import { quoted } from '../basics/wording';
import type { Id } from '../model/ids';
import {
  chainsMeet,
  interleavesWithPeer,
  interruptsExchange,
  isCalledHazard,
  outcomeOvertakesReply,
  overtakesItsAddressee,
  overtakesRegistration,
  overtakesStart,
  overtakesWhatItUndoes,
  overtakesReturnOfItsCall,
  readsBeforeItIsThere,
  touchSameThing,
  travelsAsynchronously,
} from './evidence';
import { forkOf, type Fork, type Message, type Script } from './script';
import {
  areAlikeFromPeers,
  areRepliesToOneFanOut,
  blockingCallIn,
  isAcknowledgement,
  isFinishedStep,
  isInLaterLoop,
  isNoMessage,
  isOneProgram,
  isPerson,
  isPhaseBetween,
  isPoll,
  isRemarkBetween,
  onlyReads,
  passesPerson,
  readsAfterWaiting,
  tellsBeforeDoing,
} from './signs';
import { assuming, reasonsAmong, type Guess } from './verdict';

/** An event that the early message can overtake. */
export interface Overtaken {
  readonly id: Id;
  readonly kind: string;
  readonly label: string;
}

/** What the user has declared of a message's channel. */
export type Declared = (message: Message) => { readonly isDeclared: boolean; readonly reorders: boolean };

const untriggered = ({ id, from, to, label }: Message, before: string): Guess =>
  assuming('undrawn-trigger', `${from.name} sends ${quoted(label)} only once ${to.name} has ${quoted(before)}.`, id);

const anyOrder = (early: Message, overtaken: Message): Guess =>
  assuming(
    'any-order',
    `${early.to.name} can take ${quoted(early.label)} and ${quoted(overtaken.label)} in either order.`,
  );

const blocks = ({ id, from, label }: Message): Guess =>
  assuming('call-blocks', `${from.name} waits until ${quoted(label)} is done.`, id);

const later = (early: Message, overtaken: Message): Guess =>
  assuming('later', `${quoted(early.label)} is sent well after ${quoted(overtaken.label)} has arrived.`);

/** The signs that outweigh any evidence. Only the author’s own word outweighs a new phase. */
function explanation(
  script: Script,
  early: Message,
  overtaken: Message,
  blocking: Message | undefined,
): Guess | undefined {
  const sketched = [early, overtaken].find(isNoMessage);
  if (sketched) return assuming('not-a-message', `The arrow ${quoted(sketched.label)} stands for no single message.`);
  if (isPhaseBetween(script, overtaken, early) && !isCalledHazard(script, early, overtaken))
    return later(early, overtaken);
  if (blocking) return blocks(blocking);
  // Not even a person waits for a registration of which they cannot know.
  const isPersonsMove = isPerson(early.from) && !(early.trigger && overtakesRegistration(early, overtaken));
  if (isPersonsMove || isPoll(early) || readsAfterWaiting(early)) return untriggered(early, overtaken.label);
  if (isPoll(overtaken) || areRepliesToOneFanOut(early, overtaken)) return anyOrder(early, overtaken);
  return undefined;
}

/** The signs that outweigh the mere shape of a race, but no evidence of harm. */
function excuse(script: Script, early: Message, overtaken: Message, fork: Fork | undefined): Guess | undefined {
  if (isRemarkBetween(script, overtaken, early) || isInLaterLoop(early, overtaken)) return later(early, overtaken);
  if (isPerson(early.to) || isAcknowledgement(overtaken) || onlyReads(overtaken) || areAlikeFromPeers(early, overtaken))
    return anyOrder(early, overtaken);
  if (fork && (isFinishedStep(fork) || isOneProgram(fork))) return blocks(fork.overtaken[0]);
  const isEarlyRead = onlyReads(early) && !(fork && tellsBeforeDoing(fork));
  // Nobody can write to a lifeline before it exists.
  return overtaken.creates || isEarlyRead || (fork && passesPerson(fork))
    ? untriggered(early, overtaken.label)
    : undefined;
}

function guessAtPair(script: Script, early: Message, overtaken: Message, declared: Declared): Guess {
  if (early.from === overtaken.from && declared(early).reorders)
    return { evidence: [`the channel from ${early.from.name} is declared to keep no order`] };
  const fork = forkOf(early, overtaken);
  // Whether a call blocks is not guessed where its channel is declared.
  const guessable = fork && !declared(fork.overtaken[0]).isDeclared ? fork : undefined;
  // A start returns before its receiver is ready, and a cancel does not wait for its call.
  const unblocked = reasonsAmong([
    overtakesStart(early, overtaken, fork),
    overtakesWhatItUndoes(early, overtaken, fork),
  ]);
  const harm = reasonsAmong([
    touchSameThing(early, overtaken) ?? readsBeforeItIsThere(early, overtaken, fork),
    overtakesRegistration(early, overtaken) ?? overtakesItsAddressee(early, overtaken),
    overtakesReturnOfItsCall(fork) ?? outcomeOvertakesReply(early, overtaken),
    interleavesWithPeer(early, overtaken),
    ...unblocked,
    isCalledHazard(script, early, overtaken),
  ]);
  const blocking = guessable && unblocked.length === 0 ? blockingCallIn(guessable) : undefined;
  const sign =
    explanation(script, early, overtaken, blocking) ??
    (harm.length === 0 ? excuse(script, early, overtaken, guessable) : undefined);
  if (sign) return sign;
  const shape = [chainsMeet(fork), interruptsExchange(early, overtaken), travelsAsynchronously(early, overtaken, fork)];
  const evidence = [...harm, ...reasonsAmong(shape)];
  if (evidence.length > 0) return { evidence };
  return early.trigger && overtaken.request ? anyOrder(early, overtaken) : untriggered(early, overtaken.label);
}

/** Farther events are seldom the point, and a long log has very many. */
const mostWeighed = 12;

/**
 * Weighs a race in which a receive is overtaken. `lead` is the index of the overtaken event with the most evidence:
 * a receive, or a send that touches what the early message will make its receiver touch.
 */
export function guessAtRace(
  script: Script,
  receive: Id,
  events: readonly Overtaken[],
  declared: Declared,
): { guess: Guess; lead: number } {
  const early = script.messages.get(receive);
  const nearest = Math.max(
    0,
    events.findIndex(({ kind }) => kind === 'receive'),
  );
  if (!early) return { guess: { evidence: [] }, lead: nearest };
  const guessAt = ({ id, kind, label }: Overtaken): Guess | undefined => {
    const other = script.messages.get(id);
    if (kind === 'receive') return other ? guessAtPair(script, early, other, declared) : untriggered(early, label);
    const clash =
      kind === 'send' &&
      other &&
      !explanation(script, early, other, undefined) &&
      touchSameThing(early.reaction, other);
    const reaction = `it leads to ${quoted(early.reaction?.label ?? '')}, and ${clash}`;
    return other && clash ? { evidence: reasonsAmong([reaction, travelsAsynchronously(early, other)]) } : undefined;
  };
  let best = { guess: guessAt(events[nearest]) ?? untriggered(early, events[nearest].label), lead: nearest };
  for (const [lead, event] of events.slice(0, mostWeighed).entries()) {
    const guess = lead === nearest ? undefined : guessAt(event);
    if (guess && weightOf(guess) > weightOf(best.guess)) best = { guess, lead };
  }
  return best;
}

const weightOf = (guess: Guess): number => ('evidence' in guess ? guess.evidence.length : 0);
