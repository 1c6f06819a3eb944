import { insertRows, newMessage } from './chart-edits';
import { isMessageEvent, type Chart, type MessageEvent } from './document';
import type { Id } from './ids';
import { findRow, isBoundary, rowIndexes, rowsOf } from './rows';
import { Refusal } from './well-formed';

// Draws what a sketch left out.

/** A chart with one more message, and that message's two events. */
export interface Drawn {
  readonly chart: Chart;
  readonly added: readonly Id[];
}

/** Both ends of a message between two lifelines. */
export function endsOf(chart: Chart, id: Id): [send: MessageEvent, receive: MessageEvent] | undefined {
  const send = findRow(chart, id);
  if (send?.kind !== 'send' || send.partner === undefined) return undefined;
  const receive = findRow(chart, send.partner);
  return receive?.kind === 'receive' && receive.lifeline !== send.lifeline ? [send, receive] : undefined;
}

function requireEnds(chart: Chart, id: Id): [send: MessageEvent, receive: MessageEvent] {
  const ends = endsOf(chart, id);
  if (!ends) throw new Refusal('That message no longer joins two lifelines.');
  return ends;
}

const indexOf = (chart: Chart, id: Id): number => rowIndexes(chart).get(id) ?? 0;

const drawnAt = (chart: Chart, at: number, message: readonly MessageEvent[]): Drawn => ({
  chart: insertRows(chart, at, message),
  added: message.map(({ id }) => id),
});

/** The reply comes after the work that the call sets off, and before its caller goes on. */
export function withReply(chart: Chart, call: Id): Drawn {
  const [send, receive] = requireEnds(chart, call);
  const rows = rowsOf(chart);
  const working = new Set([receive.lifeline]);
  let at = indexOf(chart, receive.id) + 1;
  for (; at < rows.length; at++) {
    const row = rows[at];
    if (isBoundary(row) || !('lifeline' in row) || !working.has(row.lifeline)) break;
    if (row.kind === 'stop' || row.kind === 'destroy' || row.kind === 'deactivate') break;
    const peer = isMessageEvent(row) ? endsOf(chart, row.id)?.[1].lifeline : undefined;
    if (peer === send.lifeline) break;
    if (peer !== undefined) working.add(peer);
  }
  const [reply, arrival] = newMessage(receive.lifeline, send.lifeline, 'done');
  return drawnAt(chart, at, [chart.isSketch ? { ...reply, arrow: { dashed: true } } : reply, arrival]);
}

/** The trigger comes from the lifeline of the event that must go first, or else from the message's receiver. */
export function withTrigger(chart: Chart, triggered: Id, first?: Id): Drawn {
  const [send, receive] = requireEnds(chart, triggered);
  const row = first === undefined ? undefined : findRow(chart, first);
  const from = row && 'lifeline' in row && row.lifeline !== send.lifeline ? row.lifeline : receive.lifeline;
  return drawnAt(chart, indexOf(chart, send.id), newMessage(from, send.lifeline, 'trigger'));
}
