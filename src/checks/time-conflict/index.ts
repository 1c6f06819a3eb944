import { distinct } from '../../basics/collections';
import { quoted } from '../../basics/wording';
import { isTimerEvent } from '../../model/document';
import { diagramHolding } from '../../model/references';
import { durationText, hasTime, type TimePoint } from '../../model/time';
import { pathWitness } from '../../semantics/walks/path-witness';
import { findConflicts, type Conflict } from '../../timing/conflicts';
import { termsOf } from '../../timing/terms';
import { placeWords } from '../../timing/words';
import type { Context, NamedCheck, Report } from '../check';
import { timedButNotFollowed } from '../shared/passed-timers';
import example from './example.mpr?raw';
import { conflictFixer, type ConflictDetails } from './fixes';
import { whyTimeIsUnread } from './time-in-labels';
import { nearestCycle, sumWords } from './sum';

export type { ConflictDetails };

function reportOf({ document, flow, budget }: Context<ConflictDetails>, conflict: Conflict): Report<ConflictDetails> {
  const { terms, blamed } = conflict;
  const edges = nearestCycle(conflict).filter(({ side }) => side);
  const limit = edges.find(({ term, side }) => side === 'max' && blamed.some(({ id }) => id === term?.id)) ?? edges[0];
  // The end of the time that is limited. Only the start of a run is no element.
  const [begin, end] = limit.side === 'max' ? [limit.to, limit.from] : [limit.from, limit.to];
  const late = (conflict.placeAt(end) ?? conflict.placeAt(begin)) as TimePoint;
  const { element } = late;
  const message = sumWords(document, conflict, budget);
  const events = distinct(
    edges.flatMap(({ from, to }) => [from, to].flatMap((point) => conflict.placeAt(point)?.element ?? [])),
  );
  const subject = distinct([element, ...blamed.map(({ id }) => id)]);
  const rivals = terms.map(({ id }) => id).filter((id) => !subject.includes(id));
  return {
    severity: 'error',
    diagram: diagramHolding(document, element) ?? flow.subject,
    element,
    names: [placeWords(document, late)],
    title: 'Time constraints contradict',
    message,
    marks: { subject, rivals },
    details: { conflict },
    witness: () =>
      pathWitness([['', conflict.path()]], message, {
        subject: [element],
        rivals: events.filter((id) => id !== element),
      }),
  };
}

export const timeConflict: NamedCheck<'time-conflict', ConflictDetails> = {
  id: 'time-conflict',
  title: 'Time conflict',
  description: 'Some run has no timing that meets all its time constraints, delays and timer durations.',
  advice: 'Widen one of the marked constraints, or take a step out of the stretch that it limits.',
  example: { extension: 'mpr', text: example },
  readsTime: true,
  proposeFixes: conflictFixer,
  run(context) {
    const { document, flow, budget, report, skip } = context;
    for (const { localSteps } of flow.nodesByBlock.keys()) {
      for (const { leaf } of localSteps) {
        const reason = (leaf.kind === 'action' || isTimerEvent(leaf)) && whyTimeIsUnread(leaf);
        if (reason) skip(flow.subject, reason);
      }
    }
    if (!hasTime(document)) return;
    for (const reason of timedButNotFollowed(flow)) skip(flow.subject, reason);
    for (const constraint of termsOf(flow).constraints) {
      if (constraint.kind !== 'unread') continue;
      skip(
        flow.subject,
        `the constraint ${quoted(constraint.text)} at ${placeWords(document, constraint.to)} is not understood`,
      );
    }
    for (const constraint of findConflicts(flow, budget, (conflict) => report(reportOf(context, conflict)))) {
      if (constraint.kind === 'unread') continue;
      const where = placeWords(document, constraint.to);
      const what =
        constraint.kind === 'between' && constraint.isDirected ? 'goes from the origin to the end' : 'has both ends';
      skip(flow.subject, `no run ${what} of the constraint “${durationText(constraint.allowed)}” at ${where}`);
    }
  },
};
