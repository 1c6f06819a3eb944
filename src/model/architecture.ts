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

export interface Call {
  readonly from: string;
  readonly to: string;
}

/** One choice of the architecture: a channel's kind or a lifeline's buffer. */
export type Setting = Architecture['links'][number] | Architecture['buffers'][number];

export const channelNames: Record<ChannelKind, string> = {
  fifo: 'FIFO',
  async: 'asynchronous',
  sync: 'synchronous',
  'token-ring': 'token-ring',
};

export const bufferNames: Record<BufferKind, string> = {
  fifo: 'FIFO',
  lazy: 'lazy',
  'per-sender': 'per-sender',
  pool: 'pool',
};

export const settingText = (setting: Setting): string =>
  'from' in setting
    ? `${channelNames[setting.kind]} channel from ${setting.from} to ${setting.to}`
    : `${bufferNames[setting.kind]} buffer on ${setting.lifeline}`;

export const channelOf = ({ channels, links }: Architecture, { from, to }: Call): ChannelKind =>
  links.find((link) => link.from === from && link.to === to)?.kind ?? channels;

export const bufferOf = ({ buffers }: Architecture, lifeline: string): BufferKind =>
  buffers.find((buffer) => buffer.lifeline === lifeline)?.kind ?? 'fifo';

export const withChannels = (document: Document, channels: ChannelKind): Document => ({
  ...document,
  architecture: { ...document.architecture, channels },
});

export const placeOfSetting = (setting: Setting | Call): string =>
  'from' in setting ? `${setting.from}\0${setting.to}` : setting.lifeline;

/** A setting that says what holds anyway is not kept. */
export function withSettings(document: Document, settings: readonly Setting[]): Document {
  const { channels, links, buffers } = document.architecture;
  const all = new Map([...links, ...buffers, ...settings].map((setting) => [placeOfSetting(setting), setting]));
  for (const setting of settings) {
    if (setting.kind === ('from' in setting ? channels : 'fifo') && all.get(placeOfSetting(setting)) === setting)
      all.delete(placeOfSetting(setting));
  }
  const kept = [...all.values()];
  return {
    ...document,
    architecture: {
      channels,
      links: kept.filter((setting) => 'from' in setting),
      buffers: kept.filter((setting) => 'lifeline' in setting),
    },
  };
}

export const withBlockingCalls = (document: Document, calls: readonly Call[]): Document =>
  withSettings(
    document,
    calls.map((call) => ({ ...call, kind: 'sync' })),
  );

/** The document on asynchronous channels with plain buffers, and with no message marked synchronous. */
export function withoutArchitecture(document: Document): Document {
  const unmarked = (diagram: Diagram): Diagram =>
    diagram.kind === 'chart' && rowsOf(diagram).some((row) => 'sync' in row && row.sync)
      ? mapRows(diagram, (row) => (isMessageEvent(row) ? { ...row, sync: undefined } : row))
      : diagram;
  return {
    ...document,
    diagrams: document.diagrams.map(unmarked),
    architecture: { channels: 'async', links: [], buffers: [] },
  };
}
