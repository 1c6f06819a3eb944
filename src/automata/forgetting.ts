import { getOrAdd } from '../basics/collections';
import { components } from '../basics/components';
import type { Block } from '../semantics/blocks/block';
import { unitsUnder, type FlowNode, type Unit } from '../semantics/lowering/unit';
import { Monitor } from './machines';
import type { Network } from './network';

/** The stages of a root, which a run passes in order, and the first and last in which each node can be. */
function stagesOf(root: Unit): Map<FlowNode, { first: number; last: number }> {
  const stages = new Map<FlowNode, { first: number; last: number }>();
  const ofUnits = new Map<Unit, { first: number; last: number }>();
  components(root.nodes, ({ next }) => next)
    .reverse()
    .forEach((nodes, stage) => {
      for (const node of nodes) {
        stages.set(node, { first: stage, last: stage });
        for (const unit of (node.calls ?? []).flatMap(unitsUnder))
          getOrAdd(ofUnits, unit, () => ({ first: stage, last: stage })).last = stage;
      }
    });
  for (const [unit, span] of ofUnits) for (const node of unit.nodes) stages.set(node, span);
  return stages;
}

/**
 * A lifeline that sat out some choices is in a state that remembers how many, and the product of such memories
 * is exponential. Up to the first fault only specified messages are sent, so states that differ only in
 * messages of past stages act alike. This replaces each by the first of its like, in place.
 */
export function forgetter(network: Network): (state: Int32Array) => void {
  const { machines, alphabet, monitor, root, flow } = network;
  const stages = stagesOf(root);
  const lastStages: number[] = [];
  for (const [{ block }, { last }] of stages) {
    for (const groups of block ? alphabet.lanesOf(block).values() : []) {
      for (const { symbol } of groups.flat()) lastStages[symbol] = Math.max(lastStages[symbol] ?? 0, last);
    }
  }
  const firstStageAt = (place: FlowNode | Block): number =>
    'steps' in place
      ? (flow.nodesByBlock.get(place) ?? []).reduce((least, node) => Math.min(least, firstStageAt(node)), Infinity)
      : (stages.get(place)?.first ?? 0);
  const monitorStages: number[] = [];
  const likes = machines.map(() => ({ byStage: new Map<number, number[]>(), byFuture: new Map<string, number>() }));

  return (state) => {
    if (state[0] === Monitor.outside) return;
    const stage = (monitorStages[state[0]] ??= monitor
      .places(state[0])
      .reduce((least, place) => Math.min(least, firstStageAt(place)), Infinity));
    machines.forEach(({ isFinal, symbols, next, strands }, place) => {
      const own = state[1 + place];
      // Comparing futures would build every successor of a parallel state.
      if (strands(own).length > 0) return;
      const { byStage, byFuture } = likes[place];
      const futureOf = (): string => {
        const live = [...symbols(own)].filter((symbol) => !network.isDelivery(symbol) || lastStages[symbol] >= stage);
        const steps = live.sort((one, other) => one - other).map((symbol) => [symbol, next(own, symbol)]);
        return `${isFinal(own)} ${steps.join(' ')}`;
      };
      state[1 + place] = getOrAdd(byStage, stage, () => [])[own] ??= getOrAdd(byFuture, futureOf(), () => own);
    });
  };
}
