import { bit, has, meets } from '../../basics/bits';
import { cached, getOrAdd } from '../../basics/collections';
import type { Block } from '../../semantics/blocks/block';
import { drawnOrder } from '../../semantics/blocks/order';
import { ifDecided } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import type { FlowNode } from '../../semantics/lowering/unit';
import { pathBefore, stopsOf } from '../../semantics/walks/paths';
import { sourcesOf } from './across';
import type { Race, Rival } from './pairs';

/**
 * For each step, the lifelines with an event before it, and a bit for each first event that is or precedes it.
 * Two steps have a common cause exactly when they share such a bit.
 */
const causesIn = cached((block: Block) => {
  const order = drawnOrder(block);
  const [{ steps }, { sorted, predecessors }] = [block, order];
  const { starts, items } = predecessors;
  const [lifelines, firsts] = [steps.map(() => 0n), steps.map(() => 0n)];
  let count = 0;
  for (const index of sorted) {
    for (let at = starts[index]; at < starts[index + 1]; at++) {
      const { index: earlier, kind, lifeline } = steps[items[at]];
      firsts[index] |= firsts[earlier];
      lifelines[index] |= kind === 'mark' ? lifelines[earlier] : lifelines[earlier] | bit(lifeline);
    }
    if (firsts[index] === 0n && steps[index].kind !== 'mark') firsts[index] = bit(count++);
  }
  return { order, lifelines, firsts };
});

/**
 * Baker's Definition 3.2: something before the rival also precedes the send, or happens on its lifeline.
 * In a graph, the pair is judged on its shortest path.
 */
export function resolvability(flow: Flow): (race: Race) => (rival: Rival) => boolean {
  const histories = new Map<FlowNode, Block[]>();
  const answers = new Map<FlowNode, Map<string, boolean>>();
  const shareEarlierCause = (node: FlowNode, rivalSources: bigint, sendSources: bigint): boolean =>
    getOrAdd(
      getOrAdd(answers, node, () => new Map<string, boolean>()),
      `${rivalSources} ${sendSources}`,
      () => {
        const history = getOrAdd(histories, node, () =>
          stopsOf(ifDecided(() => pathBefore(flow, node)) ?? [])
            .flatMap((stop) => stop.node.block ?? [])
            .reverse(),
        );
        let [one, other] = [rivalSources, sendSources];
        return history.some((block) => {
          const order = drawnOrder(block);
          if (order.relation.some(([, to]) => meets(to, one) && meets(to, other))) return true;
          [one, other] = [order.backward(one), order.backward(other)];
          return false;
        });
      },
    );

  return ({ block: receiving, receive }) => {
    const own = causesIn(receiving);
    return ({ event, block, route, observers }) => {
      const { order, lifelines, firsts } = block === receiving ? own : causesIn(block);
      const causes = lifelines[event.index];
      if (route && observers !== undefined) {
        if (order.relation.some(([from, to]) => meets(from, causes) && meets(to, observers))) return true;
        return shareEarlierCause(route.trail.node, order.before(event), order.backward(observers));
      }
      if (receive.partner >= 0 && meets(firsts[event.index], firsts[receive.partner])) return true;
      if (has(causes, receive.peer)) return true;
      return shareEarlierCause(
        (flow.nodesByBlock.get(block) as FlowNode[])[0],
        order.before(event),
        sourcesOf(receiving, receive),
      );
    };
  };
}
