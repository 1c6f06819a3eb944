import { bit, members } from '../../basics/bits';
import { cached } from '../../basics/collections';
import { waitsForDelivery } from '../../model/channels';
import type { Block } from './block';

/** A communication graph: for each lifeline, those that it sends to. */
export type Traffic = ReadonlyMap<number, bigint>;

export type Channel = readonly [from: number, to: number];

export function addTraffic(total: Map<number, bigint>, more: Traffic): Map<number, bigint> {
  for (const [from, targets] of more) total.set(from, (total.get(from) ?? 0n) | targets);
  return total;
}

export const trafficOver = (channels: Iterable<Channel>): Map<number, bigint> =>
  [...channels].reduce(
    (total, [from, to]) => total.set(from, (total.get(from) ?? 0n) | bit(to)),
    new Map<number, bigint>(),
  );

export const channelsIn = (traffic: Traffic): Channel[] =>
  [...traffic].flatMap(([from, targets]) => members(targets).map((to): Channel => [from, to]));

/** For each lifeline that messages from `sources` reach, the one that it first hears from. Sources map to -1. */
export function spreadFrom(
  traffic: Traffic,
  sources: bigint,
  rank?: (lifeline: number) => number,
): Map<number, number> {
  const parents = new Map(members(sources).map((source) => [source, -1]));
  let reached = sources;
  for (const from of parents.keys()) {
    const fresh = (traffic.get(from) ?? 0n) & ~reached;
    if (fresh === 0n) continue;
    reached |= fresh;
    const targets = members(fresh);
    if (rank) targets.sort((one, other) => rank(one) - rank(other));
    for (const to of targets) parents.set(to, from);
  }
  return parents;
}

export function chainTo(parents: ReadonlyMap<number, number>, target: number): Channel[] {
  const chain: Channel[] = [];
  for (let to = target, from = parents.get(to) ?? -1; from >= 0; to = from, from = parents.get(to) ?? -1)
    chain.push([from, to]);
  return chain;
}

/** A shortest chain of channels from one of `sources` to one of `targets`, if there is one. */
export function chainBetween(
  traffic: Traffic,
  sources: bigint,
  targets: bigint,
  rank?: (lifeline: number) => number,
): Channel[] | undefined {
  const parents = spreadFrom(traffic, sources, rank);
  const target = [...parents.keys()].find((lifeline) => (targets & bit(lifeline)) !== 0n);
  return target === undefined ? undefined : chainTo(parents, target);
}

export function closure(traffic: Traffic): Traffic {
  const reach = (from: number): bigint =>
    [...spreadFrom(traffic, bit(from)).keys()].reduce((set, to) => set | bit(to), 0n);
  return new Map([...traffic.keys()].map((from) => [from, reach(from) & ~bit(from)]));
}

/** The channels that a block's messages use. */
export const trafficOf: (block: Block) => Traffic = cached((block: Block) =>
  trafficOver(
    block.steps
      .filter(({ kind, peer, lifeline }) => kind === 'send' && peer >= 0 && peer !== lifeline)
      .map(({ lifeline, peer }) => [lifeline, peer]),
  ),
);

/** Who can hear from whom when a block repeats. A sender that waits for delivery hears from its receiver. */
export const reachOf: (block: Block) => Traffic = cached((block: Block) => {
  const waiting = block.steps.filter(
    ({ kind, delivery }) => kind === 'receive' && delivery && waitsForDelivery(delivery),
  );
  return closure(addTraffic(trafficOver(waiting.map(({ lifeline, peer }) => [lifeline, peer])), trafficOf(block)));
});
