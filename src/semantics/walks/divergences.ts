import { bit, has } from '../../basics/bits';
import { getOrAdd } from '../../basics/collections';
import type { Block } from '../blocks/block';
import { chainBetween, channelsIn, reachOf, trafficOf, type Channel } from '../blocks/communication';
import type { Budget } from '../budget';
import type { Flow } from '../lowering/flow';
import { findCycle, loopsAround, loopsOf, repeatsEndlessly, type Cycle } from './cycles';

// Finds the channels that can fill without limit. A channel from P to Q does so exactly when some endless cycle of
// the flow sends on it, and no chain of that cycle's messages leads from Q back to P. Every cycle through a block has
// that block's messages, so a block with its own chain back is never a suspect.
//
//   loop { A -> B }                  A to B fills
//   loop { A -> B; B -> C }          so does B to C
//   loop { A -> B; B -> C; C -> A }  nothing fills

export interface Divergence {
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
