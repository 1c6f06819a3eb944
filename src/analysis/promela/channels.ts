import { cyclesOf } from '../../automata/automaton';
import { getOrAdd } from '../../basics/collections';
import type { Delivery } from '../../semantics/blocks/delivery';
import type { Process, System } from './system';
import { comment, namer } from './words';

/** The messages from one lifeline to another. Those that are marked synchronous have a channel of their own. */
export interface Channel {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly delivery: Delivery;
  /** How many messages can wait in it, as far as its sender's automaton tells. */
  readonly capacity: number;
}

/** The most events of one sort on any path, which is infinite if one lies on a cycle. */
function mostOnAPath(automaton: Process['automaton'], counts: (symbol: number) => boolean): number {
  const { arcs } = automaton;
  for (const states of cyclesOf(automaton)) {
    const cycle = new Set(states);
    if (states.some((state) => arcs[state].some(({ label, to }) => cycle.has(to) && counts(label)))) return Infinity;
  }
  const most = arcs.map(() => 0);
  const open = new Set(arcs.keys());
  for (const state of open) {
    open.delete(state);
    for (const { label, to } of arcs[state]) {
      const count = most[state] + Number(counts(label));
      if (count <= most[to]) continue;
      most[to] = count;
      open.add(to);
    }
  }
  return most.reduce((one, other) => Math.max(one, other));
}

/** By the symbols of their sends and receives. An event that involves no other process has none. */
export function channelsOf({ network, processes }: System): ReadonlyMap<number, Channel> {
  const nameOf = namer('from');
  const { names } = network.flow.lifelineTable;
  const byName = new Map<string, Channel>();
  const bySymbol = new Map<number, Channel>();
  for (const [symbol, { kind, lifeline, peer, delivery }] of network.alphabet.letters.entries()) {
    if (!delivery || peer < 0) continue;
    const [from, to] = kind === 'send' ? [lifeline, peer] : [peer, lifeline];
    if (!delivery.isRendezvous && !(to in network.machineOf)) continue;
    const isSentOnIt = (other: number): boolean =>
      network.letter(other).kind === 'send' && network.letter(other).delivery === delivery;
    const sender = processes.find((process) => process.lifeline === from);
    const name = nameOf(names[from], 'to', names[to], delivery.isMarked ? 'sync' : '');
    const capacity = (): number => {
      if (delivery.isRendezvous) return 0;
      return delivery.holdsToken || !sender ? 1 : Math.max(1, mostOnAPath(sender.automaton, isSentOnIt));
    };
    bySymbol.set(
      symbol,
      getOrAdd(byName, name, () => ({ name, from, to, delivery, capacity: capacity() })),
    );
  }
  return bySymbol;
}

export const isUnbounded = ({ capacity }: Channel): boolean => capacity === Infinity;

/** Whether its receiver picks among the waiting messages. They are kept sorted, so that their order makes no states. */
export const isBag = ({ delivery }: Channel): boolean => !delivery.isRendezvous && !delivery.queue.keepsOrder;

/** Whether it is used only in the ways that `xs` and `xr` allow, which let Spin skip interleavings. */
export const isExclusive = (channel: Channel): boolean =>
  channel.capacity > 0 && !isUnbounded(channel) && !isBag(channel) && !channel.delivery.holdsToken;

export function channelLine(channel: Channel, messageType: string): string {
  const { name, capacity, delivery } = channel;
  const kind = isBag(channel) ? `${delivery.channel.name}, taken in any order` : delivery.channel.name;
  return `chan ${name} = [${isUnbounded(channel) ? 'CAPACITY' : capacity}] of { ${messageType} }; ${comment(kind)}`;
}
