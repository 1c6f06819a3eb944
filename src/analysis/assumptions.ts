import { channelNames } from '../model/architecture';
import type { Document } from '../model/document';

/** What every report takes for granted. */
export function assumptions({ architecture: { channels, links, buffers }, protocols }: Document): string {
  if (protocols) return 'Assumes that an event is emitted and accepted in one step. Time is not checked.';
  const exceptions = [
    ...links.map(({ from, to, kind }) => `${from} → ${to} ${channelNames[kind]}`),
    ...buffers.map(({ lifeline, kind }) => `${kind} buffer on ${lifeline}`),
  ];
  const detail = exceptions.length > 0 ? ` (${exceptions.join(', ')})` : '';
  return `Assumes ${channelNames[channels]} channels${detail} and that no message is lost. Time is not checked.`;
}
