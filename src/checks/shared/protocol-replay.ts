import { arcOn } from '../../automata/automaton';
import { getOrAdd } from '../../basics/collections';
import type { Item } from '../../model/document';
import type { Id } from '../../model/ids';
import type { Component, ProtocolSystem } from '../../model/protocol';
import { automatonOf, type ProtocolArc, type ProtocolAutomaton } from '../../protocols/automaton';
import type { Exchange } from '../../protocols/composition';
import type { Trace } from '../../protocols/explore';
import { bindingsOf, type Thread } from '../../protocols/threads';
import { Budget, GaveUp } from '../../semantics/budget';
import { ChartComposer } from '../../semantics/walks/composer';
import type { Witness } from '../../semantics/witness';

const longestDrawn = 20_000;

/** Runs a trace on the protocols as written, to find the words of the text that make it. */
export class Replay {
  /** For each exchange, its emitter's word and its acceptor's. */
  readonly words: (readonly [Id, Id | undefined])[];
  private readonly progress = new Map<Thread, { automaton: ProtocolAutomaton; state: number }>();

  constructor(
    private readonly system: ProtocolSystem,
    readonly trace: Trace,
  ) {
    const step = (thread: Thread, word: string, isTaken: boolean): Id => {
      const own = this.progressOf(thread);
      const { to, sources } = arcOn(own.automaton, own.state, word) as ProtocolArc;
      if (isTaken) own.state = to;
      return sources[0];
    };
    this.words = trace.map(({ emitter, acceptor, name }) => [
      step(emitter, `!${name}`, acceptor !== undefined),
      acceptor && step(acceptor, `?${name}`, true),
    ]);
  }

  private progressOf(thread: Thread): { automaton: ProtocolAutomaton; state: number } {
    return getOrAdd(this.progress, thread, () => ({
      automaton: automatonOf(thread.term, new Budget(Infinity), false),
      state: 0,
    }));
  }

  /** What a thread can accept at the end. */
  awaitedBy(thread: Thread): { name: string; source: Id }[] {
    const { automaton, state } = this.progressOf(thread);
    return automaton
      .arcsFrom(state)
      .flatMap(({ label: word, sources: [source] }) => (word[0] === '?' ? { name: word.slice(1), source } : []));
  }

  get unfinished(): Thread[] {
    return bindingsOf(this.system).threads.filter(
      (thread) => !this.progressOf(thread).automaton.isFinal(this.progressOf(thread).state),
    );
  }

  /** The trace as a chart, with a lifeline for each component that takes part. From `loopAt` on it repeats. */
  witness(caption: string, notes: readonly (readonly [Thread, string])[], loopAt?: number): Witness {
    const { trace, system } = this;
    if (trace.length > longestDrawn) throw new GaveUp('the shortest trace that shows it is too long to draw');
    const receiverOf = ({ emitter, acceptor, name }: Exchange): Thread | undefined =>
      acceptor ?? bindingsOf(system).partnersOf(emitter, { emits: true, name }).at(0);
    const involved = new Set(
      [
        ...trace.flatMap((exchange) => [exchange.emitter, receiverOf(exchange)]),
        ...notes.map(([thread]) => thread),
      ].map((thread) => thread?.component),
    );
    const composer = new ChartComposer(
      ({ name, isFrame }: Component) => ({ name, type: isFrame ? 'outside the frame' : undefined }),
      system.components.filter((component) => involved.has(component)),
    );
    const idOf = ({ component }: Thread): Id => composer.lifeline(component);
    const subject: Id[] = [];
    const items = trace.flatMap((exchange, index): Item[] => {
      const receiver = receiverOf(exchange);
      const [emitted, accepted = emitted] = this.words[index];
      const [send, ...receives] = composer.message(
        idOf(exchange.emitter),
        receiver ? idOf(receiver) : 'lost',
        exchange.name,
        { send: emitted, receive: accepted },
      );
      if (!exchange.acceptor || index === loopAt) subject.push(send.id);
      return [
        ...(index === loopAt ? [composer.band('Again and again')] : []),
        {
          ...send,
          arrow: { dashed: exchange.name.endsWith('$'), head: exchange.acceptor || !receiver ? undefined : 'cross' },
        },
        ...receives,
      ];
    });
    for (const [thread, label] of notes) items.push(composer.note(thread.component, label));
    return {
      chart: composer.chart('Counterexample', items),
      caption,
      marks: { subject },
      sources: composer.sources,
      subject: undefined,
    };
  }
}

export const whoIs = ({ component: { name, isFrame } }: Thread): string =>
  isFrame ? `the environment of ${name}` : name;

export const capitalised = (thread: Thread): string =>
  thread.component.isFrame ? whoIs(thread).replace('t', 'T') : whoIs(thread);
