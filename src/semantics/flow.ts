import { addTo, getOrAdd, reachable } from '../model/collections';
import type { Diagram, Document } from '../model/document';
import { unreferencedDiagrams } from '../model/references';
import type { Block, Cast } from './block';
import { GaveUp } from './budget';
import { blocksIn, type Origin, type Plan, Planner } from './plan';

export interface FlowNode {
  readonly unit: Unit;
  next: FlowNode[];
  previous: FlowNode[];
  block?: Block;
  /** One unit for a call, several for a fork and its join. */
  calls?: readonly Unit[];
  /** Set where a graph's node is entered. */
  origin?: Origin;
  /** Set where one of the next nodes is chosen. */
  choice?: Origin;
  /** Set on the way back to the head of a loop. */
  repeats?: 'endlessly' | 'bounded';
}

/** A diagram or a parallel operand. Units call each other, never recursively, and are not unrolled. */
export class Unit {
  /** Only those that can be reached. */
  nodes: FlowNode[] = [];
  readonly callers: FlowNode[] = [];
  readonly entry: FlowNode = this.add();
  readonly exit: FlowNode = this.add();

  constructor(readonly diagram: Diagram) {}

  add(details: Partial<FlowNode> = {}): FlowNode {
    const { block, calls, origin, choice, repeats } = details;
    return { unit: this, next: [], previous: [], block, calls, origin, choice, repeats };
  }
}

/** The one form that every check reads. */
export interface Flow {
  readonly cast: Cast;
  readonly roots: readonly Unit[];
  /** Each unit after all that it calls. */
  readonly units: readonly Unit[];
  readonly nodesByBlock: ReadonlyMap<Block, readonly FlowNode[]>;
  /** Runs of blocks, in text order, between which messages are in flight. */
  readonly spans: readonly (readonly Block[])[];
  /** The diagrams that could not be lowered, and why. */
  readonly gaps: readonly { readonly diagram: Diagram; readonly reason: string }[];
}

const nodeLimit = 1_000_000;
/** Counted loops are written out while that makes no more copies of a body than this. */
const copyLimit = 32;

const breaksOut = (plan: Plan): boolean =>
  plan.kind === 'break' ||
  ((plan.kind === 'seq' || plan.kind === 'alt' || plan.kind === 'par') && plan.parts.some(breaksOut));

class Wiring {
  private readonly units = new Map<Plan, Unit>();
  private size = 0;

  /**
   * Knowledge crosses at least one lifeline in every round until it stops spreading, so rounds beyond
   * the number of lifelines tell the summaries nothing new. `exactRounds` writes them out regardless.
   */
  constructor(
    private readonly cast: Cast,
    private readonly exactRounds: boolean,
  ) {}

  unitOf(plan: Plan, diagram: Diagram): Unit {
    return getOrAdd(this.units, plan, () => {
      const unit = new Unit(diagram);
      this.wire(plan, unit.entry, unit.exit, 1).next.push(unit.exit);
      const returns = (node: FlowNode): boolean => node.calls?.every(({ exit }) => exit.previous.length > 0) ?? true;
      unit.nodes = [...reachable([unit.entry], (node) => (node.next = returns(node) ? node.next : []))];
      for (const node of unit.nodes) for (const next of node.next) next.previous.push(node);
      return unit;
    });
  }

  private append(from: FlowNode, details?: Partial<FlowNode>): FlowNode {
    if (++this.size > nodeLimit)
      throw new GaveUp(`its loops unfold into more than ${nodeLimit.toLocaleString('en')} steps`);
    const node = from.unit.add(details);
    from.next.push(node);
    return node;
  }

  /** Wires a plan after `from` and returns its last node. A `break` leads to `escape`. */
  private wire(plan: Plan, from: FlowNode, escape: FlowNode, copies: number): FlowNode {
    const { unit } = from;
    const wire = (part: Plan, after: FlowNode): FlowNode => this.wire(part, after, escape, copies);
    if (plan.kind === 'block') return this.append(from, { block: plan.block });
    if (plan.kind === 'seq') return plan.parts.reduce((last, part) => wire(part, last), from);
    if (plan.kind === 'loop') return this.wireLoop(plan, from, copies);
    if (plan.kind === 'call') {
      const [body] = plan.parts;
      const isPlain = body.kind === 'block' || (body.kind === 'seq' && body.parts.length === 0);
      return isPlain ? wire(body, from) : this.append(from, { calls: [this.unitOf(body, plan.diagram)] });
    }
    const end = unit.add();
    if (plan.kind === 'graph') {
      const entries = plan.nodes.map(({ origin }) => unit.add({ origin }));
      from.next.push(entries[0]);
      plan.nodes.forEach(({ origin, body, next }, index) => {
        const last = this.wire(body, entries[index], end, copies);
        const exit = next.length > 1 ? this.append(last, { choice: origin }) : last;
        exit.next.push(...(origin.node?.kind === 'end' ? [end] : next.map((target) => entries[target])));
      });
    } else if (plan.kind === 'alt' || plan.kind === 'break') {
      const choice = this.append(from, { choice: plan.origin });
      for (const part of plan.parts) wire(part, this.append(choice)).next.push(plan.kind === 'alt' ? end : escape);
      if (plan.kind === 'break') choice.next.push(end);
    } else {
      const fork = this.append(from, { calls: plan.parts.map((part) => this.unitOf(part, unit.diagram)) });
      // A break ends its own operand. After the join, both leaving and going on count as possible.
      fork.next.push(end, ...(breaksOut(plan) ? [escape] : []));
    }
    return end;
  }

  private wireLoop(
    { parts: [body], origin, rounds: { min, max } }: Plan & { kind: 'loop' },
    from: FlowNode,
    copies: number,
  ): FlowNode {
    const end = from.unit.add();
    const enough = this.exactRounds ? Infinity : this.cast.names.length + 1;
    const writtenOut =
      max !== undefined && max < Infinity && (this.exactRounds || (max <= enough && max * copies <= copyLimit));
    const required = min === Infinity ? 1 : Math.min(min, enough);
    const count = writtenOut ? max : Math.max(1, required);
    let [head, last] = [from, from];
    for (let round = 0; round < count; round++) {
      if (round >= required) (last = this.append(last, { choice: origin })).next.push(end);
      head = this.append(last);
      last = this.wire(body, head, end, copies * count);
    }
    if (!writtenOut && (max !== 1 || count > 1)) {
      if (min !== max) last = this.append(last, { choice: origin });
      this.append(last, { repeats: max === Infinity ? 'endlessly' : 'bounded' }).next.push(head);
    }
    if (min !== Infinity) last.next.push(end);
    return end;
  }
}

/** Completes a flow from its roots. */
export function assemble(roots: readonly Unit[], rest: Pick<Flow, 'cast' | 'spans' | 'gaps'>): Flow {
  const units: Unit[] = [];
  const seen = new Set<Unit>();
  const nodesByBlock = new Map<Block, FlowNode[]>();
  const visit = (unit: Unit): void => {
    if (seen.size === seen.add(unit).size) return;
    for (const node of unit.nodes) {
      if (node.block) addTo(nodesByBlock, node.block, node);
      for (const callee of node.calls ?? []) {
        callee.callers.push(node);
        visit(callee);
      }
    }
    units.push(unit);
  };
  roots.forEach(visit);
  return { cast: rest.cast, spans: rest.spans, gaps: rest.gaps, roots, units, nodesByBlock };
}

interface LoweringOptions {
  readonly exactRounds?: boolean;
  /** Lowers just these. */
  readonly subjects?: readonly Diagram[];
}

/** Lowers each diagram that nothing references, and then any that those never reach. */
export function lower(document: Document, { exactRounds = false, subjects }: LoweringOptions = {}): Flow {
  const planner = new Planner(document);
  const wiring = new Wiring(planner.cast, exactRounds);
  const roots: Unit[] = [];
  const gaps: Flow['gaps'][number][] = [];
  const reached = new Set<Diagram>();
  const visited = new Set<Unit>();
  for (const diagram of subjects ?? new Set([...unreferencedDiagrams(document), ...document.diagrams])) {
    if (reached.has(diagram) && !subjects) continue;
    try {
      const root = wiring.unitOf(planner.planOf(diagram), diagram);
      roots.push(root);
      const callees = (unit: Unit): Unit[] =>
        visited.size < visited.add(unit).size ? unit.nodes.flatMap(({ calls }) => calls ?? []) : [];
      for (const unit of reachable([root], callees)) {
        reached.add(unit.diagram);
        for (const { block } of unit.nodes) if (block) reached.add(block.chart);
      }
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      gaps.push({ diagram, reason: error.message });
    }
  }
  return assemble(roots, { cast: planner.cast, spans: planner.spans.map((span) => blocksIn(span)), gaps });
}

/** One diagram with every counted round written out, as automata need it. Throws `GaveUp` if that cannot be done. */
export function lowerExactly(document: Document, diagram: Diagram): Flow {
  const flow = lower(document, { exactRounds: true, subjects: [diagram] });
  if (flow.gaps.length > 0) throw new GaveUp(flow.gaps[0].reason);
  return flow;
}
