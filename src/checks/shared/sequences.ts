import type { Graph } from '../../model/document';
import type { Id } from '../../model/ids';
import { activitiesOf, type Succession } from '../../semantics/activities/activities';
import type { Context, Report } from '../check';

export interface SequenceDetails {
  readonly first: Id;
  readonly second: Id;
  readonly terminating: readonly string[];
  readonly initiating: readonly string[];
}

export function* successions({ flow, budget }: Context, isStrong: boolean): Generator<[Succession, Graph]> {
  for (const activities of activitiesOf(flow)) {
    const { graph, nodes } = activities.choreography;
    if (isStrong && !nodes.some(({ next }) => next.some(({ strong }) => strong))) continue;
    for (const first of activities.roles.keys()) {
      for (const succession of activities.successionsFrom(first, budget))
        if (succession.isStrong === isStrong) yield [succession, graph];
    }
  }
}

export function reportOn(
  { flow: { lifelineTable }, report }: Context<SequenceDetails>,
  { first, second, before, after, path }: Succession,
  graph: Graph,
  text: Pick<Report, 'severity' | 'group' | 'title' | 'message'>,
): void {
  report({
    ...text,
    diagram: graph,
    element: second.id,
    names: [first.name, second.name],
    marks: { subject: [second.id], rivals: first === second ? [] : [first.id], path },
    details: {
      first: first.id,
      second: second.id,
      terminating: lifelineTable.namesIn(before.terminating),
      initiating: lifelineTable.namesIn(after.initiating),
    },
  });
}
