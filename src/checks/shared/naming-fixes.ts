import { quoted } from '../../basics/wording';
import { relabel } from '../../model/chart-edits';
import type { Document } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import type { Id } from '../../model/ids';
import { operandsAround } from '../../model/rows';
import type { Fixer } from '../check';
import { endsOf, withParameter, type LocatedRow } from './edits';

// The fixes that tell messages apart.

export function renamed(document: Document, id: Id, value: (send: LocatedRow) => string): Document {
  const { send } = endsOf(document, id);
  return replaceDiagram(document, relabel(send.chart, send.row.id, withParameter(send.row.label, value(send))));
}

/** What the author calls the surroundings of a message: its operand's guard, or its chart. */
function contextOf(document: Document, { chart, row }: LocatedRow): string {
  const around = operandsAround(chart, row.id).at(-1);
  if (!around) return document.diagrams.length > 1 ? chart.name : 'last';
  const { operand, fragment } = around;
  return /[\p{L}\p{N}]/u.test(operand.guard)
    ? operand.guard
    : `${fragment.operator} ${fragment.operands.indexOf(operand) + 1}`;
}

export const namingFixer: Fixer = (original, { element }) => {
  const { send } = endsOf(original, element);
  const { label } = send.row;
  return [
    [
      {
        title: `Rename this ${quoted(label)} to ${quoted(withParameter(label, contextOf(original, send)))}`,
        apply: (document, finding) => renamed(document, finding.element, (next) => contextOf(document, next)),
        repeats: true,
      },
    ],
  ];
};
