import { addTo, distinct, groupBy } from '../basics/collections';
import { isMessageEvent, type Chart, type Event, type MessageEvent, type Mutable } from '../model/document';
import type { Id } from '../model/ids';
import { itemsByLifeline, interleaveLifelines } from '../model/interleave';
import { operandsAround } from '../model/rows';
import { ChartComposer, inFlightTo, joinEnds } from '../semantics/walks/composer';
import type { Letter, Source } from './alphabet';
import type { Network, NetworkMove } from './network';

/** An event that has happened, with those of the specification that its lifeline took it for. */
export interface ExecutedEvent extends Letter {
  readonly symbol: number;
  readonly sources: readonly Source[];
  /** Set on a send that is lost, a receive that leaves a copy, and the receive of that copy. */
  readonly fault?: 'lose' | 'duplicate' | 'copy';
}

function faultsIn({ kind, events }: NetworkMove): ExecutedEvent['fault'][] {
  const fault = kind === 'lose' || kind === 'duplicate' || kind === 'copy' ? kind : undefined;
  return events.map((_, index) => (index === events.length - 1 ? fault : undefined));
}

export function executedEvents(network: Network, moves: readonly number[]): ExecutedEvent[] {
  const symbols = moves.flatMap((move) => network.events(move));
  const faults = moves.flatMap((id) => network.moveWithId(id) ?? []).flatMap(faultsIn);
  const histories = groupBy(symbols, (symbol) => network.letter(symbol).lifeline);
  const beliefs = new Map(
    [...histories].map(([lifeline, history]) => [
      lifeline,
      network.machines[network.machineOf[lifeline]].beliefs(history).reverse(),
    ]),
  );
  return symbols.map((symbol, index) => ({
    ...network.letter(symbol),
    symbol,
    fault: faults[index],
    sources: beliefs.get(network.letter(symbol).lifeline)?.pop() ?? [],
  }));
}

/** The branch that an event lies in: its chart, and the innermost operand that is a matter of choice. */
export function branchOf({ block: { chart }, step }: Source, rootName: string): string {
  const inner = operandsAround(chart, step.id).findLast(
    ({ fragment }) => fragment.operator !== 'par' && fragment.operator !== 'seq',
  );
  if (!inner) return chart.name;
  const { fragment, operand } = inner;
  const name = operand.guard
    ? `[${operand.guard}]`
    : fragment.operands.length > 1
      ? `branch ${fragment.operands.indexOf(operand) + 1} of the ${fragment.operator}`
      : `the ${fragment.operator}`;
  return chart.name === rootName ? name : `${name} in ${chart.name}`;
}

/** Where a lifeline believes it is, having done an event. */
export function beliefAfter(network: Network, { sources }: ExecutedEvent): string {
  const branches = distinct(sources.slice(0, 20).map((source) => branchOf(source, network.root.diagram.name)));
  return branches.length > 3 ? `${branches.slice(0, 2).join(', ')} or elsewhere` : branches.join(' or ');
}

export interface DrawnExecution {
  readonly chart: Chart;
  /** The row of each event. */
  readonly rows: readonly Id[];
  readonly sources: Map<Id, Id>;
}

/** An execution as a chart, ending in the `remarks` on its lifelines. The first `tidied` events may be reordered to level the arrows. */
export function drawExecution(
  network: Network,
  events: readonly ExecutedEvent[],
  tidied: number,
  remarks: ReadonlyMap<number, string>,
): DrawnExecution {
  const { names } = network.flow.lifelineTable;
  const composer = new ChartComposer(
    (lifeline: number) => ({ name: names[lifeline] }),
    network.machines.map(({ lifeline }) => lifeline),
  );
  const inFlight = new Map<number, Mutable<MessageEvent>[]>();
  const items = events.map(({ symbol, kind, lifeline, peer, label, sync, fault, sources: [{ step }] }): Event => {
    const { id, leaf } = step;
    if (peer < 0 || kind === 'action')
      return isMessageEvent(leaf) && leaf.outside
        ? composer.messageEnd(lifeline, leaf.kind, label, leaf.outside, id)
        : composer.localEvent(lifeline, label, step);
    if (fault === 'lose')
      return composer.messageEnd(lifeline, kind, label, { kind: 'lost', address: '', addressee: names[peer] }, id);
    if (fault === 'copy')
      return composer.messageEnd(lifeline, kind, label, { kind: 'found', address: `copy from ${names[peer]}` }, id);
    const event = composer.messageEnd(lifeline, kind, label, inFlightTo(names[peer]), id);
    if (kind === 'send' && sync) event.sync = true;
    const send = kind === 'receive' ? inFlight.get(symbol)?.shift() : undefined;
    if (send) joinEnds(send, event);
    else addTo(inFlight, network.alphabet.counterpart(symbol), event);
    return event;
  });
  const early = items.slice(0, tidied);
  const notes = [...remarks].map(([lifeline, remark]) => composer.note(lifeline, remark));
  const levelled = interleaveLifelines(early, itemsByLifeline(early), composer.lifelines);
  return {
    chart: composer.chart('Run', [...levelled, ...items.slice(tidied), ...notes]),
    rows: items.map(({ id }) => id),
    sources: composer.sources,
  };
}
