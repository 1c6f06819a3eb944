import { getOrAdd } from '../../basics/collections';
import { emptyChart, newMessage } from '../../model/chart-edits';
import type { Item, Lifeline } from '../../model/document';
import { newId, type Id } from '../../model/ids';
import type { Component, ProtocolSystem } from '../../model/protocol';
import { automatonOf, type Automaton, type Transition } from '../../protocols/automaton';
import type { Exchange } from '../../protocols/composition';
import type { Trace } from '../../protocols/explore';
import { bindingsOf, type Thread } from '../../protocols/threads';
import { Budget, GaveUp } from '../../semantics/budget';
import type { Witness } from '../check';

const longestDrawn = 20_000;

/** Runs a trace on the protocols as written, to find the words of the text that make it. */
export class Replay {
  /** For each exchange, its emitter's word and its acceptor's. */
  readonly words: (readonly [Id, Id | undefined])[];
  private readonly places = new Map<Thread, { automaton: Automaton; state: number }>();

  constructor(
    private readonly system: ProtocolSystem,
    readonly trace: Trace,
  ) {
    const step = (thread: Thread, word: string, isTaken: boolean): Id => {
      const place = this.locateRow(thread);
      const { to, source } = place.automaton.row(place.state).get(word) as Transition;
      if (isTaken) place.state = to;
      return source;
    };
    this.words = trace.map(({ emitter, acceptor, name }) => [
      step(emitter, `!${name}`, acceptor !== undefined),
      acceptor && step(acceptor, `?${name}`, true),
    ]);
  }

  private locateRow(thread: Thread): { automaton: Automaton; state: number } {
    return getOrAdd(this.places, thread, () => ({
      automaton: automatonOf(thread.term, new Budget(Infinity), false),
      state: 0,
    }));
  }

  /** What a thread can accept at the end. */
  awaitedBy(thread: Thread): { name: string; source: Id }[] {
    const { automaton, state } = this.locateRow(thread);
    return [...automaton.row(state)].flatMap(([word, { source }]) =>
      word[0] === '?' ? { name: word.slice(1), source } : [],
    );
  }

  get unfinished(): Thread[] {
    return bindingsOf(this.system).threads.filter(
      (thread) => !this.locateRow(thread).automaton.isFinal(this.locateRow(thread).state),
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
    const lifelines = new Map(
      system.components
        .filter((component) => involved.has(component))
        .map((component): [Component, Lifeline] => [
          component,
          { id: newId(), name: component.name, type: component.isFrame ? 'outside the frame' : undefined },
        ]),
    );
    const idOf = ({ component }: Thread): Id => lifelines.get(component)?.id ?? 0;
    const sources = new Map<Id, Id>();
    const subject: Id[] = [];
    const items = trace.flatMap((exchange, index): Item[] => {
      const receiver = receiverOf(exchange);
      const [send, ...receives] = newMessage(idOf(exchange.emitter), receiver ? idOf(receiver) : 'lost', exchange.name);
      [send, ...receives].forEach(({ id }, end) => sources.set(id, this.words[index][end] ?? this.words[index][0]));
      if (!exchange.acceptor || index === loopAt) subject.push(send.id);
      const band: Item[] =
        index === loopAt ? [{ kind: 'note', id: newId(), band: true, label: 'Again and again' }] : [];
      return [
        ...band,
        {
          ...send,
          arrow: { dashed: exchange.name.endsWith('$'), head: exchange.acceptor || !receiver ? undefined : 'cross' },
        },
        ...receives,
      ];
    });
    for (const [thread, label] of notes) items.push({ kind: 'note', id: newId(), over: idOf(thread), label });
    return {
      chart: { ...emptyChart('Counterexample'), lifelines: [...lifelines.values()], items },
      caption,
      marks: { subject },
      sources,
      subject: undefined,
    };
  }
}

export const whoIs = ({ component: { name, isFrame } }: Thread): string =>
  isFrame ? `the environment of ${name}` : name;

export const capitalised = (thread: Thread): string =>
  thread.component.isFrame ? whoIs(thread).replace('t', 'T') : whoIs(thread);
