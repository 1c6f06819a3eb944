import { cached } from '../../basics/collections';
import type { Occurrence } from '../../semantics/occurrence';
import type { Finding, ReportedEvent } from '../check';
import type { Explanation } from '../explanation';

export interface RaceDetails {
  readonly receive: Occurrence;
  /** The nearest events that it can overtake, and whether each pair is resolvable. */
  readonly earlier: readonly Occurrence[];
  readonly resolvable: readonly boolean[];
  readonly earlierCount: number;
  /** The index in `earlier` of the event that the finding's sentence names. */
  readonly lead: number;
  /** Set where the diagram also draws the other order. */
  readonly isHandled?: boolean;
  readonly earlierRounds?: 'every' | 'last';
  readonly receiveRounds?: 'every' | 'first';
}

export const explainRace = ({ details }: Finding<RaceDetails>): Explanation => ({
  sections: [
    {
      kind: 'events',
      title: 'It can overtake',
      events: details.earlier,
      total: details.earlierCount,
      asides: details.resolvable.map((resolvable) => (resolvable ? 'resolvable' : 'irresolvable')),
    },
    {
      kind: 'remark',
      text: 'A pair is resolvable when both have a common cause, so that timing could keep them in order.',
    },
  ],
});

export interface RaceFields extends Omit<RaceDetails, 'receive' | 'earlier' | 'resolvable'> {
  readonly receive: ReportedEvent;
  readonly earlier: readonly (ReportedEvent & { readonly resolvable: boolean })[];
}

type Locate = (event: Occurrence) => ReportedEvent;
type ReportedRival = RaceFields['earlier'][number];

/** A racy log names each event many times over, so the findings of one report share these. */
const rivalsIn = cached((located: Locate) => {
  const finder = (resolvable: boolean): ((event: Occurrence) => ReportedRival) => {
    const known = new Map<Occurrence, ReportedRival>();
    const add = (event: Occurrence): ReportedRival => {
      // A spread would give each copy a hidden class of its own in V8, which is slow to make and to serialise.
      const { lifeline, kind, label, line, column, endLine, endColumn } = located(event);
      const rival = { lifeline, kind, label, line, column, endLine, endColumn, resolvable };
      known.set(event, rival);
      return rival;
    };
    return (event) => known.get(event) ?? add(event);
  };
  return { resolvable: finder(true), irresolvable: finder(false) };
});

export function raceFields({ details }: Finding<RaceDetails>, located: Locate): RaceFields {
  const { receive, earlier, resolvable, earlierCount, lead, isHandled, earlierRounds, receiveRounds } = details;
  const rivals = rivalsIn(located);
  const pairs = earlier.map((event, index) => (resolvable[index] ? rivals.resolvable : rivals.irresolvable)(event));
  return { receive: located(receive), earlier: pairs, earlierCount, lead, isHandled, earlierRounds, receiveRounds };
}
