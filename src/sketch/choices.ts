import { listed } from '../basics/wording';
import type { Fragment } from '../model/document';
import { endsWorkInFlight, openToEachOther, timesOutMeanwhile } from './evidence';
import type { Message, Script } from './script';
import { isCounted, isNoMessage, isPerson, isPhaseBetween } from './signs';
import { assuming, reasonsAmong, type Guess } from './verdict';
import { readsAsCancelling } from './words';

/** The first message of a lifeline that can begin a branch. */
export interface Opening {
  readonly script: Script;
  readonly message: Message;
}

/** Two messages that can cross. The first is the one that disturbs the other. */
export interface Crossing {
  readonly messages: readonly [Message, Message];
  readonly evidence: readonly string[];
}

function crossingOf(one: Opening, other: Opening, fragment: Fragment | undefined): Crossing | undefined {
  const messages = [one.message, other.message] as const;
  if (messages.some(isNoMessage)) return undefined;
  const timeout = timesOutMeanwhile(...messages, fragment);
  // A delay before a timeout is the wait itself.
  if (!timeout && one.script === other.script && isPhaseBetween(one.script, ...messages)) return undefined;
  // Both sides know when a counted loop is over, so only a cancel cuts into it.
  if (fragment && isCounted(fragment) && !readsAsCancelling(one.message.label)) return undefined;
  // A person waits their turn, though not to end something.
  const takesTurns = messages.some(({ from }) => isPerson(from));
  const mutual = takesTurns ? undefined : openToEachOther(...messages);
  const evidence = reasonsAmong([endsWorkInFlight(...messages), timeout, mutual]);
  return evidence.length > 0 ? { messages, evidence } : undefined;
}

/** The pair of openings with the most evidence that their crossing does harm. */
export const crossingAmong = (openings: readonly Opening[], fragment: Fragment | undefined): Crossing | undefined =>
  openings
    .flatMap((one) => openings.flatMap((other) => crossingOf(one, other, fragment) ?? []))
    .sort((one, other) => other.evidence.length - one.evidence.length)
    .at(0);

export const guessAtChoice = (initiators: readonly string[], crossing: Crossing | undefined): Guess =>
  crossing
    ? { evidence: crossing.evidence }
    : assuming('one-decides', `One of ${listed(initiators)} decides, and the rest wait to hear of it.`);

/** For what goes wrong because a lifeline mistakes the branch. Real messages mostly say more than their labels. */
export const guessAtMistakenBranch = (lifeline: string): Guess =>
  assuming('one-decides', `${lifeline} can tell which branch was taken, by something that is not drawn.`);
