import { bit } from '../../basics/bits';
import type { Block } from '../../semantics/blocks/block';
import { chainBetween } from '../../semantics/blocks/communication';
import { drawnOrder } from '../../semantics/blocks/order';
import { type Budget, ifDecided } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import { findCycle, loopsAround } from '../../semantics/walks/cycles';
import { foldPath, pathTo, union } from '../../semantics/walks/paths';
import { sourcesOf } from './across';
import type { Race, Rival } from './pairs';

export interface Rounds {
  readonly earlierRounds?: 'every' | 'last';
  readonly receiveRounds?: 'every' | 'first';
}

/**
 * Castejón's loop races. Type 1: the receive can overtake the rival of every round of a loop around the
 * rival, not only the last. Type 2: the receive of every round can overtake it, not only the first.
 */
export function affectedRounds(flow: Flow, { block, receive }: Race, rival: Rival, budget: Budget): Rounds {
  /** Whether some round through one block, avoiding the other, lets nothing pass from `sources` to `targets`. */
  const hasSilentRound = (
    through: Block,
    avoided: Block,
    sources: () => bigint,
    targets: () => bigint,
  ): boolean | undefined => {
    const loops = loopsAround(flow, flow.nodesByBlock.get(through) ?? []);
    if (loops.length === 0) return undefined;
    const query = {
      goals: 1,
      goalsAt: (node: { block?: Block }) => Number(node.block === through),
      usable: (node: { block?: Block }) => through === avoided || node.block !== avoided,
    };
    return ifDecided(() => {
      if (!findCycle(loops, { ...query, obstacle: () => undefined }, budget)) return undefined;
      const [from, to] = [sources(), targets()];
      return (
        findCycle(loops, { ...query, obstacle: (traffic) => chainBetween(traffic, from, to) }, budget) !== undefined
      );
    });
  };
  if (budget.spent > budget.limit) return {};
  const { route, observers, event } = rival;
  if (!route || observers === undefined) {
    // Both lie in one block, so each round that passes it has the race anew.
    return loopsAround(flow, flow.nodesByBlock.get(block) ?? []).length > 0
      ? { earlierRounds: 'every', receiveRounds: 'every' }
      : {};
  }
  const knowers = (): bigint =>
    foldPath(
      pathTo(route, true).slice(1, -1),
      drawnOrder(rival.block).after(event),
      (set, passed) => drawnOrder(passed).forward(set),
      union,
    );
  const typeOne = hasSilentRound(
    rival.block,
    block,
    () => bit(event.lifeline),
    () => observers,
  );
  const typeTwo = hasSilentRound(block, rival.block, knowers, () => sourcesOf(block, receive) | bit(receive.peer));
  return {
    earlierRounds: typeOne === undefined ? undefined : typeOne ? 'every' : 'last',
    receiveRounds: typeTwo === undefined ? undefined : typeTwo ? 'every' : 'first',
  };
}
