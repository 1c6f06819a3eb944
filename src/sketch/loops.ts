import { quoted } from '../basics/wording';
import type { Fragment } from '../model/document';
import { loopsEndlessly, sendsWithoutWaiting } from './evidence';
import type { Message } from './script';
import { hasDrawnEnd, isFiniteOrPaced, isNoMessage, isPeriodicReport, looksBlocking, waitsEachRound } from './signs';
import { assuming, reasonsAmong, type Guess } from './verdict';

/** The loops without an upper bound around a message, outermost first. */
export const endlessLoopsAround = ({ fragments }: Message): Fragment[] =>
  fragments.filter(({ operator, bounds }) => operator === 'loop' && !/^\d+$/.test(bounds?.max ?? ''));

/** Weighs a message that can pile up. `isDeclared` is set where the user has chosen its channel's kind. */
export function guessAtDivergence(message: Message, isDeclared: boolean): Guess {
  const { id, from, to, label } = message;
  if (isNoMessage(message))
    return assuming('not-a-message', `The arrow ${quoted(label)} stands for no single message.`);
  if (looksBlocking(message) && !isDeclared)
    return assuming('call-blocks', `${from.name} waits until ${quoted(label)} is done.`, id);
  const loops = endlessLoopsAround(message);
  const seemsBounded = (loop: Fragment): boolean =>
    hasDrawnEnd(message, loop) || waitsEachRound(message, loop) || isPeriodicReport(message);
  const open = loops.filter((loop) => !isFiniteOrPaced(loop) && (isDeclared || !seemsBounded(loop)));
  const declared = isDeclared ? `the declared channel lets ${from.name} run ahead` : undefined;
  const evidence = reasonsAmong([...open.map(loopsEndlessly), sendsWithoutWaiting(message, loops.at(-1)), declared]);
  return evidence.length > 0 && (open.length > 0 || loops.length === 0)
    ? { evidence }
    : assuming('loop-ends', `The loop around ${quoted(label)} ends, or is slow enough for ${to.name}.`);
}
