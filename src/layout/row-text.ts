import { counted } from '../basics/wording';
import type { Bounds, Element, Expression, Fragment, Outside } from '../model/document';
import { expressionText } from '../model/references';
import { countMessagesAmong, isBoundary, type Boundary, type Row } from '../model/rows';
import { fonts, textBlock, type TextBlock } from './text';

const labelWidth = 240;
const boxWidth = 190;
const none: readonly string[] = [];

/** Where the author has broken the lines, they get room to stay as they are. */
const widthFor = (label: string): number => (label.includes('\n') ? 2 * labelWidth : labelWidth);

/** What is shown in small print: the label that time constraints use, those constraints, and the comment. */
export function detailsOf({ comment, time }: Element & { time?: readonly string[] }, name?: string): readonly string[] {
  if (comment === undefined && !time && name === undefined) return none;
  return [...(name === undefined ? [] : [`label ${name}`]), ...(time ?? []), ...(comment ? [comment] : [])];
}

const boundsText = ({ min, max }: Bounds): string => (min === max ? min : `${min}..${max}`).replaceAll('inf', '∞');

export const tabText = ({ operator, keyword = operator, bounds }: Fragment): string =>
  bounds ? `${keyword} ${boundsText(bounds)}` : keyword;

export const referenceText = (expression: Expression): string =>
  'parts' in expression ? expressionText(expression).replace(/^\((.*)\)$/s, '$1') : expressionText(expression);

export function outsideText({ kind, address, addressee, boundFor }: Outside): string {
  if (boundFor !== undefined) return `in flight to ${boundFor}`;
  if (addressee !== undefined) return `lost to ${addressee}`;
  if (kind === 'unmatched') return `${address}?`;
  return kind === 'gate' ? address : `${kind} ${address}`.trim();
}

/** Whether a row runs across the whole chart. */
export const isRule = (row: Row): boolean => row.kind === 'note' && (row.style === 'divider' || row.style === 'delay');

/** Whether a row has no shape of its own to select. */
export const isUnseen = ({ kind }: Row): boolean =>
  kind === 'kept' || kind === 'activate' || kind === 'deactivate' || kind === 'born';

const isSynchronous = (row: Row): boolean => 'sync' in row && row.sync === true;

/** The text of a row. A message's text belongs to its send, or to its only end. */
export function rowText(row: Row, showNames: boolean, partner: Row | undefined): TextBlock | undefined {
  if (isBoundary(row)) {
    if (row.kind === 'end') return undefined;
    const details =
      row.kind === 'begin'
        ? [...(row.fragment.competing ? ['competing initiatives'] : []), ...detailsOf(row.fragment)]
        : detailsOf(row.operand);
    return row.operand.guard || details.length > 0
      ? textBlock(row.operand.guard && `[${row.operand.guard}]`, fonts.label, labelWidth, details)
      : undefined;
  }
  if (row.kind === 'reference') return textBlock(referenceText(row.expression), fonts.head, boxWidth, detailsOf(row));
  if (!('label' in row)) return undefined;
  const written = detailsOf(row, showNames && 'name' in row ? row.name : undefined);
  const details = isSynchronous(row) || (partner && isSynchronous(partner)) ? ['synchronous', ...written] : written;
  if (row.kind === 'note')
    return textBlock(
      row.label,
      row.band || row.style === 'divider' ? fonts.tab : fonts.label,
      row.band || isRule(row) ? 3 * labelWidth : row.through === undefined ? widthFor(row.label) : 2 * labelWidth,
      details,
    );
  if (row.kind === 'action' || row.kind === 'condition') return textBlock(row.label, fonts.label, boxWidth, details);
  if (row.kind === 'create') return textBlock(`create${row.label}`, fonts.label, labelWidth, details);
  if (row.kind === 'stop') return undefined;
  if (partner?.kind === 'send') return undefined;
  const label = 'number' in row && row.number !== undefined ? `${row.number}. ${row.label}` : row.label;
  if (partner?.kind !== 'receive') return textBlock(label, fonts.label, widthFor(label), details);
  const arrival = detailsOf(partner, showNames ? partner.name : undefined).filter(
    (detail) => !details.includes(detail),
  );
  const bound = partner.label === row.label ? none : [partner.label];
  const all =
    arrival.length + bound.length === 0
      ? details
      : [...details, ...[...bound, ...arrival].map((detail) => `on receipt: ${detail}`)];
  return textBlock(label, fonts.label, widthFor(label), all);
}

export function foldText({ operand: { guard } }: Boundary, hidden: readonly Row[]): TextBlock {
  return textBlock(guard ? `[${guard}] …` : '…', fonts.label, labelWidth, [
    `folded, with ${counted(countMessagesAmong(hidden), 'message')}`,
  ]);
}
