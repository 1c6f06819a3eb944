import { bit, members } from '../../basics/bits';
import { findRow, isBoundary } from '../../model/rows';
import { isDelivery } from '../../semantics/blocks/block';
import type { Budget } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import type { Origin } from '../../semantics/lowering/plan';
import type { Choice } from '../../semantics/walks/initiators';
import { firstsFrom } from '../shared/openings';

export function isCompeting({ node, diagram, element }: Origin): boolean {
  const row = diagram.kind === 'chart' ? findRow(diagram, element) : undefined;
  return (row && isBoundary(row) ? row.fragment : node)?.competing ?? false;
}

/**
 * The lifelines that see a collision (Castejón 4.2): in two branches that different lifelines can begin, they begin
 * once by acting and once by receiving, or receive from different peers.
 */
export function detectorsOf({ lifelineTable }: Flow, { node, branches }: Choice, budget: Budget): bigint {
  let detectors = 0n;
  for (const lifeline of lifelineTable.names.keys()) {
    const firsts = node.next.map((next) => firstsFrom(next, lifeline, budget, node.choice).map(({ step }) => step));
    // What follows both branches tells nothing.
    const sources = (own: number, other: number): number[] =>
      firsts[own].filter((step) => !firsts[other].includes(step)).map((step) => (isDelivery(step) ? step.peer : -1));
    const sees = (one: number, other: number): boolean =>
      members(branches[one] | branches[other]).length > 1 &&
      sources(one, other).some((source) => sources(other, one).some((second) => second !== source));
    if (firsts.some((_, one) => firsts.some((__, other) => one < other && sees(one, other))))
      detectors |= bit(lifeline);
  }
  return detectors;
}
