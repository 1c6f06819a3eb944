import type { Source } from '../../automata/alphabet';
import { bit } from '../../basics/bits';
import type { Id } from '../../model/ids';
import { isDelivery } from '../../semantics/blocks/block';
import type { Flow } from '../../semantics/lowering/flow';
import type { Origin } from '../../semantics/lowering/plan';
import type { FlowNode, Interruption } from '../../semantics/lowering/unit';
import { choicesOf } from '../../semantics/walks/initiators';
import { pathWitness } from '../../semantics/walks/path-witness';
import { pathBefore, stopsOf, type Path } from '../../semantics/walks/paths';
import type { Witness } from '../../semantics/witness';

export interface Conflict {
  readonly gateway: FlowNode;
  readonly origin: Origin;
  readonly interrupters: bigint;
  /** What other lifelines can still do in the region, not knowing of the interruption. */
  readonly initiatives: readonly Source[];
}

export const conflictsIn = (flow: Flow): Conflict[] =>
  choicesOf(flow).interruptions.flatMap(({ node, branches: [interrupters] }) => {
    const { origin, blocks } = node.interruption as Interruption;
    const initiatives = [...blocks].flatMap((block) =>
      block.steps.flatMap((step) =>
        step.kind !== 'mark' && !isDelivery(step) && (interrupters & ~bit(step.lifeline)) !== 0n ? { block, step } : [],
      ),
    );
    return initiatives.length > 0 ? { gateway: node, origin, interrupters, initiatives } : [];
  });

/** The run up to an initiative, and then some more. Its message arrives only at the end. */
export function crossingWitness(
  flow: Flow,
  { block, step }: Source,
  parts: readonly (readonly [string, Path])[],
  caption: string,
  rivals: readonly Id[],
): Witness {
  const [node] = flow.nodesByBlock.get(block) as FlowNode[];
  const witness = pathWitness([['', [...pathBefore(flow, node), { node }]], ...parts], caption, {
    subject: [step.id],
    rivals,
  });
  const { items } = witness.chart;
  const first = pathBefore(flow, node)
    .flatMap((stop) => stopsOf([stop]))
    .filter((stop) => stop.node.block === block).length;
  const sent = witness.marks.subject[first];
  const late = items.filter((item) => item.kind === 'receive' && item.partner === sent);
  return {
    ...witness,
    chart: { ...witness.chart, items: [...items.filter((item) => !late.includes(item)), ...late] },
    marks: { ...witness.marks, subject: [late.at(0)?.id ?? sent] },
  };
}
