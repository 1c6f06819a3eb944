import { cached } from '../basics/collections';
import { isEvent, type Chart, type Event } from './document';
import { verbOf, type EventPattern } from './event-rules';
import type { Id } from './ids';
import { rowsOf, type Row } from './rows';

// What the checks, and so the rules, call each event.

export function eventLabel(event: Event): string {
  if (event.kind === 'create') return `create ${event.created}`;
  if (event.kind === 'start-timer') return `start ${event.label}`;
  if (event.kind === 'stop-timer' || event.kind === 'stop') return `stop ${event.label}`.trim();
  return event.kind === 'timeout' ? `timeout ${event.label}` : event.label;
}

/** The sends and receives of self messages that are received straight away, which are local actions. */
export function immediateSelfMessages(rows: readonly Row[]): Set<Id> {
  const ids = new Set<Id>();
  const previous = new Map<Id, Row>();
  for (const row of rows) {
    if (!('lifeline' in row)) continue;
    const above = previous.get(row.lifeline);
    if (above?.kind === 'send' && above.partner === row.id) ids.add(above.id).add(row.id);
    previous.set(row.lifeline, row);
  }
  return ids;
}

/** For each event of a chart, the pattern that spells it out. */
export const patternsByEvent: (chart: Chart) => ReadonlyMap<Id, EventPattern> = cached((chart: Chart) => {
  const names = new Map(chart.lifelines.map(({ id, name }) => [id, name]));
  const local = immediateSelfMessages(rowsOf(chart));
  const patternOf = (event: Event): EventPattern => ({
    lifeline: names.get(event.lifeline) as string,
    verb: local.has(event.id) ? 'does' : verbOf(event),
    label: eventLabel(event),
  });
  return new Map(rowsOf(chart).flatMap((row) => (isEvent(row) ? [[row.id, patternOf(row)]] : [])));
});
