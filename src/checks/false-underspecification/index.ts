import { groupBy } from '../../basics/collections';
import type { Step } from '../../semantics/blocks/block';
import { Knowledge } from '../../semantics/blocks/knowledge';
import { drawnOrder, Order } from '../../semantics/blocks/order';
import { costs } from '../../semantics/costs';
import { occurrenceOf } from '../../semantics/occurrence';
import { doing } from '../../semantics/wording';
import type { NamedCheck } from '../check';
import { acyclicOrder } from '../shared/acyclic-order';
import example from './example.mpr?raw';
import { coregionFixer } from './fixes';

export const falseUnderspecification: NamedCheck<'false-underspecification'> = {
  id: 'false-underspecification',
  title: 'Needless coregion',
  description: 'A coregion says that its events may come in any order, but the rest of the chart allows only one.',
  advice: 'Drop the coregion, or shrink it to the events that are really free.',
  example: { extension: 'mpr', text: example },
  run(context) {
    for (const block of context.flow.nodesByBlock.keys()) {
      if (!block.hasCoregions) continue;
      for (const [lifeline, ownEvents] of block.eventsByLifeline) {
        const coregions = groupBy(
          ownEvents.filter(({ coregion }) => coregion >= 0),
          ({ coregion }) => coregion,
        );
        const order = coregions.size > 0 ? acyclicOrder(context, drawnOrder(block)) : undefined;
        if (!order) continue;
        const whole = new Knowledge(order, lifeline);
        // An ordering on the lifeline itself is meant, so it is no false freedom.
        const ownLinks = block.links.filter(
          ({ from, to }) => block.steps[from]?.lifeline === lifeline && block.steps[to]?.lifeline === lifeline,
        );
        const alone = ownLinks.length > 0 ? new Knowledge(new Order(block, ownLinks, false), lifeline) : undefined;
        const forced = (first: Step, second: Step): boolean =>
          first !== second && whole.knows(second, first) && !alone?.knows(second, first);
        for (const [mark, events] of coregions) {
          context.budget.spend(events.length ** 2 * costs.clockEntry);
          const second = events.find((event) => events.some((other) => forced(other, event)));
          const first = second && events.findLast((other) => forced(other, second));
          if (!first || !second) continue;
          const [earlier, later] = [occurrenceOf(block, first), occurrenceOf(block, second)];
          context.report({
            severity: 'note',
            diagram: block.chart,
            element: block.steps[mark].id,
            names: [earlier.lifeline, earlier.label, later.label],
            title: `Needless coregion on ${earlier.lifeline}`,
            message: `The coregion lets ${earlier.lifeline} take its events in any order, but the rest of the chart puts ${doing(earlier)} before ${doing(later)}.`,
            marks: { subject: [later.id], rivals: [earlier.id, block.steps[mark].id] },
          });
        }
      }
    }
  },
  proposeFixes: coregionFixer,
};
