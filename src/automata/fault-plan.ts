import { cached, getOrAdd } from '../basics/collections';
import { components } from '../basics/components';
import { isMessageEvent } from '../model/document';
import { faultsOn, type FaultKind, type Faults } from '../model/event-rules';
import type { Step } from '../semantics/blocks/block';
import type { Flow } from '../semantics/lowering/flow';
import { unitsUnder, type FlowNode, type Unit } from '../semantics/lowering/unit';
import type { Letter } from './alphabet';

/** All the messages with one label on one channel. Neither end can tell them apart. */
export interface MessageName {
  readonly from: string;
  readonly to: string;
  readonly label: string;
}

/** A message that may be overtaken holds up no other in its channel, however often it is sent. */
export type SingleFault = MessageName & { readonly kind: FaultKind | 'overtake' };

/** What the channels of a network may do wrong. */
export interface FaultPlan {
  /** In one execution. */
  readonly most: number;
  allows(send: Letter, kind: SingleFault['kind']): boolean;
  /** The sends that are drawn as lost, each with the letter of a delivered one, since its sender cannot tell. */
  readonly drawnLosses: ReadonlyMap<Step, Letter>;
}

const keyOf = ({ lifeline, peer, label }: Pick<Letter, 'lifeline' | 'peer' | 'label'>): string =>
  `${lifeline} ${peer} ${label}`;

function drawnLossesIn({ lifelineTable }: Flow, root: Unit): Map<Step, Letter> {
  const sends = unitsUnder(root)
    .flatMap(({ nodes }) => nodes.flatMap(({ block }) => block?.steps ?? []))
    .filter(({ kind }) => kind === 'send');
  const marked = new Set(sends.filter(({ delivery }) => delivery?.isMarked).map(keyOf));
  const losses = new Map<Step, Letter>();
  for (const step of sends) {
    const { lifeline, label, leaf } = step;
    const addressee = isMessageEvent(leaf) ? leaf.outside?.addressee : undefined;
    const peer = addressee === undefined ? -1 : lifelineTable.indexOf(addressee);
    if (peer < 0) continue;
    const delivery = lifelineTable.delivery(lifeline, peer, marked.has(keyOf({ lifeline, peer, label })));
    losses.set(step, { kind: 'send', lifeline, peer, label, delivery, sync: delivery.isMarked });
  }
  return losses;
}

/** A what-if table makes three plans for each message. */
const knownLosses = cached<Flow, Map<Unit, Map<Step, Letter>>>(() => new Map());

/** The most of these steps in one run. All that lies in an endless loop counts once. */
function mostInOneRun(root: Unit, steps: ReadonlyMap<Step, unknown>): number {
  const known = new Map<Unit, number>();
  const countAt = ({ block, calls = [] }: FlowNode): number =>
    calls.reduce((sum, unit) => sum + countIn(unit), block?.steps.filter((step) => steps.has(step)).length ?? 0);
  const countIn = (unit: Unit): number =>
    getOrAdd(known, unit, () => {
      const onward = new Map<FlowNode, number>();
      for (const nodes of components([unit.entry], ({ next }) => next)) {
        const later = nodes
          .flatMap(({ next }) => next)
          .reduce((most, node) => Math.max(most, onward.get(node) ?? 0), 0);
        const count = nodes.reduce((sum, node) => sum + countAt(node), later);
        for (const node of nodes) onward.set(node, count);
      }
      return onward.get(unit.entry) ?? 0;
    });
  return countIn(root);
}

/** The faults that are set, and the losses that are drawn. With `only`, that one fault in place of them all. */
export function planFaults(flow: Flow, root: Unit, faults: Faults | undefined, only?: SingleFault): FaultPlan {
  const { names } = flow.lifelineTable;
  const drawnLosses = getOrAdd(knownLosses(flow), root, () => drawnLossesIn(flow, root));
  const drawn = new Set([...drawnLosses.values()].map(keyOf));
  return {
    drawnLosses,
    most: only ? 1 : (faults?.most ?? Math.max(1, mostInOneRun(root, drawnLosses))),
    allows(send, kind) {
      const [from, to] = [names[send.lifeline], names[send.peer]];
      if (only) return only.kind === kind && only.from === from && only.to === to && only.label === send.label;
      if (kind === 'overtake') return false;
      return (kind === 'lose' && drawn.has(keyOf(send))) || faultsOn(faults, from, to).includes(kind);
    },
  };
}
