import { cached } from '../../basics/collections';
import { quoted } from '../../basics/wording';
import type { Expression, LocalEvent } from '../../model/document';
import { timerParameters } from '../../model/parameters';
import { diagramFinder, diagramsFrom } from '../../model/references';
import { rowsBesideMessages } from '../../model/rows';
import { timerName } from '../../model/time';
import type { Flow } from '../../semantics/lowering/flow';

/** Timer parameters are not bound. Gives the reason why a timer cannot be followed, by each of its names in lower case. */
const reasonsIn = cached(({ document, subject }: Flow): ReadonlyMap<string, string> => {
  const reasons = new Map<string, string>();
  const visit = (expression: Expression | undefined): void => {
    if (!expression || expression.kind === 'empty') return;
    if (expression.kind === 'graph') return expression.nodes.forEach((node) => visit(node.expression));
    if (expression.kind !== 'name') return expression.parts.forEach(visit);
    const passed = timerParameters(expression.parameters);
    const declared = passed.length > 0 ? timerParameters(diagramFinder(document)(expression.name)?.parameters) : [];
    passed.forEach((name, index) => {
      const names = [name, declared.at(index) ?? ''].map((one) => one.toLowerCase());
      const reason = `the timer ${quoted(name)} is passed to ${expression.name} under another name, which is not followed`;
      if (names[0] !== names[1]) for (const one of names) reasons.set(one, reason);
    });
  };
  for (const diagram of diagramsFrom(document, subject))
    for (const holder of diagram.kind === 'graph' ? diagram.nodes : rowsBesideMessages(diagram))
      if ('expression' in holder) visit(holder.expression);
  return reasons;
});

/** Why the other events of an event's timer are not known, if a reference passes it under another name. */
export const whyNotFollowed = (flow: Flow, event: LocalEvent): string | undefined =>
  reasonsIn(flow).get(timerName(event).split(',')[0]);

/** The reasons for all such timers that are started with a duration. */
export const timedButNotFollowed = (flow: Flow): string[] =>
  reasonsIn(flow).size === 0
    ? []
    : [...flow.nodesByBlock.keys()]
        .flatMap(({ leaves }) => leaves)
        .flatMap((leaf) => (leaf.kind === 'start-timer' && leaf.duration && whyNotFollowed(flow, leaf)) || []);
