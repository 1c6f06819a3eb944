import { listed, quoted } from '../../basics/wording';
import { insertRows } from '../../model/chart-edits';
import { isEvent, type Document } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import type { Id } from '../../model/ids';
import { diagramAt } from '../../model/references';
import { rowsOf, type Row } from '../../model/rows';
import type { Edit, Fixer } from '../check';
import { broadcast, doesNotFit, freshLabel, gathering, nodeOf, withLifelinesNamed } from './edits';
import type { SequenceDetails } from './sequences';

/** Adds rows to a node's chart. They name lifelines as the graph does. */
function extended(
  document: Document,
  id: Id,
  names: readonly string[],
  atEnd: boolean,
  rowsFor: (idOf: (name: string) => Id) => Row[],
): Document {
  const node = nodeOf(document, id)?.node;
  const chart = node && diagramAt(document, node);
  if (names.length < 2) return document;
  if (!node || chart?.kind !== 'chart' || !rowsOf(chart).some(isEvent)) throw doesNotFit();
  const roleOf = (name: string): string => node.bindings?.find(({ lifeline }) => lifeline === name)?.role ?? name;
  const [grown, idOf] = withLifelinesNamed(chart, names.map(roleOf));
  return replaceDiagram(
    document,
    insertRows(
      grown,
      atEnd ? rowsOf(grown).length : 0,
      rowsFor((name) => idOf(roleOf(name))),
    ),
  );
}

export const sequenceFixer: Fixer<SequenceDetails | undefined> = (original, { details: sequence }) => {
  if (!sequence) return [];
  const { first, second, terminating, initiating } = sequence;
  const through = (lead: string): Edit => {
    const [enders, beginners] = [terminating, initiating].map((names) => names.filter((name) => name !== lead));
    const [done, go] = [freshLabel(original, 'done'), freshLabel(original, 'go')];
    const steps = [
      enders.length > 0 ? `${listed(enders)} send ${lead} ${quoted(done)}` : [],
      beginners.length > 0 ? `${lead} send ${listed(beginners)} ${quoted(go)}` : [],
    ];
    return {
      title: `Have ${steps.flat().join(', and then ')}`,
      apply(document) {
        const told = extended(document, first, [lead, ...enders], true, (idOf) =>
          gathering(enders.map(idOf), idOf(lead), done),
        );
        return extended(told, second, [lead, ...beginners], false, (idOf) =>
          broadcast(idOf(lead), beginners.map(idOf), go),
        );
      },
    };
  };
  return [
    initiating
      .toSorted((one, other) => Number(terminating.includes(other)) - Number(terminating.includes(one)))
      .slice(0, 2)
      .map(through),
  ];
};
