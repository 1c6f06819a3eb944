import {
  buffersByStrength,
  bufferTypes,
  channelsByStrength,
  channelTypes,
  type BufferType,
  type ChannelType,
} from './channels';
import { mapRows } from './chart-edits';
import {
  isMessageEvent,
  type Architecture,
  type BufferKind,
  type ChannelKind,
  type Diagram,
  type Document,
} from './document';
import { rowsOf } from './rows';
import { withoutSettings } from './scopes';

export interface Call {
  readonly from: string;
  readonly to: string;
}

/** One choice of the architecture: a channel's kind or a lifeline's buffer. */
export type Setting = Architecture['links'][number] | Architecture['buffers'][number];

export const typeOf = (setting: Setting): ChannelType | BufferType =>
  'from' in setting ? channelTypes[setting.kind] : bufferTypes[setting.kind];

export const settingText = (setting: Setting): string =>
  'from' in setting
    ? `${typeOf(setting).name} channel from ${setting.from} to ${setting.to}`
    : `${typeOf(setting).name} buffer on ${setting.lifeline}`;

export const channelOf = ({ channels, links }: Architecture, { from, to }: Call): ChannelKind =>
  links.find((link) => link.from === from && link.to === to)?.kind ?? channels;

export const bufferOf = ({ buffers }: Architecture, lifeline: string): BufferKind =>
  buffers.find((buffer) => buffer.lifeline === lifeline)?.kind ?? buffersByStrength[0];

export const settingKey = (setting: Setting | Call): string =>
  'from' in setting ? `${setting.from}\0${setting.to}` : setting.lifeline;

/** The document on asynchronous channels with plain buffers, and with no message marked synchronous. */
export function withoutArchitecture(document: Document): Document {
  const unmarked = (diagram: Diagram): Diagram =>
    diagram.kind === 'chart' && rowsOf(diagram).some((row) => 'sync' in row && row.sync)
      ? mapRows(diagram, (row) => (isMessageEvent(row) ? { ...row, sync: undefined } : row))
      : diagram;
  return {
    ...document,
    diagrams: document.diagrams.map((diagram) => withoutSettings(unmarked(diagram))),
    architecture: { channels: channelsByStrength[0], links: [], buffers: [] },
  };
}
