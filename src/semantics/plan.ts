import { getOrAdd } from '../model/collections';
import type { Bounds, Chart, Diagram, Document, Expression, GraphNode, Item, Operator } from '../model/document';
import { startName } from '../model/graph-edits';
import type { Id } from '../model/ids';
import { diagramFinder } from '../model/references';
import { has } from './bits';
import { type Block, buildBlock, Cast } from './block';
import { GaveUp } from './budget';
import { withCommonStarts } from './common-start';
import { type Compound, isCompound, segments } from './segments';

/** The graph node, fragment or reference that a piece of the flow comes from. */
export interface Origin {
  readonly diagram: Diagram;
  readonly element: Id;
  readonly label: string;
  /** Set on the nodes of a graph. */
  readonly node?: GraphNode;
}

export interface PlanNode {
  readonly origin: Origin;
  readonly body: Plan;
  readonly next: readonly number[];
}

/** A diagram reduced to blocks and operators. The flow graph is wired from it. */
export type Plan = { readonly lifelines: bigint } & (
  | { readonly kind: 'block'; readonly block: Block }
  | { readonly kind: 'seq' | 'par'; readonly parts: readonly Plan[] }
  | { readonly kind: 'alt' | 'break'; readonly parts: readonly Plan[]; readonly origin: Origin }
  | { readonly kind: 'loop'; readonly parts: readonly Plan[]; readonly origin: Origin; readonly rounds: Rounds }
  | { readonly kind: 'call'; readonly parts: readonly Plan[]; readonly diagram: Diagram }
  | { readonly kind: 'graph'; readonly parts: readonly Plan[]; readonly nodes: readonly PlanNode[] }
);

/** `max` is undefined for a bound that is finite but not a number. */
export interface Rounds {
  readonly min: number;
  readonly max: number | undefined;
}

function roundsOf(bounds: Bounds | undefined): Rounds {
  const count = (text: string): number | undefined =>
    text === 'inf' ? Infinity : /^\d+$/.test(text) ? Number(text) : undefined;
  return bounds ? { min: count(bounds.min) ?? 1, max: count(bounds.max) } : { min: 1, max: Infinity };
}

const depthLimit = 400;

const lifelinesIn = (parts: readonly Plan[]): bigint => parts.reduce((set, part) => set | part.lifelines, 0n);

const sequence = (parts: readonly Plan[]): Plan =>
  parts.length === 1 ? parts[0] : { kind: 'seq', parts, lifelines: lifelinesIn(parts) };

const nothing = sequence([]);

function combine(operator: Operator, parts: readonly Plan[], origin: Origin, bounds: Bounds | undefined): Plan {
  const lifelines = lifelinesIn(parts);
  // PlantUML lets any fragment have an `else`.
  if (parts.length > 1 && (operator === 'loop' || operator === 'break'))
    return combine(operator, [combine('alt', parts, origin, undefined)], origin, bounds);
  if (operator === 'loop') return { kind: 'loop', parts, origin, lifelines, rounds: roundsOf(bounds) };
  if (operator === 'opt' || (operator === 'alt' && parts.length === 1))
    return { kind: 'alt', parts: [...parts, nothing], origin, lifelines };
  return operator === 'seq' || operator === 'par'
    ? { kind: operator, parts, lifelines }
    : { kind: operator, parts, origin, lifelines };
}

/** The blocks of a plan in text order, each once. */
export function blocksIn(plan: Plan, seen = new Set<Plan>(), blocks: Block[] = []): Block[] {
  if (seen.size === seen.add(plan).size) return blocks;
  if (plan.kind === 'block') blocks.push(plan.block);
  else for (const part of plan.parts) blocksIn(part, seen, blocks);
  return blocks;
}

export class Planner {
  readonly cast: Cast;
  /** The sequences in which a message or ordering passes a fragment or reference. */
  readonly spans: Plan[] = [];
  private readonly plans = new Map<Diagram, { plan: Plan; height: number }>();
  private readonly active = new Set<Diagram>();
  private depth = 0;
  private deepest = 0;

  constructor(private readonly document: Document) {
    this.cast = new Cast(document);
  }

  /** Throws `GaveUp` for a diagram that cannot be planned. */
  planOf(diagram: Diagram): Plan {
    const { plan, height } = getOrAdd(this.plans, diagram, () => {
      const outerDeepest = this.deepest;
      this.deepest = this.depth;
      this.active.add(diagram);
      try {
        const body =
          diagram.kind === 'chart'
            ? this.planItems(diagram, withCommonStarts(diagram))
            : this.planGraph(diagram, diagram.nodes);
        return { plan: body, height: this.deepest - this.depth };
      } finally {
        this.active.delete(diagram);
        this.deepest = outerDeepest;
      }
    });
    this.reach(this.depth + height);
    return plan;
  }

  private reach(depth: number): void {
    if (depth > depthLimit) throw new GaveUp(`references and fragments nest more than ${depthLimit} deep`);
    this.deepest = Math.max(this.deepest, depth);
  }

  private nested(plan: () => Plan): Plan {
    try {
      this.reach(++this.depth);
      return plan();
    } finally {
      this.depth--;
    }
  }

  private planItems(chart: Chart, siblings: readonly Item[]): Plan {
    const plans = new Map(
      siblings.filter(isCompound).map((compound) => [compound, this.planCompound(chart, compound)]),
    );
    const used = (compound: Compound): Id[] =>
      chart.lifelines
        .filter(({ name }) => has(plans.get(compound)?.lifelines ?? 0n, this.cast.indexOf(name)))
        .map(({ id }) => id);
    const parts = segments(chart, siblings, used).map((segment): Plan => {
      if ('kind' in segment) return plans.get(segment) as Plan;
      const block = buildBlock(this.cast, chart, segment);
      return { kind: 'block', block, lifelines: block.lifelines };
    });
    const plan = sequence(parts);
    if (parts.length > 1 && parts.some((part) => part.kind === 'block' && part.block.steps.some(({ slot }) => slot)))
      this.spans.push(plan);
    return plan;
  }

  private planCompound(chart: Chart, compound: Compound): Plan {
    const origin = {
      diagram: chart,
      element: compound.id,
      label: compound.kind === 'fragment' ? compound.operator : 'reference',
    };
    if (compound.kind === 'reference') return this.planExpression(compound.expression, origin);
    const parts = compound.operands.map(({ items }) => this.nested(() => this.planItems(chart, items)));
    return combine(compound.operator, parts, origin, compound.bounds);
  }

  private planExpression(expression: Expression, origin: Origin): Plan {
    return this.nested(() => {
      if (expression.kind === 'empty') return nothing;
      if (expression.kind === 'graph') return this.planGraph(origin.diagram, expression.nodes);
      if (expression.kind !== 'name') {
        const parts = expression.parts.map((part) => this.planExpression(part, origin));
        return combine(expression.kind, parts, { ...origin, node: undefined }, expression.bounds);
      }
      // Missing and recursive references have findings of their own.
      const diagram = diagramFinder(this.document)(expression.name);
      if (!diagram || this.active.has(diagram)) return nothing;
      const body = this.planOf(diagram);
      return { kind: 'call', diagram, parts: [body], lifelines: body.lifelines };
    });
  }

  /** The first node stands for all the graph's starts. */
  private planGraph(diagram: Diagram, graphNodes: readonly GraphNode[]): Plan {
    const starts = graphNodes.filter(({ kind }) => kind === 'start');
    const merged = [
      { ...starts[0], name: startName, next: starts.flatMap(({ next }) => next) },
      ...graphNodes.filter(({ kind }) => kind !== 'start'),
    ];
    const indexes = new Map(merged.map(({ id }, index) => [id, index]));
    const nodes = merged.map((node): PlanNode => {
      const origin = { diagram, element: node.id, label: node.name, node };
      const body = node.expression ? this.planExpression(node.expression, origin) : nothing;
      return { origin, body, next: [...new Set(node.next.map(({ to }) => indexes.get(to) ?? 0))] };
    });
    const parts = nodes.map(({ body }) => body);
    return { kind: 'graph', nodes, parts, lifelines: lifelinesIn(parts) };
  }
}
