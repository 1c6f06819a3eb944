import type { ComparedRun, Comparison } from './compare';

/** A state of these constructions costs far more than one of a check's walk, so they get this share of a budget. */
export const projectionShare = 2 / 5;

export function verdictSentence(
  { intersects, included, undecided }: Comparison,
  first: string,
  second: string,
  asksNever: boolean,
): string {
  const sharing =
    intersects === null
      ? 'Whether they share a run is not decided'
      : intersects
        ? 'They share a run'
        : 'They share no run';
  const inclusion =
    included === null
      ? `Whether ${second} has every run of ${first} is not decided`
      : included
        ? `Every run of ${first} is one of ${second}`
        : `${first} has a run that ${second} lacks`;
  const never =
    intersects === null
      ? `Whether ${first} can happen in ${second} is not decided`
      : `${first} can ${intersects ? '' : 'never '}happen in ${second}`;
  const isOpen = asksNever ? intersects === null : undecided !== undefined;
  return `${asksNever ? never : included && intersects ? inclusion : `${inclusion}. ${sharing}`}${isOpen ? `, because ${undecided?.reason}` : ''}.`;
}

/** Whether the first is allowed by the second or, with `asksNever`, can never happen in it. Null is “not decided”. */
export const holdsIn = ({ intersects, included }: Comparison, asksNever: boolean): boolean | null =>
  !asksNever ? included : intersects === null ? null : !intersects;

export const evidenceOf = ({ shared, missing }: Comparison, asksNever: boolean): ComparedRun | undefined =>
  asksNever ? shared : (missing ?? shared);
