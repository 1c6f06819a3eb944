import type { Document } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import type { Finding, Fixer } from '../check';
import { endsOf, freshLabel, insertMessage, slotsAround } from '../shared/edits';
import type { DivergenceDetails } from './details';

function acknowledged(document: Document, { element }: Finding): Document {
  const { send, receive } = endsOf(document, element);
  const at = Math.max(slotsAround(send)[1], slotsAround(receive)[1]);
  return replaceDiagram(
    document,
    insertMessage(send.chart, receive.row.lifeline, send.row.lifeline, freshLabel(document, 'ack'), at),
  );
}

export const divergenceFixer: Fixer<DivergenceDetails> = (_, { details }) => [
  [
    {
      title: `Have ${details.from} wait for an acknowledgement from ${details.to}`,
      apply: acknowledged,
      repeats: true,
    },
  ],
];
