import { cached, distinct, groupBy } from '../../basics/collections';
import type { Id } from '../../model/ids';
import { findRow } from '../../model/rows';
import type { Flow } from '../../semantics/lowering/flow';
import type { Origin } from '../../semantics/lowering/plan';
import { crossingAmong, type Crossing, type Opening } from '../../sketch/choices';
import { scriptOf } from '../../sketch/script';

const chartsByEvent = cached(
  ({ nodesByBlock }: Flow) =>
    new Map([...nodesByBlock.keys()].flatMap(({ steps, chart }) => steps.map(({ id }) => [id, chart] as const))),
);

/** Pairs are tried among this many of a choice's first events. */
const mostPaired = 16;

/** The two messages that can cross at a choice, given its initiators' first events. */
export function crossingAt(flow: Flow, { diagram, element }: Origin, firstEvents: readonly Id[]): Crossing | undefined {
  const openings = distinct(firstEvents)
    .slice(0, mostPaired)
    .flatMap((id): Opening[] => {
      const chart = chartsByEvent(flow).get(id);
      const message = chart && scriptOf(chart).messages.get(id);
      return message ? [{ script: scriptOf(chart), message }] : [];
    });
  const row = diagram.kind === 'chart' ? findRow(diagram, element) : undefined;
  return crossingAmong(openings, row?.kind === 'begin' ? row.fragment : undefined);
}

/**
 * Where one message disturbs several choices, the choice around it is the cause of the others. Gives the cause of each
 * of those others.
 */
export function causesAmong(crossings: ReadonlyMap<Id, Crossing>): Map<Id, Id> {
  const causes = new Map<Id, Id>();
  for (const [{ fragments }, disturbed] of groupBy(crossings, ([, { messages }]) => messages[0])) {
    const choices = disturbed.map(([choice]) => choice);
    const cause = fragments.findLast(({ id }) => choices.includes(id))?.id ?? choices[0];
    for (const choice of choices) if (choice !== cause) causes.set(choice, cause);
  }
  return causes;
}
