import { addIfNew } from '../../basics/collections';
import type { ProtocolEvent, ProtocolSystem } from '../../model/protocol';
import { bindingsOf, type Thread } from '../../protocols/threads';

/** Each event that a thread can emit, once, with the threads that accept it. */
export function* emitted(system: ProtocolSystem): Generator<[Thread, ProtocolEvent, Thread[]]> {
  const bindings = bindingsOf(system);
  for (const thread of bindings.threads) {
    const seen = new Set<string>();
    for (const event of thread.events)
      if (event.emits && addIfNew(seen, event.name)) yield [thread, event, bindings.partnersOf(thread, event)];
  }
}
