import type { Call } from '../model/architecture';
import { getOrAdd } from '../model/collections';
import type { Document, Mutable } from '../model/document';
import { lower } from '../semantics/flow';

export interface UsedChannel extends Call {
  /** How many of the drawn messages use it, and how many of those are marked synchronous. */
  readonly messages: number;
  readonly marked: number;
}

export interface Topology {
  readonly lifelines: readonly string[];
  readonly channels: readonly UsedChannel[];
}

/** Who sends to whom anywhere in a document, with its roles bound. */
export function topologyOf(document: Document): Topology {
  const { cast, nodesByBlock } = lower(document);
  const channels = new Map<number, Mutable<UsedChannel>>();
  let active = 0n;
  for (const { steps, lifelines } of nodesByBlock.keys()) {
    active |= lifelines;
    for (const { kind, lifeline, peer, channel } of steps) {
      if (kind !== 'send' || peer < 0) continue;
      const used = getOrAdd(channels, cast.channelKey(lifeline, peer), () => ({
        from: cast.names[lifeline],
        to: cast.names[peer],
        messages: 0,
        marked: 0,
      }));
      used.messages++;
      used.marked += Number(channel !== cast.channel(lifeline, peer));
    }
  }
  return { lifelines: cast.namesIn(active), channels: [...channels.values()] };
}
