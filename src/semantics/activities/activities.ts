import { has } from '../../basics/bits';
import { addIfNew, cached, groupBy } from '../../basics/collections';
import type { Document, GraphNode } from '../../model/document';
import type { Id } from '../../model/ids';
import { passedFor } from '../../model/parameters';
import { boundName, diagramAt, lifelineNamesUnder, rolesIn } from '../../model/references';
import type { LifelineTable } from '../blocks/block';
import type { Budget } from '../budget';
import { costs } from '../costs';
import type { Flow } from '../lowering/flow';
import { emptyPlan, sequence, type Choreography, type Plan } from '../lowering/plan';
import { rolesOfPlan, rolesOfSketch, type Roles } from './roles';

/** The part of an activity's plan on one side of a predicate. */
function side(plan: Plan, predicate: string, isBefore: boolean): Plan | undefined {
  if (plan.kind === 'cut' || plan.kind === 'ending') return plan.predicate === predicate ? emptyPlan : undefined;
  if (plan.kind === 'block' || plan.kind === 'graph') return undefined;
  for (const [index, part] of plan.parts.entries()) {
    const inner = side(part, predicate, isBefore);
    if (inner && plan.kind !== 'seq') return inner;
    if (inner)
      return sequence(isBefore ? [...plan.parts.slice(0, index), inner] : [inner, ...plan.parts.slice(index + 1)]);
  }
  return undefined;
}

/** One activity directly after another, with at most control nodes between them. */
export interface Succession {
  readonly first: GraphNode;
  readonly second: GraphNode;
  /** Of the stretch of each that the pins pick. */
  readonly before: Roles;
  readonly after: Roles;
  /** The nodes from the first to the second. */
  readonly path: readonly Id[];
  readonly isStrong: boolean;
}

/** A choreography at the level of its activities. Those with no events and no marked roles count as control nodes. */
export class Activities {
  readonly roles = new Map<GraphNode, Roles>();
  private readonly byId: ReadonlyMap<Id, GraphNode>;

  constructor(
    document: Document,
    lifelineTable: LifelineTable,
    readonly choreography: Choreography,
  ) {
    this.byId = new Map(choreography.nodes.map((node) => [node.id, node]));
    for (const [node, plan] of choreography.activities) {
      const chart = plan.lifelines === 0n ? diagramAt(document, node) : undefined;
      const roles =
        chart?.kind === 'chart'
          ? rolesOfSketch(chart, (name) =>
              lifelineTable.indexOf(choreography.nameOf(boundName(node, passedFor(name, node.expression, chart)))),
            )
          : rolesOfPlan(plan);
      if (roles?.participants) this.roles.set(node, roles);
    }
  }

  private rolesBeside(
    node: GraphNode,
    predicate: string | undefined,
    part: (plan: Plan, predicate: string) => Plan | undefined,
  ): Roles {
    const plan = predicate === undefined ? undefined : part(this.choreography.activities.get(node) as Plan, predicate);
    return plan?.lifelines ? rolesOfPlan(plan) : (this.roles.get(node) as Roles);
  }

  /** An interruption is no sequence, and is left out. */
  successionsFrom(first: GraphNode, budget: Budget): Succession[] {
    const found: Succession[] = [];
    for (const [, edges] of groupBy(first.next, ({ ends, invokes }) => `${ends} ${invokes}`)) {
      const [{ ends, invokes }] = edges;
      const before = this.rolesBeside(first, invokes ?? ends, (plan, predicate) =>
        sequence([
          side(plan, predicate, true) ?? emptyPlan,
          (ends !== undefined && side(plan, predicate, false)) || emptyPlan,
        ]),
      );
      const seen = new Set<string>();
      const agenda = edges.map((edge) => ({ edge, path: [first.id], wasStrong: false }));
      for (const { edge, path, wasStrong } of agenda) {
        const [second, isStrong] = [this.byId.get(edge.to) as GraphNode, wasStrong || edge.strong === true];
        if (edge.interrupts || !addIfNew(seen, `${edge.to} ${isStrong} ${edge.resumes}`)) continue;
        budget.spend(costs.state + path.length * costs.comparison);
        if (!this.roles.has(second))
          for (const next of second.next) agenda.push({ edge: next, path: [...path, second.id], wasStrong: isStrong });
        else {
          const after = this.rolesBeside(second, edge.resumes, (plan, predicate) => side(plan, predicate, false));
          found.push({ first, second, before, after, isStrong, path: [...path, second.id] });
        }
      }
    }
    return found;
  }
}

export const activitiesOf: (flow: Flow) => Activities[] = cached(({ document, lifelineTable, choreographies }: Flow) =>
  choreographies.map((choreography) => new Activities(document, lifelineTable, choreography)),
);

/** The lifelines that begin and end an activity, by the names in its own diagram. */
export interface RoleMarks {
  readonly initiating: readonly string[];
  readonly terminating: readonly string[];
}

export function roleMarksOf(flow: Flow): Map<Id, RoleMarks> {
  const marks = new Map<Id, RoleMarks>();
  for (const { roles, choreography } of activitiesOf(flow)) {
    for (const [node, { initiating, terminating }] of roles) {
      const diagram = diagramAt(flow.document, node);
      const own = diagram ? lifelineNamesUnder(flow.document, diagram) : rolesIn(flow.document, node.expression);
      const playerOf = (role: string): string =>
        choreography.nameOf(boundName(node, diagram ? passedFor(role, node.expression, diagram) : role));
      const among = (set: bigint): string[] =>
        own.filter((role) => has(set, flow.lifelineTable.indexOf(playerOf(role))));
      marks.set(node.id, { initiating: among(initiating), terminating: among(terminating) });
    }
  }
  return marks;
}
