import { addTo, cached } from '../../basics/collections';
import { isTimerEvent, type LocalEvent } from '../../model/document';
import { timerName } from '../../model/time';
import type { Block, Step } from '../../semantics/blocks/block';

export type TimerStep = Step & { readonly leaf: LocalEvent };

export const isTimerStep = (step: Step): step is TimerStep => step.kind === 'action' && isTimerEvent(step.leaf);

export const isStart = ({ leaf }: Step): boolean => leaf.kind === 'start-timer';

/** A timer belongs to its lifeline. */
export const timerOf = ({ lifeline, leaf }: TimerStep): string => `${lifeline} ${timerName(leaf)}`;

/** The events of each timer in a block, in the order of rows. */
export const timersIn: (block: Block) => ReadonlyMap<string, readonly TimerStep[]> = cached(({ localSteps }: Block) => {
  const timers = new Map<string, TimerStep[]>();
  for (const step of localSteps) if (isTimerStep(step)) addTo(timers, timerOf(step), step);
  return timers;
});

/** A timer's name as its author wrote it. */
export const shownName = (event: LocalEvent): string => event.label.replace(/(?<=\S)\s*[[(].*[\])]$/s, '');
