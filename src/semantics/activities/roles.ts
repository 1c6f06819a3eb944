import { bit, members } from '../../basics/bits';
import { addTo, cached, distinct } from '../../basics/collections';
import type { Chart, Lifeline } from '../../model/document';
import type { Block, Step } from '../blocks/block';
import { observableOrder } from '../blocks/order';
import type { Plan } from '../lowering/plan';
import { firstEvents } from '../walks/initiators';

/** An event at the beginning or end of an activity. It stays there while the rest leaves the `needs` alone. */
interface Candidate {
  readonly step: Step;
  /** Whether nothing in its block comes before it, or after it. */
  readonly isExtreme: boolean;
  readonly needs: bigint;
}

interface BorderEvents {
  readonly events: readonly Candidate[];
  /** The lifelines that some run leaves alone. */
  readonly clear: bigint;
}

const noBorderEvents: BorderEvents = { events: [], clear: -1n };
const setOf = (lifelines: readonly number[]): bigint => lifelines.reduce((set, lifeline) => set | bit(lifeline), 0n);

const follow = (near: BorderEvents, far: BorderEvents): BorderEvents => ({
  events: distinct([...near.events, ...far.events.filter(({ needs }) => (needs & ~near.clear) === 0n)]),
  clear: near.clear & far.clear,
});

const either = (borders: readonly BorderEvents[]): BorderEvents => ({
  events: distinct(borders.flatMap(({ events }) => events)),
  clear: borders.reduce((set, { clear }) => set | clear, 0n),
});

/** Extends what a block has at one end to whole plans. */
function borderFinder(backward: boolean, ofBlock: (block: Block) => BorderEvents): (plan: Plan) => BorderEvents {
  function ofGraph({ nodes, interruptions }: Plan & { kind: 'graph' }): BorderEvents {
    const onward = new Map<number, number[]>();
    const connect = (from: number, to: number): void => (backward ? addTo(onward, to, from) : addTo(onward, from, to));
    nodes.forEach(({ exits }, from) => exits.forEach(({ to }) => connect(from, to)));
    for (const { members, to } of interruptions)
      nodes.forEach(({ origin }, from) => members.has(origin.element) && connect(from, to));
    connect(-2, 0);
    const [start, goal] = backward ? [-1, -2] : [-2, -1];
    const clear = new Map([[start, -1n]]);
    const events = new Set<Candidate>();
    const unsettled = new Set([start]);
    for (const index of unsettled) {
      unsettled.delete(index);
      const passed = follow(
        { events: [], clear: clear.get(index) ?? 0n },
        index < 0 ? noBorderEvents : borderOf(nodes[index].body),
      );
      for (const event of passed.events) events.add(event);
      for (const next of onward.get(index) ?? []) {
        if ((passed.clear & ~(clear.get(next) ?? 0n)) !== 0n) unsettled.add(next);
        clear.set(next, passed.clear | (clear.get(next) ?? 0n));
      }
    }
    return { events: [...events], clear: clear.get(goal) ?? 0n };
  }
  const borderOf: (plan: Plan) => BorderEvents = cached((plan: Plan): BorderEvents => {
    if (plan.kind === 'block') return ofBlock(plan.block);
    if (plan.kind === 'graph') return ofGraph(plan);
    const borders = plan.parts.map(borderOf);
    if (plan.kind === 'alt') return either(borders);
    if (plan.kind === 'break' || (plan.kind === 'loop' && plan.rounds.min === 0))
      return either([...borders, noBorderEvents]);
    if (plan.kind === 'par')
      return { events: either(borders).events, clear: borders.reduce((set, { clear }) => set & clear, -1n) };
    return borders.length === 1 ? borders[0] : (backward ? borders.reverse() : borders).reduce(follow, noBorderEvents);
  });
  return borderOf;
}

/** Each lifeline's first or last event, or all of a coregion that holds it. */
function endEvents(block: Block, side: 0 | -1, isExtreme: (step: Step) => boolean): BorderEvents {
  const events = [...block.eventsByLifeline].flatMap(([lifeline, own]) => {
    const end = own.at(side) as Step;
    const steps = end.coregion < 0 ? [end] : own.filter(({ coregion }) => coregion === end.coregion);
    return steps.map((step) => ({ step, isExtreme: isExtreme(step), needs: bit(lifeline) }));
  });
  return { events, clear: ~setOf([...block.eventsByLifeline.keys()]) };
}

const firsts = borderFinder(false, (block) => endEvents(block, 0, (step) => firstEvents(block).includes(step)));

const lasts = borderFinder(true, (block) =>
  endEvents(block, -1, ({ kind, peer, delivery, leaf }) =>
    kind === 'send' ? peer < 0 || delivery?.channel.isRendezvous === true : leaf.kind !== 'create',
  ),
);

const isMessageSend = ({ kind, peer }: Step): boolean => kind === 'send' && peer >= 0;

const lastSends = borderFinder(true, (block) => {
  const order = observableOrder(block);
  const { starts, items } = order.predecessors;
  const precedesSend = new Uint8Array(block.steps.length);
  for (const index of order.sorted.toReversed()) {
    if (precedesSend[index] || isMessageSend(block.steps[index]))
      for (let at = starts[index]; at < starts[index + 1]; at++) precedesSend[items[at]] = 1;
  }
  const sends = block.steps.filter(isMessageSend);
  return {
    events: sends
      .filter(({ index }) => !precedesSend[index])
      .map((step) => ({ step, isExtreme: true, needs: order.after(step) })),
    clear: ~setOf(sends.map(({ lifeline }) => lifeline)),
  };
});

/** A lifeline's first or last receive in an activity. The sender is -1 where a sketch leaves it open. */
export interface Reception {
  readonly lifeline: number;
  readonly sender: number;
}

/** Who takes part in an activity, and how. */
export interface Roles {
  readonly participants: bigint;
  /** Those that take part in every run. */
  readonly regulars: bigint;
  readonly initiating: bigint;
  readonly terminating: bigint;
  readonly firstReceptions: readonly Reception[];
  readonly lastReceptions: readonly Reception[];
  /** The two ends of each send that no other follows. */
  readonly lastSends: readonly bigint[];
}

export const rolesOfPlan: (plan: Plan) => Roles = cached((plan: Plan): Roles => {
  const [opening, closing] = [firsts(plan), lasts(plan)];
  const extremes = ({ events }: BorderEvents): bigint =>
    setOf(events.flatMap(({ step, isExtreme }) => (isExtreme ? step.lifeline : [])));
  const receptions = ({ events }: BorderEvents): Reception[] =>
    events.flatMap(({ step: { kind, lifeline, peer } }) =>
      kind === 'receive' && peer >= 0 ? { lifeline, sender: peer } : [],
    );
  const participants = setOf(opening.events.map(({ step }) => step.lifeline));
  return {
    participants,
    regulars: participants & ~opening.clear,
    initiating: extremes(opening),
    terminating: extremes(closing),
    firstReceptions: receptions(opening),
    lastReceptions: receptions(closing),
    lastSends: lastSends(plan).events.map(({ step }) => bit(step.lifeline) | bit(step.peer)),
  };
});

/** The roles of a chart that so far only marks who begins and who ends. Between two lifelines that names the senders too. */
export function rolesOfSketch({ lifelines }: Chart, numberOf: (name: string) => number): Roles | undefined {
  const marked = (test: (lifeline: Lifeline) => unknown): bigint =>
    setOf(lifelines.filter(test).map(({ name }) => numberOf(name)));
  const [participants, initiating, terminating] = [
    marked(() => true),
    marked(({ initiates }) => initiates),
    marked(({ terminates }) => terminates),
  ];
  if ((initiating | terminating) === 0n) return undefined;
  const isBinary = lifelines.length === 2;
  const receptions = (set: bigint): Reception[] =>
    members(set).map((lifeline) => ({ lifeline, sender: isBinary ? members(participants & ~bit(lifeline))[0] : -1 }));
  return {
    participants,
    regulars: participants,
    initiating,
    terminating,
    firstReceptions: receptions(participants & ~initiating),
    lastReceptions: receptions(terminating),
    lastSends: isBinary ? [participants] : [],
  };
}
