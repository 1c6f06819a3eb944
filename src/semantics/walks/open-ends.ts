import { cached } from '../../basics/collections';
import { splitLabel } from '../../formats/z120/spelling';
import { isMessageEvent } from '../../model/document';
import type { Block, Step } from '../blocks/block';
import { unitsUnder, type Unit } from '../lowering/unit';

/** An end of a message whose other end lies in another node of a graph. */
export interface OpenEnd {
  readonly peer: number;
  /** The same for all ends that can match each other. */
  readonly key: string;
}

function looseEnd({ lifelineTable }: Block, { leaf, lifeline, kind }: Step): OpenEnd | undefined {
  const peer =
    isMessageEvent(leaf) && leaf.outside?.kind === 'unmatched' ? lifelineTable.indexOf(leaf.outside.address) : -1;
  const channel = kind === 'send' ? [lifeline, peer] : [peer, lifeline];
  return peer < 0 || !isMessageEvent(leaf)
    ? undefined
    : { peer, key: `${channel.join()} ${splitLabel(leaf.label)[0]}` };
}

/** The unmatched ends under a graph that have an opposite end on their channel, which makes the graph compositional. */
export const openEndsUnder: (root: Unit) => ReadonlyMap<Step, OpenEnd> = cached((root: Unit) => {
  const nodes = unitsUnder(root).flatMap((unit) => unit.nodes);
  if (!nodes.some(({ origin }) => origin)) return new Map();
  const ends = nodes.flatMap(({ block }) =>
    (block?.steps ?? []).flatMap((step) => {
      const end = step.peer < 0 && block ? looseEnd(block, step) : undefined;
      return end ? [[step, end] as const] : [];
    }),
  );
  const kinds = new Set(ends.map(([{ kind }, { key }]) => `${kind} ${key}`));
  return new Map(ends.filter(([, { key }]) => kinds.has(`send ${key}`) && kinds.has(`receive ${key}`)));
});
