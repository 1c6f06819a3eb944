import { groupBy } from '../basics/collections';
import { abridged, listed } from '../basics/wording';
import { channelTypes } from '../model/channels';
import type { Architecture, Diagram, Document } from '../model/document';
import { readingNames, readingOfPart } from '../model/reading';
import { rowsOf } from '../model/rows';
import { partsOf, partWith } from '../model/scopes';

export function architectureText({ channels, links, buffers }: Architecture): string {
  const exceptions = [
    ...links.map(({ from, to, kind }) => `${from} → ${to} ${channelTypes[kind].name}`),
    ...buffers.map(({ lifeline, kind }) => `${kind} buffer on ${lifeline}`),
  ];
  return `${channelTypes[channels].name} channels${exceptions.length > 0 ? ` (${exceptions.join(', ')})` : ''}`;
}

/** What holds in each part of a document, with its diagrams where the parts differ. */
function partsText(parts: readonly Document[], textOf: (part: Document) => string): string {
  const kinds = [...groupBy(parts, textOf)];
  const namesIn = ({ diagrams }: Document): string[] => diagrams.map(({ name }) => name);
  return kinds.length === 1
    ? kinds[0][0]
    : kinds.map(([text, alike]) => `${text} in ${listed(abridged(alike.flatMap(namesIn)))};`).join(' ');
}

const drawsLoss = (diagram: Diagram): boolean =>
  diagram.kind === 'chart' && rowsOf(diagram).some((row) => row.kind === 'send' && row.outside?.kind === 'lost');

/** What every report takes for granted: of one diagram, or else of all. */
export function assumptions(document: Document, diagram?: Pick<Diagram, 'id'>): string {
  if (document.protocols) return 'Assumes that an event is emitted and accepted in one step. Time is not checked.';
  const parts = diagram ? [partWith(document, diagram)] : partsOf(document);
  const hasLoss = parts.some(({ diagrams }) => diagrams.some(drawsLoss));
  const losses = hasLoss ? 'only the messages drawn as lost are lost' : 'no message is lost';
  const channels = partsText(parts, ({ architecture }) => architectureText(architecture));
  const reading = partsText(parts, (part) => readingNames[readingOfPart(part)]).replace(/;$/, '');
  return `Assumes ${channels} and that ${losses}. Read ${reading}. Time is not checked.`;
}
