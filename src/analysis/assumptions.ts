import { groupBy } from '../basics/collections';
import { abridged, counted, listed } from '../basics/wording';
import { channelTypes } from '../model/channels';
import type { Architecture, Diagram, Document } from '../model/document';
import { readingNames, readingOfPart } from '../model/reading';
import { rowsBesideMessages } from '../model/rows';
import { partsOf, partWith } from '../model/scopes';
import { hasTime } from '../model/time';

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
  diagram.kind === 'chart' &&
  rowsBesideMessages(diagram).some((row) => row.kind === 'send' && row.outside?.kind === 'lost');

const faultWords = { lose: 'lost', duplicate: 'duplicated' } as const;

function faultsText({ faults, diagrams }: Document): string {
  const { channels = [], most } = faults ?? {};
  if (channels.length === 0)
    return diagrams.some(drawsLoss) ? 'only the messages drawn as lost are lost' : 'no message is lost';
  const clauses = channels.map(({ from, to, kinds }) => {
    const which = from === undefined ? 'any message' : `a message from ${from} to ${to}`;
    return `${which} can be ${kinds.map((kind) => faultWords[kind]).join(' or ')}`;
  });
  const usual = diagrams.some(drawsLoss) ? 'no more faults in a run than one run draws' : 'at most 1 fault in a run';
  return `${listed(clauses)}, with ${most === undefined ? usual : `at most ${counted(most, 'fault')} in a run`}`;
}

const timeText = (parts: readonly Document[]): string =>
  parts.some(hasTime)
    ? 'Time is used for conflicts, timeouts and races, and not for implied scenarios, rules or faults.'
    : 'No time bounds apply.';

/** What every report takes for granted: of one diagram, or else of all. */
export function assumptions(document: Document, diagram?: Pick<Diagram, 'id'>): string {
  if (document.protocols) return 'Assumes that an event is emitted and accepted in one step. Time is not checked.';
  const parts = diagram ? [partWith(document, diagram)] : partsOf(document);
  const losses = parts.some(({ faults }) => faults)
    ? partsText(parts, faultsText).replace(/;$/, '')
    : faultsText({ ...parts[0], diagrams: parts.flatMap(({ diagrams }) => diagrams) });
  const channels = partsText(parts, ({ architecture }) => architectureText(architecture));
  const reading = partsText(parts, (part) => readingNames[readingOfPart(part)]).replace(/;$/, '');
  return `Assumes ${channels} and that ${losses}. Read ${reading}. ${timeText(parts)}`;
}
