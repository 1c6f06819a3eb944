import type { Acceptance } from '../../model/document';
import type { Race, Rival } from './pairs';

export interface RacePart {
  readonly race: Race;
  readonly acceptance?: Acceptance;
}

/** Splits a race into the pairs that no acceptance covers, and those of each acceptance. Each name covers one pair. */
export function splitByAcceptance(race: Race, acceptances: readonly Acceptance[]): RacePart[] {
  if (acceptances.length === 0) return [{ race }];
  const open = new Set(race.rivals);
  let unlisted = race.count - race.rivals.length;
  const partWith = (rivals: Rival[], more: number): Race => ({
    ...race,
    rivals,
    count: rivals.length + more,
    overtaken: rivals.find(({ event }) => event.kind === 'receive') ?? (more > 0 ? race.overtaken : undefined),
  });
  const take = (matches: (rival: Rival) => boolean): Rival[] => {
    const rival = [...open].find(matches);
    return rival && open.delete(rival) ? [rival] : [];
  };
  const covered = acceptances.flatMap((acceptance): RacePart[] => {
    const { overtaken } = acceptance;
    const rivals = overtaken
      ? overtaken.labels.flatMap((label) => take(({ event }) => event.label === label))
      : take((rival) => rival === race.rivals[0]);
    if (rivals.length === 0) return [];
    const more = Math.min(unlisted, overtaken?.more ?? 0);
    unlisted -= more;
    return [{ race: partWith(rivals, more), acceptance }];
  });
  // Where only unlisted pairs are left, the farthest listed one stands for them.
  const rest = open.size > 0 ? partWith([...open], unlisted) : partWith(race.rivals.slice(-1), unlisted - 1);
  return open.size + unlisted > 0 ? [{ race: rest }, ...covered] : covered;
}
