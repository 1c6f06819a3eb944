import { cached, getOrAdd } from '../basics/collections';
import { cyclicComponents } from '../basics/components';
import type { Block } from '../semantics/blocks/block';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import { assemble, type Flow } from '../semantics/lowering/flow';
import { Unit, type FlowNode } from '../semantics/lowering/unit';

const loopsAmong = (nodes: readonly FlowNode[]): FlowNode[][] => {
  const inside = new Set(nodes);
  return cyclicComponents(nodes, ({ next }) => next.filter((node) => inside.has(node)));
};

/** Nodes of a loop such that each of its cycles passes one. */
function headsOf(loop: readonly FlowNode[], budget: Budget): Set<FlowNode> {
  const heads = new Set<FlowNode>();
  const loops = [loop];
  for (const nodes of loops) {
    budget.spend(nodes.length * costs.lookup);
    const inside = new Set(nodes);
    const head = nodes.find(({ previous }) => previous.some((node) => !inside.has(node))) ?? nodes[0];
    heads.add(head);
    loops.push(...loopsAmong(nodes.filter((node) => node !== head)));
  }
  return heads;
}

/**
 * A flow without loops, and without the blocks that are not `usable`. Its runs are runs of the original. They include all
 * that pass no node more than twice, which is as often as a shortest way through a given event does.
 */
export function withFewRounds(flow: Flow, usable: (block: Block) => boolean, budget: Budget): Flow {
  const unrolled: (unit: Unit) => Unit = cached((unit: Unit) => {
    const headsAround = new Map<FlowNode, ReadonlySet<FlowNode>>();
    for (const loop of loopsAmong(unit.nodes)) {
      const heads = headsOf(loop, budget);
      for (const node of loop) headsAround.set(node, heads);
    }
    const copy = new Unit(unit.diagram);
    const twins = new Map<FlowNode, FlowNode[]>([[unit.exit, [copy.exit]]]);
    const work = [{ node: unit.entry, twin: copy.entry, passed: 0 }];
    const twinOf = (node: FlowNode, passed: number): FlowNode => {
      const own = getOrAdd(twins, node, () => []);
      if (!own[passed]) {
        budget.spend(costs.step);
        own[passed] = copy.add({ block: node.block, calls: node.calls?.map(unrolled) });
        work.push({ node, twin: own[passed], passed });
      }
      return own[passed];
    };
    for (const { node, twin, passed } of work)
      twin.next = node.next.flatMap((next) => {
        const heads = headsAround.get(next);
        const count = heads ? (heads === headsAround.get(node) ? passed : 0) + Number(heads.has(next)) : 0;
        return count > 2 * (heads?.size ?? 0) || (next.block && !usable(next.block)) ? [] : twinOf(next, count);
      });
    return copy.seal();
  });
  return assemble(flow.roots.map(unrolled), flow);
}
