import type { Id } from './ids';

/** One event as written. The request and the response of a call share the id of their word. */
export interface ProtocolEvent {
  readonly kind: 'event';
  readonly id: Id;
  readonly emits: boolean;
  /** With its `^` or `$`, except in a contract. */
  readonly name: string;
}

/** `NULL` is a `seq` of nothing, and `some` is `||`: one or more of its parts, interleaved. */
export type Term =
  ProtocolEvent | { readonly kind: 'seq' | 'alt' | 'par' | 'some' | 'star'; readonly parts: readonly Term[] };

export interface Component {
  readonly id: Id;
  readonly name: string;
  /** A frame says what the components together do, so it takes part with `!` and `?` swapped. */
  readonly isFrame: boolean;
  readonly term: Term;
}

export interface ProtocolSystem {
  readonly kind: 'protocols';
  readonly id: Id;
  readonly name: string;
  readonly components: readonly Component[];
}

/** What a lifeline may send and receive, as a protocol. */
export interface Contract {
  readonly lifeline: string;
  readonly text: string;
}

export function eventsIn(term: Term, events: ProtocolEvent[] = []): ProtocolEvent[] {
  if (term.kind === 'event') events.push(term);
  else for (const part of term.parts) eventsIn(part, events);
  return events;
}

export const eventWord = ({ emits, name }: Pick<ProtocolEvent, 'emits' | 'name'>): string => (emits ? '!' : '?') + name;
