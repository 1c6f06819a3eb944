import { channelNames } from '../model/architecture';
import type { Architecture, Document } from '../model/document';

export function architectureText({ channels, links, buffers }: Architecture): string {
  const exceptions = [
    ...links.map(({ from, to, kind }) => `${from} → ${to} ${channelNames[kind]}`),
    ...buffers.map(({ lifeline, kind }) => `${kind} buffer on ${lifeline}`),
  ];
  return `${channelNames[channels]} channels${exceptions.length > 0 ? ` (${exceptions.join(', ')})` : ''}`;
}

/** What every report takes for granted. */
export const assumptions = ({ architecture, protocols }: Document): string =>
  `Assumes ${protocols ? 'that an event is emitted and accepted in one step' : `${architectureText(architecture)} and that no message is lost`}. Time is not checked.`;
