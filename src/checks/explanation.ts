import type { Id } from '../model/ids';
import type { Occurrence } from '../semantics/occurrence';

/** Who sends to whom, with the channel that is at fault. */
export interface TrafficFigure {
  readonly title: string;
  readonly from: string;
  readonly to: string;
  readonly traffic: readonly { readonly from: string; readonly to: string }[];
}

export interface EventList {
  readonly kind: 'events';
  readonly title: string;
  readonly events: readonly Occurrence[];
  /** Set where there are more than those listed. */
  readonly total?: number;
  /** A word beside each event. */
  readonly asides?: readonly string[];
}

export type Section = EventList | { readonly kind: 'remark'; readonly text: string };

/** An edit by which the author says what the diagram means. Unlike a fix, it is not verified. */
export type Control =
  { readonly kind: 'bound-loop'; readonly loop: Id } | { readonly kind: 'competing'; readonly isOn: boolean };

/** What a finding's card shows below its fixes. It is plain data, so the page need not load the checks. */
export interface Explanation {
  readonly sections?: readonly Section[];
  readonly controls?: readonly Control[];
}
