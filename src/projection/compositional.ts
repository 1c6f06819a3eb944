import type { Letter } from '../automata/alphabet';
import { wayToEnd } from '../automata/automaton';
import { getOrAdd } from '../basics/collections';
import { quoted } from '../basics/wording';
import type { Diagram, Document, MessageEvent } from '../model/document';
import { findRow } from '../model/rows';
import { Budget, GaveUp, ifDecided } from '../semantics/budget';
import type { Witness } from '../semantics/witness';
import { lifelinesUsed, LinkChartBuilder } from './drawing';
import { LinkAlphabet, type LinkChannel } from './links';
import type { RunEvent, Tie } from './occurrences';
import { runsOf, type Runs } from './runs';

/** A complete path that leaves an open end unmatched. */
export interface Mismatch {
  readonly events: readonly RunEvent[];
  readonly culprit: RunEvent;
}

function culpritIn(events: readonly RunEvent[]): RunEvent | undefined {
  const waiting: RunEvent[] = [];
  for (const event of events) {
    if (event.opens[0]?.isOpen) waiting.push(event);
    if (!event.closes[0]?.isOpen) continue;
    const at = waiting.findIndex(({ opens }) => opens[0] === event.closes[0]);
    if (at < 0) return event;
    waiting.splice(at, 1);
  }
  return waiting.at(0);
}

/** In a realizable graph, every way to a state leaves the same messages open. Of two ways that differ, one ends unmatched. */
export function findMismatch({ nfa }: Runs): Mismatch | undefined {
  interface Arrival {
    readonly open: readonly number[];
    readonly event?: RunEvent;
    readonly previous?: Arrival;
  }
  const completed = (arrival: Arrival, state: number): Mismatch | undefined => {
    const way: RunEvent[] = [];
    for (let at: Arrival | undefined = arrival; at; at = at.previous) if (at.event) way.push(at.event);
    const events = [...way.reverse(), ...wayToEnd(nfa, state)];
    const culprit = culpritIn(events);
    return culprit && { events, culprit };
  };
  const arrivals = new Map<number, Arrival>([[0, { open: [] }]]);
  for (const [state, previous] of arrivals) {
    if (nfa.finals[state] && previous.open.length > 0) return completed(previous, state);
    for (const { label: event, to } of nfa.arcs[state]) {
      const [opened, closed] = [event?.opens[0], event?.closes[0]];
      const at = closed?.isOpen ? previous.open.indexOf(closed.id) : undefined;
      const open = opened?.isOpen
        ? [...previous.open, opened.id].sort()
        : at === undefined
          ? previous.open
          : previous.open.toSpliced(at, 1);
      const arrival = { open, event, previous };
      const known = getOrAdd(arrivals, to, () => arrival);
      if (at === -1 || (known.open !== open && known.open.join() !== open.join()))
        return completed(arrival, to) ?? completed(known, to);
    }
  }
  return undefined;
}

export const mismatchText = ({ culprit: { block, step, letter } }: Mismatch): string => {
  const [own, peer] = [step.lifeline, letter?.peer ?? 0].map((lifeline) => block.lifelineTable.names[lifeline]);
  return step.kind === 'send'
    ? `${own} sends ${quoted(step.label)} and ${peer} never receives it`
    : `${own} receives ${quoted(step.label)} before ${peer} has sent it`;
};

/** The runs of a diagram that is no compositional graph, or a realizable one. */
export function realizableRuns(...question: Parameters<typeof runsOf>): Runs {
  const runs = runsOf(...question);
  const mismatch = runs.isCompositional ? findMismatch(runs) : undefined;
  if (mismatch) throw new GaveUp(`${question[1].name} is not realizable: on one path, ${mismatchText(mismatch)}`);
  return runs;
}

const realizabilityStates = 1_000_000;

export const isRealizable = (document: Document, diagram: Diagram): boolean | undefined =>
  ifDecided(() => !findMismatch(runsOf(document, diagram, false, new Budget(realizabilityStates))));

export function mismatchWitness({ flow }: Runs, { events, culprit }: Mismatch, caption: string): Witness {
  const alphabet = new LinkAlphabet(flow.lifelineTable.names);
  const lettered = events.filter(({ letter }) => letter);
  // Open ends pair in order. Any other message keeps to its own tie.
  const symbols = lettered.map((event) => {
    const link = (ties: readonly Tie[]): number[] =>
      ties.map(({ id, message }) => alphabet.channelOf({ ...(message as LinkChannel), name: String(id) }));
    const ins =
      event === culprit && event.step.kind === 'receive'
        ? []
        : link(event.closes).map((channel) => ({ channel, overtakes: 0 }));
    return alphabet.symbolOf({ ...(event.letter as Letter), source: event, outs: link(event.opens), ins });
  });
  const shown =
    culprit.step.kind === 'receive'
      ? symbols.slice(
          0,
          lettered.findIndex((_, index) => culpritIn(lettered.slice(0, index + 1))?.step.kind === 'receive') + 1,
        )
      : symbols;
  const chartBuilder = new LinkChartBuilder(alphabet);
  const { chart, rows } = chartBuilder.draw('Witness', shown, lifelinesUsed(alphabet, symbols));
  const loose = rows.filter(
    (id, index) => lettered[index].step === culprit.step && (findRow(chart, id) as MessageEvent).partner === undefined,
  );
  return {
    chart,
    caption,
    sources: chartBuilder.sources,
    marks: { subject: loose.slice(-1) },
    subject: flow.roots[0].diagram.id,
  };
}
