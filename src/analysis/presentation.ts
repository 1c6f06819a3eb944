import type { Finding } from '../checks/check';
import type { Explanation } from '../checks/explanation';
import type { Occurrence } from '../semantics/occurrence';

/** The fields that a finding's check adds to the JSON report. `located` turns each event into what the report holds. */
export function reportFields(finding: Finding, located: (event: Occurrence) => object): object {
  const { race, choice, divergence, scenario, trace, propagation } = finding;
  if (trace) return { trace: trace.events, loopAt: trace.loopAt };
  if (scenario) return { length: scenario.length, choice: finding.causedBy };
  if (race) {
    const { receive, earlier, resolvable, ...rest } = race;
    const pairs = earlier.map((event, index) => ({ ...located(event), resolvable: resolvable[index] }));
    return { receive: located(receive), earlier: pairs, ...rest };
  }
  if (!choice) return divergence ?? propagation ?? {};
  const { decidingEvents, ...rest } = choice;
  return { ...rest, scenario: finding.consequences?.[0], decidingEvents: decidingEvents.map(located) };
}

const longestTrace = 200;

/** The lines that the text report prints below a finding. */
export function reportLines({ trace }: Finding): string[] {
  if (!trace?.events.length) return [];
  const { events, loopAt = events.length } = trace;
  const stem = loopAt > longestTrace ? ['…', ...events.slice(loopAt - longestTrace, loopAt)] : events.slice(0, loopAt);
  return [
    `trace: ${[...stem, ...(loopAt < events.length ? [`(${events.slice(loopAt).join(' ; ')})*`] : [])].join(' ; ')}`,
  ];
}

export const explanationOf = ({ race }: Finding): Explanation => ({
  sections: race && [{ kind: 'events', title: 'It can overtake', events: race.earlier, total: race.earlierCount }],
});
