import { bit } from '../../basics/bits';
import { cached, getOrAdd } from '../../basics/collections';
import type { Block, Step } from '../blocks/block';
import { neighbours, observableOrder } from '../blocks/order';
import { assemble, type Flow } from '../lowering/flow';
import { Unit, type FlowNode } from '../lowering/unit';

/** The events of a block that nothing in it precedes. */
export const firstEvents: (block: Block) => Step[] = cached((block: Block) => {
  const { sorted, predecessors } = observableOrder(block);
  const caused = new Uint8Array(block.steps.length);
  const isEvent = (index: number): boolean => block.steps[index].kind !== 'mark';
  const firsts: Step[] = [];
  const unstarted = new Set(block.eventsByLifeline.keys());
  for (const index of sorted) {
    if (unstarted.size === 0) break;
    const step = block.steps[index];
    caused[index] = Number(neighbours(predecessors, index).some((earlier) => caused[earlier] || isEvent(earlier)));
    if (!isEvent(index)) continue;
    if (!caused[index] && !(step.kind === 'receive' && step.peer >= 0)) firsts.push(step);
    if (step.coregion < 0) unstarted.delete(step.lifeline);
  }
  return firsts;
});

/** From some point on: who may act first, and who may get to the unit's end without any event. */
interface Outlook {
  readonly starters: bigint;
  readonly idle: bigint;
}

const activeIn = cached((block: Block): bigint => {
  const created = block.links.filter(({ kind }) => kind === 'create').map(({ to }) => block.steps[to].lifeline);
  return [...block.eventsByLifeline.keys(), ...created].reduce((set, lifeline) => set | bit(lifeline), 0n);
});

/**
 * Who may act first from each node on. Both sets only grow, from the exit backwards, until no node changes. A unit is
 * settled before its callers, for which its entry is its summary.
 *
 *     A sends to B; then C sends to B; then B sends to A
 *     from the last block: {B}; from the second: {C}, since B must first receive
 *     from the first: {A, C}, since C is idle in it
 *
 * Source: Chmelík, "Deciding Non-local Choice in High-level Message Sequence Charts", Algorithm 1.
 */
function outlooks(flow: Flow): Map<FlowNode, Outlook> {
  const results = new Map<FlowNode, Outlook>();
  const at = (node: FlowNode): Outlook => results.get(node) ?? { starters: 0n, idle: 0n };
  const own = ({ block, calls = [] }: FlowNode): Outlook => {
    if (block)
      return {
        starters: firstEvents(block).reduce((set, { lifeline }) => set | bit(lifeline), 0n),
        idle: ~activeIn(block),
      };
    const parts = calls.map(({ entry }) => at(entry));
    return parts.reduce((all, part) => ({ starters: all.starters | part.starters, idle: all.idle & part.idle }), {
      starters: 0n,
      idle: -1n,
    });
  };
  for (const unit of flow.units) {
    const unsettled = new Set(unit.nodes.toReversed());
    for (const node of unsettled) {
      unsettled.delete(node);
      let [starters, idle] = [0n, node === unit.exit ? -1n : 0n];
      for (const next of node.next.map(at)) [starters, idle] = [starters | next.starters, idle | next.idle];
      const here = own(node);
      const outlook = { starters: here.starters | (here.idle & starters), idle: here.idle & idle };
      if (outlook.starters === at(node).starters && outlook.idle === at(node).idle) continue;
      results.set(node, outlook);
      for (const previous of node.previous) unsettled.add(previous);
    }
  }
  return results;
}

export interface Choice {
  readonly node: FlowNode;
  /** For each branch, the lifelines that can act first in it. */
  readonly branches: readonly bigint[];
}

/**
 * Every choice and interruption with its initiators. Those depend on what follows a call, so the returned flow has a copy
 * of a unit for each set of lifelines that can act first after it.
 */
export const choicesOf: (flow: Flow) => { flow: Flow; choices: Choice[]; interruptions: Choice[] } = cached(
  (flow: Flow) => {
    const [choices, interruptions]: Choice[][] = [[], []];
    if (!flow.units.some(({ nodes }) => nodes.some(({ choice, interruption }) => choice ?? interruption)))
      return { flow, choices, interruptions };
    const results = outlooks(flow);
    const copies = new Map<Unit, Map<bigint, Unit>>();
    const copyOf = (unit: Unit, afterwards: bigint): Unit =>
      getOrAdd(
        getOrAdd(copies, unit, () => new Map<bigint, Unit>()),
        afterwards,
        () => {
          const initiators = (node: FlowNode): bigint => {
            const { starters = 0n, idle = 0n } = results.get(node) ?? {};
            return starters | (idle & afterwards);
          };
          const copy = new Unit(unit.diagram);
          const twins = new Map([
            [unit.entry, copy.entry],
            [unit.exit, copy.exit],
          ]);
          const twin = (node: FlowNode): FlowNode => getOrAdd(twins, node, () => copy.add(node));
          copy.nodes = unit.nodes.map((original) => {
            const node = twin(original);
            const branches = original.next.map(initiators);
            [node.next, node.previous] = [original.next.map(twin), original.previous.map(twin)];
            node.calls = original.calls?.map((callee) =>
              copyOf(
                callee,
                branches.reduce((all, branch) => all | branch, 0n),
              ),
            );
            if (node.choice && branches.length > 1) choices.push({ node, branches });
            if (node.interruption) interruptions.push({ node, branches });
            return node;
          });
          return copy;
        },
      );
    return {
      flow: assemble(
        flow.roots.map((root) => copyOf(root, 0n)),
        flow,
      ),
      choices,
      interruptions,
    };
  },
);
