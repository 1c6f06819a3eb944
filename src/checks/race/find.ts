import type { Block, Step } from '../../semantics/blocks/block';
import { drawnOrder } from '../../semantics/blocks/order';
import type { Budget } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import { EarlierRivals } from './across';
import { listedRivals, type Race, type Rival } from './pairs';
import { racesWithin } from './within';

function addEarlier(races: Map<Step, Race>, block: Block, earlier: EarlierRivals): void {
  for (const receive of block.steps) {
    if (receive.kind !== 'receive' || receive.peer < 0) continue;
    const all = earlier.of(block, receive);
    if (all.length === 0) continue;
    const within = races.get(receive);
    // An event above the receive in the same block is already a rival in the same round.
    const isKnown = ({ event }: Rival): boolean =>
      (event.index < receive.index && (event.coregion < 0 || event.coregion !== receive.coregion)) ||
      within?.rivals.some((known) => known.event === event) === true;
    const added = (): Rival[] => all.filter((rival) => rival.block !== block || !isKnown(rival));
    const rivals = added();
    if (rivals.length === 0) continue;
    const room = listedRivals - (within?.rivals.length ?? 0);
    const count = (within?.count ?? 0) + rivals.length;
    races.set(receive, {
      block,
      receive,
      count,
      rivals: [...(within?.rivals ?? []), ...rivals.slice(0, room)],
      overtaken: within?.overtaken ?? rivals.find(({ event }) => event.kind === 'receive'),
      unlisted: count > listedRivals ? () => [...(within?.unlisted?.() ?? []), ...added().slice(room)] : undefined,
    });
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
    if (earlier.nodesWithPast(block).length > 0) addEarlier(races, block, earlier);
    for (const race of races.values()) {
      all?.push(race);
      yield race;
    }
  }
  if (all) remembered.set(flow, all);
}
