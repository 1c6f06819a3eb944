import { addIfNew } from '../../basics/collections';
import { abridged, counted, listed } from '../../basics/wording';
import { eventWord, type ProtocolEvent, type ProtocolSystem } from '../../model/protocol';
import { bindingsOf, type Thread } from '../../protocols/threads';
import type { Check } from '../check';
import { capitalised, whoIs } from './replay';

/** Each event that a thread can emit, once, with the threads that accept it. */
function* emitted(system: ProtocolSystem): Generator<[Thread, ProtocolEvent, Thread[]]> {
  const bindings = bindingsOf(system);
  for (const thread of bindings.threads) {
    const seen = new Set<string>();
    for (const event of thread.events)
      if (event.emits && addIfNew(seen, event.name)) yield [thread, event, bindings.partnersOf(thread, event)];
  }
}

export const unacceptedEvent: Check = {
  id: 'unaccepted-event',
  structural: true,
  run({ document: { protocols }, report }) {
    if (!protocols) return;
    const bindings = bindingsOf(protocols);
    const accepted = new Map(
      bindings.threads.flatMap(({ events }) =>
        events.flatMap(({ emits, name }) => (emits ? [] : [[name.toLowerCase(), name] as const])),
      ),
    );
    for (const [thread, { id, name }, partners] of emitted(protocols)) {
      // A method that nobody calls is never answered, which is no fault.
      const request = { emits: false, name: name.replace(/\$$/, '^') };
      const isUnused =
        name.endsWith('$') &&
        thread.events.some((event) => eventWord(event) === eventWord(request)) &&
        bindings.partnersOf(thread, request).length === 0;
      if (partners.length > 0 || isUnused) continue;
      const similar = accepted.get(name.toLowerCase());
      report({
        severity: 'warning',
        diagram: protocols,
        element: id,
        names: [thread.component.name, name],
        title: `Nobody accepts ${name}`,
        message: `${capitalised(thread)} emits ${name}, and no other component ever accepts it.${similar && similar !== name ? ` ${similar} differs only in letter case.` : ''}`,
        marks: { subject: [id] },
      });
    }
  },
};

export const ambiguousEvent: Check = {
  id: 'ambiguous-event',
  structural: true,
  run({ document: { protocols }, report }) {
    const done = new Set<string>();
    for (const [, { name }, partners] of protocols ? emitted(protocols) : []) {
      if (!protocols || partners.length < 2 || !addIfNew(done, name)) continue;
      const [first, element, ...others] = partners.map(
        ({ events }) => events.find((event) => !event.emits && event.name === name)?.id ?? 0,
      );
      report({
        severity: 'warning',
        diagram: protocols,
        element,
        names: [name],
        title: `${name} has ${counted(partners.length, 'acceptor')}`,
        message: `${name} is accepted by ${listed(abridged(partners.map(whoIs)))}. The checks let any of them that is ready take it.`,
        marks: { subject: [element], rivals: [first, ...others] },
      });
    }
  },
};
