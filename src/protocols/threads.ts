import { addTo, cached, groupBy, reachable } from '../basics/collections';
import {
  eventsIn,
  eventWord,
  type Component,
  type ProtocolEvent,
  type ProtocolSystem,
  type Term,
} from '../model/protocol';

/** A part of a component that runs independently of its other parts. */
export interface Thread {
  readonly component: Component;
  /** For a frame, with `!` and `?` swapped. */
  readonly term: Term;
  readonly events: readonly ProtocolEvent[];
}

const inverted = (term: Term): Term =>
  term.kind === 'event' ? { ...term, emits: !term.emits } : { ...term, parts: term.parts.map(inverted) };

const operandsOf = (term: Term): readonly Term[] => (term.kind === 'par' ? term.parts.flatMap(operandsOf) : [term]);

/** Sorts items into groups that have no key in common. */
function apart<Item>(items: readonly Item[], keysOf: (item: Item) => readonly string[]): Item[][] {
  const keys = new Map(items.map((item) => [item, keysOf(item)]));
  const holders = new Map<string, Item[]>();
  for (const [item, own] of keys) for (const key of own) addTo(holders, key, item);
  const groups = new Map<Item, Item>();
  for (const item of items) {
    if (groups.has(item)) continue;
    for (const member of reachable([item], (one) =>
      (keys.get(one) ?? []).flatMap((key) => holders.get(key)?.splice(0) ?? []),
    ))
      groups.set(member, item);
  }
  return [...groupBy(items, (item) => groups.get(item)).values()];
}

/** The operands of a top-level `|` are never multiplied out, unless they share an event. */
export const independentParts = (term: Term): Term[] =>
  apart(operandsOf(term), (operand) => eventsIn(operand).map(eventWord)).map((parts) =>
    parts.length === 1 ? parts[0] : { kind: 'par', parts },
  );

/** The threads of a system, and who can accept what. */
export class Bindings {
  readonly threads: readonly Thread[];
  private readonly holders = new Map<string, Thread[]>();

  constructor({ components }: ProtocolSystem) {
    this.threads = components.flatMap((component) =>
      independentParts(component.isFrame ? inverted(component.term) : component.term).map((term) => ({
        component,
        term,
        events: eventsIn(term),
      })),
    );
    for (const thread of this.threads)
      for (const word of new Set(thread.events.map(eventWord))) addTo(this.holders, word, thread);
  }

  /** The threads of other components that have the other side of an event. */
  partnersOf({ component }: Thread, { emits, name }: Pick<ProtocolEvent, 'emits' | 'name'>): Thread[] {
    return this.holders.get(eventWord({ emits: !emits, name }))?.filter((other) => other.component !== component) ?? [];
  }

  /** The groups of threads that never meet. */
  groups(): Thread[][] {
    return apart(this.threads, ({ events }) => events.map(({ name }) => name));
  }
}

export const bindingsOf: (system: ProtocolSystem) => Bindings = cached(
  (system: ProtocolSystem) => new Bindings(system),
);
