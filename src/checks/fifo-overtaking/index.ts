import { addIfNew, addTo, getOrAdd } from '../../basics/collections';
import { quoted } from '../../basics/wording';
import { queuesInOrder } from '../../model/channels';
import type { Id } from '../../model/ids';
import type { Block, Step } from '../../semantics/blocks/block';
import { Knowledge } from '../../semantics/blocks/knowledge';
import { drawnOrder } from '../../semantics/blocks/order';
import { costs } from '../../semantics/costs';
import type { NamedCheck, Context } from '../check';
import example from './example.mpr?raw';

// Finds messages that are drawn to overtake another on a channel that keeps its order. It goes through a channel's
// messages in the order of their sends. `slowest` is always the one received last among those sent strictly earlier,
// so one comparison decides each message. Only ends in a coregion with general orderings need a comparison of all
// pairs.
//
//   A sends x, then y
//   B receives y, then x
//   y is reported

/** One end of a message. `level` rises along its lifeline, and is shared within a coregion. */
interface End {
  readonly block: Block;
  readonly step: Step;
  readonly level: number;
}

interface Message {
  readonly send: End;
  readonly receive: End;
}

/** Whether each channel's receives stand in the order of its sends, and no general ordering can say otherwise. */
function isPlainlyInOrder({ lifelineTable, steps, links }: Block): boolean {
  if (links.length > 0) return false;
  const lastReceives = new Map<number, number>();
  for (const { kind, lifeline, peer, partner } of steps) {
    if (kind !== 'send' || partner < 0) continue;
    const channel = lifelineTable.channelKey(lifeline, peer);
    if (partner < (lastReceives.get(channel) ?? -1)) return false;
    lastReceives.set(channel, partner);
  }
  return true;
}

/** The messages of each FIFO channel, in the order of their sends. */
function messagesByChannel(blocks: readonly Block[]): Map<number, Message[]> {
  const channels = new Map<number, Message[]>();
  const awaited = new Map<bigint, { send: End; receive: End }>();
  let offset = 0;
  for (const block of blocks) {
    const { lifelineTable, steps } = block;
    const endAt = (step: Step): End => ({
      block,
      step,
      level: offset + (step.coregion < 0 ? step.index : step.coregion),
    });
    for (const step of steps) {
      const message = step.slot === undefined ? undefined : awaited.get(step.slot);
      if (message && step.kind === 'receive') message.receive = endAt(step);
      if (step.kind !== 'send' || !step.delivery || !queuesInOrder(step.delivery.channel)) continue;
      if (step.slot !== undefined && blocks.length === 1) continue;
      const sent = { send: endAt(step), receive: endAt(steps[step.partner] ?? step) };
      if (step.slot !== undefined) awaited.set(step.slot, sent);
      addTo(channels, lifelineTable.channelKey(step.lifeline, step.peer), sent);
    }
    offset += steps.length;
  }
  return channels;
}

function* overtakings(messages: readonly Message[], { budget }: Context): Generator<[early: Message, late: Message]> {
  const columns = new Map<Block, Map<number, Knowledge>>();
  const precedes = (one: End, other: End): boolean => {
    if (one.level !== other.level) return one.level < other.level;
    const { block, step } = one;
    const column = getOrAdd(
      getOrAdd(columns, block, () => new Map<number, Knowledge>()),
      step.lifeline,
      () => new Knowledge(drawnOrder(block), step.lifeline),
    );
    return column.knows(other.step, step);
  };
  // Within a coregion, only a general ordering can put two sends or two receives in order.
  const hasOrderings = messages.some(
    ({ send, receive }) =>
      (send.step.coregion >= 0 || receive.step.coregion >= 0) &&
      send.block.links.length + receive.block.links.length > 0,
  );
  let slowest: Message | undefined;
  let settled = 0;
  for (const message of messages) {
    for (; messages[settled].send.level < message.send.level; settled++) {
      if (!slowest || messages[settled].receive.level > slowest.receive.level) slowest = messages[settled];
    }
    let overtaken = slowest && slowest.receive.level > message.receive.level ? slowest : undefined;
    if (!overtaken && hasOrderings && (message.send.step.coregion >= 0 || message.receive.step.coregion >= 0)) {
      budget.spend(messages.length * costs.comparison);
      overtaken = messages.find(
        (other) => other !== message && precedes(other.send, message.send) && precedes(message.receive, other.receive),
      );
    }
    if (overtaken) yield [overtaken, message];
  }
}

export const fifoOvertaking: NamedCheck<'fifo-overtaking'> = {
  id: 'fifo-overtaking',
  title: 'Overtaking on a FIFO channel',
  description:
    'Two messages on one channel are drawn to arrive in the opposite order, which a FIFO channel never does.',
  advice: 'Uncross them, or make the channel asynchronous.',
  example: { extension: 'mpr', text: example },
  run(context) {
    const { flow, report } = context;
    const reported = new Set<Id>();
    const suspects = [...flow.nodesByBlock.keys()].filter((block) => !isPlainlyInOrder(block));
    for (const blocks of [...suspects.map((block) => [block]), ...flow.spans]) {
      for (const messages of messagesByChannel(blocks).values()) {
        for (const [early, late] of messages.length > 1 ? overtakings(messages, context) : []) {
          const { id, label, lifeline, peer } = late.receive.step;
          if (!addIfNew(reported, id)) continue;
          const [from, to] = [flow.lifelineTable.names[peer], flow.lifelineTable.names[lifeline]];
          const overtaken = early.receive.step;
          report({
            severity: 'error',
            diagram: late.receive.block.chart,
            element: id,
            names: [to, label],
            title: 'Overtaking on a FIFO channel',
            message: `${quoted(label)} is sent after ${quoted(overtaken.label)} but drawn to arrive first, and the channel from ${from} to ${to} keeps its order.`,
            marks: { subject: [id], rivals: [overtaken.id] },
          });
        }
      }
    }
  },
};
