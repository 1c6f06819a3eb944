import { getOrAdd } from '../../basics/collections';
import type { Block, Step } from '../../semantics/blocks/block';
import { drawnOrder } from '../../semantics/blocks/order';
import type { Budget } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import { EarlierRivals } from './across';
import { listedRivals, type Race } from './pairs';
import { racesWithin } from './within';

function addEarlier(races: Map<Step, Race>, block: Block, earlier: EarlierRivals): void {
  for (const receive of block.steps) {
    if (receive.kind !== 'receive' || receive.peer < 0) continue;
    for (const rival of earlier.of(block, receive)) {
      // An event above the receive in the same block is already a rival in the same round.
      const { event } = rival;
      if (
        rival.block === block &&
        event.index < receive.index &&
        (event.coregion < 0 || event.coregion !== receive.coregion)
      )
        continue;
      const race = getOrAdd(races, receive, () => ({ block, receive, rivals: [], count: 0, overtaken: undefined }));
      if (rival.block === block && race.rivals.some((known) => known.event === event)) continue;
      if (race.count++ < listedRivals) race.rivals.push(rival);
      if (event.kind === 'receive') race.overtaken ??= rival;
    }
  }
}

/** Race propagation asks again, so a flow with choices remembers its races. A long log does not. */
const remembered = new WeakMap<Flow, Race[]>();

/** The races of every block whose order has no cycle. */
export function* findRaces(flow: Flow, budget: Budget): Generator<Race> {
  const known = remembered.get(flow);
  if (known) return yield* known;
  const all: Race[] | undefined = flow.units.some(({ nodes }) => nodes.some(({ choice }) => choice)) ? [] : undefined;
  const earlier = new EarlierRivals(flow, budget);
  for (const block of flow.nodesByBlock.keys()) {
    if (drawnOrder(block).cyclic) continue;
    const races = racesWithin(drawnOrder(block), budget);
    addEarlier(races, block, earlier);
    for (const race of races.values()) {
      all?.push(race);
      yield race;
    }
  }
  if (all) remembered.set(flow, all);
}
