import { bit, has } from '../basics/bits';
import { getOrAdd } from '../basics/collections';
import { quoted } from '../basics/wording';
import type { Block, Step } from '../semantics/blocks/block';
import {
  addTraffic,
  chainBetween,
  type Channel,
  channelsIn,
  reachOf,
  trafficOf,
} from '../semantics/blocks/communication';
import { type Budget, ifDecided } from '../semantics/budget';
import type { Flow } from '../semantics/lowering/flow';
import { type Cycle, findCycle, loopsAround, loopsOf, repeatsEndlessly } from '../semantics/walks/cycles';
import { pathBefore, stopsOf } from '../semantics/walks/paths';
import type { Check, DivergenceDetails, Finding } from './check';
import { endlessLoopsAround, isCounted } from './informal';
import { nodesOn, pathWitness } from './path-witness';

interface Divergence {
  readonly channel: Channel;
  readonly blocks: ReadonlySet<Block>;
  readonly cycle: Cycle;
}

/** For each channel that can fill without limit, a cycle that sends on it and has no chain of messages back. */
export function* divergences(flow: Flow, budget: Budget): Generator<Divergence> {
  const suspects = new Map<number, { channel: Channel; blocks: Set<Block> }>();
  for (const block of loopsOf(flow).length > 0 ? flow.nodesByBlock.keys() : []) {
    for (const channel of channelsIn(trafficOf(block))) {
      const [from, to] = channel;
      if (has(reachOf(block).get(to) ?? 0n, from)) continue;
      getOrAdd(suspects, flow.lifelineTable.channelKey(from, to), () => ({
        channel,
        blocks: new Set<Block>(),
      })).blocks.add(block);
    }
  }
  for (const { channel, blocks } of suspects.values()) {
    const cycle = findCycle(
      loopsAround(
        flow,
        [...blocks].flatMap((block) => flow.nodesByBlock.get(block) ?? []),
      ),
      {
        goals: 1,
        goalsAt: ({ block }) => Number(block !== undefined && blocks.has(block)),
        usable: repeatsEndlessly,
        obstacle: (traffic) => chainBetween(traffic, bit(channel[1]), bit(channel[0])),
      },
      budget,
    );
    if (cycle) yield { channel, blocks, cycle };
  }
}

export const divergence: Check = {
  id: 'divergence',
  run({ flow, budget, report }) {
    const { names } = flow.lifelineTable;
    for (const { channel, blocks, cycle } of divergences(flow, budget)) {
      const [from, to] = channel.map((lifeline) => names[lifeline]);
      const round = ifDecided(() => cycle.path());
      const passed = round ? stopsOf(round).flatMap(({ node }) => node.block ?? []) : [...blocks];
      const sendsIn = ({ steps }: Block): Step[] =>
        steps.filter(({ kind, lifeline, peer }) => kind === 'send' && lifeline === channel[0] && peer === channel[1]);
      const block = passed.find((one) => blocks.has(one)) as Block;
      const [send] = sendsIn(block);
      const message = `${from} can send ${quoted(send.label)} round after round without hearing from ${to}, so messages can pile up without limit.`;
      const traffic = channelsIn(passed.map(trafficOf).reduce<Map<number, bigint>>(addTraffic, new Map()));
      const loops = endlessLoopsAround(block.chart, send.id);
      const path = round && nodesOn([...round, ...round]);
      // In a chart that something refers to, the cycle may be the referrer's.
      const ends = loops.length > 0 && loops.every(isCounted) && block.chart === flow.subject;
      report({
        severity: ends ? 'note' : 'warning',
        loop: loops.at(-1)?.id ?? path?.toSorted().at(0),
        diagram: block.chart,
        element: send.id,
        names: [from, to],
        title: `Divergence from ${from} to ${to}`,
        message,
        marks: { subject: [send.id], path },
        divergence: { from, to, traffic: traffic.map(([one, other]) => ({ from: names[one], to: names[other] })) },
        witness: () => {
          const [first, second] = [cycle.path(), cycle.path()];
          const parts = [
            ['', pathBefore(flow, first[0].node)],
            ['Round 1', first],
            ['Round 2', second],
          ] as const;
          return pathWitness(parts, message, { subject: passed.flatMap(sendsIn).map(({ id }) => id) });
        },
      });
    }
  },
};

export const isDivergence = (finding: Finding): finding is Finding<DivergenceDetails> =>
  finding.check === divergence.id;
