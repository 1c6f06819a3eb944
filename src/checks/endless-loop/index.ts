import { cyclicComponents } from '../../basics/components';
import { abridged, listed } from '../../basics/wording';
import type { Item } from '../../model/document';
import { rowsBesideMessages } from '../../model/rows';
import type { NamedCheck, Report } from '../check';
import { nameOf, reportNode, shapesOf } from '../shared/graph-shape';
import example from './example.mpr?raw';

export const endlessLoop: NamedCheck<'endless-loop'> = {
  id: 'endless-loop',
  title: 'Endless loop',
  description: 'A run can enter a loop from which no end can be reached.',
  advice: 'That is right for a server that never stops. Otherwise add a way out.',
  example: { extension: 'mpr', text: example },
  structural: true,
  run(context) {
    const text = (what: string): Pick<Report, 'severity' | 'title' | 'message'> => ({
      severity: 'note',
      title: 'Endless loop',
      message: `${what} has no way to an end.`,
    });
    for (const shape of shapesOf(context.document)) {
      const ending = shape.leadingTo(({ kind }) => kind === 'end');
      for (const loop of cyclicComponents(shape.reached, shape.successors)) {
        if (ending.has(loop[0])) continue;
        const names = abridged(loop.map(nameOf));
        reportNode(
          context,
          shape,
          loop[0],
          text(`The loop through ${listed(names)}`),
          [...loop, loop[0]].map(({ id }) => id),
        );
      }
    }
    for (const diagram of context.document.diagrams) {
      for (const row of diagram.kind === 'chart' ? rowsBesideMessages(diagram) : []) {
        if (row.kind !== 'begin' || row.fragment.bounds?.min !== 'inf') continue;
        if (!breaksOut(row.operand.items))
          context.report({
            ...text('This loop'),
            diagram,
            element: row.id,
            names: ['loop'],
            marks: { subject: [row.id] },
          });
      }
    }
  },
};

const breaksOut = (items: readonly Item[]): boolean =>
  items.some(
    (item) =>
      item.kind === 'fragment' &&
      item.operator !== 'loop' &&
      (item.operator === 'break' || item.operands.some((operand) => breaksOut(operand.items))),
  );
