import { has, members } from '../basics/bits';
import { cached, reachable } from '../basics/collections';
import type { Document, Graph, GraphNode } from '../model/document';
import type { Id } from '../model/ids';
import { expressionText } from '../model/references';
import { activitiesOf, type Activities, type Succession } from '../semantics/activities/activities';
import type { Reception } from '../semantics/activities/roles';
import type { LifelineTable } from '../semantics/blocks/block';
import { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import { lower } from '../semantics/lowering/flow';
import { defaultBudget } from './results';

export interface Participation {
  readonly lifeline: string;
  readonly initiates: boolean;
  readonly terminates: boolean;
}

/** Proposition 4.8: a lifeline ends one activity by receiving, and begins its next one by receiving too. */
export interface PotentialRace {
  readonly lifeline: string;
  readonly first: Id;
  readonly second: Id;
  /** Set where both messages come over one channel that keeps its order. */
  readonly isExcused: boolean;
  readonly message: string;
}

export interface Collaboration {
  readonly name: string;
  readonly activities: readonly {
    readonly id: Id;
    readonly name: string;
    readonly diagram: string;
    readonly parts: readonly Participation[];
  }[];
  readonly races: readonly PotentialRace[];
}

function judge(
  lifelineTable: LifelineTable,
  last: Reception,
  next: Reception,
  first: GraphNode,
  second: GraphNode,
): PotentialRace {
  const lifeline = lifelineTable.names[last.lifeline];
  const isSame = last.sender >= 0 && last.sender === next.sender;
  const isExcused = isSame && lifelineTable.delivery(last.sender, last.lifeline).channel.queue.keepsOrder;
  const reason = isSame
    ? `Both come from ${lifelineTable.names[last.sender]}, whose channel ${isExcused ? 'keeps' : 'does not keep'} their order.`
    : Math.min(last.sender, next.sender) < 0
      ? 'Their senders are not known yet.'
      : `They come from ${lifelineTable.names[last.sender]} and ${lifelineTable.names[next.sender]}.`;
  return {
    lifeline,
    first: first.id,
    second: second.id,
    isExcused,
    message: `${lifeline} ends ${first.name} and begins ${second.name} by receiving a message. ${reason}`,
  };
}

/** Throws `GaveUp` for a graph that cannot be lowered. */
export function collaborationOf(document: Document, graph: Graph): Collaboration {
  const flow = lower(document, graph);
  if (flow.gap) throw flow.gap;
  const { lifelineTable } = flow;
  const activities = activitiesOf(flow).findLast(
    ({ choreography }) => choreography.nodes === graph.nodes,
  ) as Activities;
  const budget = new Budget(defaultBudget);
  const successionsFrom = cached((node: GraphNode) => activities.successionsFrom(node, budget));
  const races = new Map<string, PotentialRace>();
  for (const first of activities.roles.keys()) {
    for (const direct of successionsFrom(first)) {
      for (const last of direct.before.lastReceptions) {
        const onward = ({ second, after }: Succession): Succession[] =>
          has(after.regulars, last.lifeline) ? [] : successionsFrom(second);
        for (const { second, after } of reachable([direct], onward)) {
          budget.spend(costs.step);
          for (const next of after.firstReceptions.filter(({ lifeline }) => lifeline === last.lifeline)) {
            const key = `${last.lifeline} ${first.id} ${second.id}`;
            if (races.get(key)?.isExcused !== false) races.set(key, judge(lifelineTable, last, next, first, second));
          }
        }
      }
    }
  }
  return {
    name: graph.name,
    activities: [...activities.roles].map(([{ id, name, expression }, { participants, initiating, terminating }]) => ({
      id,
      name,
      diagram: expression ? expressionText(expression) : '',
      parts: members(participants).map((lifeline) => ({
        lifeline: lifelineTable.names[lifeline],
        initiates: has(initiating, lifeline),
        terminates: has(terminating, lifeline),
      })),
    })),
    races: [...races.values()].sort((one, other) => Number(one.isExcused) - Number(other.isExcused)),
  };
}
