import { getOrAdd } from '../basics/collections';
import { settingKey, type Call } from '../model/architecture';
import type { Document, Mutable } from '../model/document';
import type { Id } from '../model/ids';
import { lowerAll } from '../semantics/lowering/flow';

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
  const channels = new Map<string, Mutable<UsedChannel>>();
  const lifelines = new Set<string>();
  const counted = new Set<`${Id} ${string}`>();
  for (const { lifelineTable, nodesByBlock } of lowerAll(document)) {
    const blocks = [...nodesByBlock.keys()];
    for (const name of lifelineTable.namesIn(blocks.reduce((all, block) => all | block.lifelines, 0n)))
      lifelines.add(name);
    for (const { id, kind, lifeline, peer, delivery } of blocks.flatMap(({ steps }) => steps)) {
      if (kind !== 'send' || peer < 0) continue;
      const call = { from: lifelineTable.names[lifeline], to: lifelineTable.names[peer] };
      const key = settingKey(call);
      if (counted.has(`${id} ${key}`)) continue;
      counted.add(`${id} ${key}`);
      const used = getOrAdd(channels, key, () => ({ ...call, messages: 0, marked: 0 }));
      used.messages++;
      used.marked += Number(delivery?.isMarked);
    }
  }
  return { lifelines: [...lifelines], channels: [...channels.values()] };
}
