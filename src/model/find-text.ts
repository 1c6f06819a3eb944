import { cached, distinct } from '../basics/collections';
import type { Diagram, Document } from './document';
import type { Id } from './ids';
import { diagramsUnder, expressionText } from './references';
import { isBoundary, rowsOf, type Row } from './rows';

/** Text as a search sees it: without case, accents or line breaks. */
export const searchable = (text: string): string =>
  text.normalize('NFD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').toLowerCase();

function wordsOf(row: Row): (string | undefined)[] {
  if (isBoundary(row)) return row.kind === 'end' ? [] : [row.operand.guard];
  if (row.kind === 'reference') return [expressionText(row.expression), row.comment];
  return 'label' in row && !(row.kind === 'receive' && row.partner !== undefined) ? [row.label, row.comment] : [];
}

const textsOf = cached((diagram: Diagram): (readonly [Id, string])[] => {
  const entry = (id: Id, words: readonly (string | undefined)[]): readonly [Id, string] => [
    id,
    searchable(words.filter(Boolean).join('\0')),
  ];
  return diagram.kind === 'chart'
    ? [
        ...diagram.lifelines.map(({ id, name }) => entry(id, [name])),
        ...rowsOf(diagram).map((row) => entry(row.id, wordsOf(row))),
      ]
    : [
        ...diagram.nodes.map(({ id, name, label, expression, comment, next }) =>
          entry(id, [
            name,
            label,
            expression && expressionText(expression),
            comment,
            ...next.map(({ guard }) => guard),
          ]),
        ),
        ...diagram.notes.map(({ id, label }) => entry(id, [label])),
      ];
});

/** The elements that hold some text, in a diagram and then in those under it. */
export function findText(document: Document, diagram: Diagram, query: string): Id[] {
  const wanted = searchable(query).trim();
  return wanted
    ? distinct([diagram, ...diagramsUnder(document, [diagram.name])]).flatMap((one) =>
        textsOf(one)
          .filter(([, text]) => text.includes(wanted))
          .map(([id]) => id),
      )
    : [];
}
