import { cached, groupBy } from '../basics/collections';
import type { Acceptance, Diagram, Document } from './document';
import type { Id } from './ids';
import { findRow } from './rows';

const byElement = cached(({ acceptances = [] }: Document) =>
  groupBy(
    acceptances.filter(({ isStray }) => !isStray),
    ({ element }) => element,
  ),
);

/** A check's acceptances on an element, on the other end of that message, and on the whole diagram. */
export function acceptancesAt(document: Document, diagram: Diagram, element: Id, check: string): Acceptance[] {
  if (!document.acceptances) return [];
  const row = diagram.kind === 'chart' ? findRow(diagram, element) : undefined;
  const places = new Set([element, (row && 'partner' in row ? row.partner : undefined) ?? element, diagram.id]);
  return [...places].flatMap((id) => byElement(document).get(id) ?? []).filter((one) => one.check === check);
}

/** Tells an acceptance from the others on its element. */
export const acceptanceKey = ({ check, overtaken, isStray }: Acceptance): string =>
  JSON.stringify(['accept', check, overtaken?.labels, overtaken?.more, isStray]);

export const withAcceptance = (document: Document, acceptance: Acceptance): Document => ({
  ...document,
  acceptances: [...(document.acceptances ?? []), acceptance],
});

export function withoutAcceptance(document: Document, ended: Acceptance): Document {
  const acceptances = document.acceptances?.filter(
    (one) => one.element !== ended.element || acceptanceKey(one) !== acceptanceKey(ended),
  );
  return { ...document, acceptances: acceptances?.length ? acceptances : undefined };
}
