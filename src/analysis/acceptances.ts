import type { Finding } from '../checks/check';
import { cached, groupBy } from '../model/collections';
import type { Acceptance, Document } from '../model/document';
import { diagramFinder } from '../model/references';
import { findRow } from '../model/rows';

const acceptancesOf = cached(({ acceptances = [] }: Document) => groupBy(acceptances, ({ element }) => element));

/** An acceptance stands on the finding's element, on the other end of that message, or on the whole diagram. */
export function acceptanceFor(document: Document, { check, element, diagram: name }: Finding): Acceptance | undefined {
  const diagram = document.acceptances && diagramFinder(document)(name);
  if (!diagram) return undefined;
  const row = diagram.kind === 'chart' ? findRow(diagram, element) : undefined;
  const places = [element, (row && 'partner' in row ? row.partner : undefined) ?? element, diagram.id];
  return places.flatMap((id) => acceptancesOf(document).get(id) ?? []).find((acceptance) => acceptance.check === check);
}

export const accept = (document: Document, { element, check }: Finding, reason: string): Document => ({
  ...document,
  acceptances: [...(document.acceptances ?? []), { element, check, reason }],
});

export function reopen(document: Document, finding: Finding): Document {
  const ended = acceptanceFor(document, finding);
  const acceptances = document.acceptances?.filter((acceptance) => acceptance !== ended);
  return { ...document, acceptances: acceptances?.length ? acceptances : undefined };
}
