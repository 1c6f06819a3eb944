import type { Source } from '../../automata/alphabet';
import { bit, has, members } from '../../basics/bits';
import { distinct } from '../../basics/collections';
import { listed, quoted } from '../../basics/wording';
import type { Id } from '../../model/ids';
import type { Flow } from '../../semantics/lowering/flow';
import type { Origin } from '../../semantics/lowering/plan';
import type { FlowNode, Interruption } from '../../semantics/lowering/unit';
import { occurrenceOf } from '../../semantics/occurrence';
import { choicesOf } from '../../semantics/walks/initiators';
import { pathBefore, pathTo, stopsOf, type Path } from '../../semantics/walks/paths';
import { doing } from '../../semantics/wording';
import type { Check, Witness } from '../check';
import { firstsFrom, isDelivery } from '../choice/openings';
import { pathWitness } from '../path-witness';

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

const mostMarked = 8;

export const interruptionConflict: Check = {
  id: 'interruption-conflict',
  run({ flow: original, budget, report }) {
    const { flow } = choicesOf(original);
    for (const { gateway, origin, interrupters, initiatives } of conflictsIn(original)) {
      const telling =
        initiatives.find(({ step }) => step.kind === 'send' && step.peer >= 0 && has(interrupters, step.peer)) ??
        initiatives[0];
      const rival = occurrenceOf(telling.block, telling.step);
      const others = interrupters & ~bit(telling.step.lifeline);
      const [opening] = firstsFrom(gateway, members(others)[0], budget);
      const handler = gateway.next[0].origin;
      const message = `${listed(flow.lifelineTable.namesIn(others), 'or')} can interrupt ${origin.label} with ${quoted(opening.step.label)} while ${rival.lifeline}, which does not know of that yet, is ${doing(rival)}.`;
      report({
        severity: 'warning',
        diagram: origin.diagram,
        element: origin.element,
        names: [origin.label, handler?.label ?? ''],
        title: `The interruption of ${origin.label} can collide`,
        message,
        marks: {
          subject: [origin.element],
          rivals: distinct([rival.id, opening.step.id, ...initiatives.slice(0, mostMarked).map(({ step }) => step.id)]),
          path: handler && [origin.element, handler.element],
        },
        witness: () =>
          crossingWitness(flow, telling, [['Meanwhile', pathTo(opening.place)]], message, [opening.step.id]),
      });
    }
  },
};
