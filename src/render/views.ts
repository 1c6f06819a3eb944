import type { Collaboration } from '../analysis/collaboration';
import type { Topology } from '../analysis/topology';
import { counted } from '../checks/wording';
import type { Schematic, SchematicEdge, SchematicNode } from '../layout/schematic';
import { bufferNames, bufferOf, channelNames, channelOf, placeOfSetting } from '../model/architecture';
import { distinct, groupBy } from '../model/collections';
import type { Architecture, ChannelKind } from '../model/document';
import type { Id } from '../model/ids';

// The pictures that are derived from a document rather than drawn in it.

const channelLines: Record<ChannelKind, SchematicEdge['line']> = {
  async: 'dashed',
  fifo: undefined,
  'token-ring': 'dotted',
  sync: 'heavy',
};

/** A channel's and a port's key is the place of its setting. */
export function architectureView(architecture: Architecture, { lifelines, channels }: Topology): Schematic {
  const receivers = new Set(channels.map(({ to }) => to));
  return {
    title: 'Architecture',
    caption: 'Each arrow is a channel, and the top of a lifeline names the buffer of its port.',
    nodes: lifelines.map((lifeline) => {
      const kind = bufferOf(architecture, lifeline);
      const port = { key: lifeline, name: `Port of ${lifeline}`, label: `${bufferNames[kind]} buffer` };
      return { key: `\0${lifeline}`, name: '', label: lifeline, port: receivers.has(lifeline) ? port : undefined };
    }),
    edges: channels.map((channel) => {
      const { from, to, marked } = channel;
      const kind = channelOf(architecture, channel);
      const label = channelNames[kind] + (marked > 0 ? `\n${counted(marked, 'synchronous message')}` : '');
      return {
        key: placeOfSetting(channel),
        name: `Channel from ${from} to ${to}`,
        from: `\0${from}`,
        to: `\0${to}`,
        label,
        line: channelLines[kind],
      };
    }),
  };
}

export const participationKey = (lifeline: string, activity: Id): string => `${activity} ${lifeline}`;

export function collaborationView({ name, activities, races }: Collaboration): Schematic {
  const open = races.filter(({ isExcused }) => !isExcused);
  const racing = new Set(
    open.flatMap(({ lifeline, first, second }) => [
      participationKey(lifeline, first),
      participationKey(lifeline, second),
    ]),
  );
  const byLifeline = groupBy(open, ({ lifeline }) => lifeline);
  const roles = distinct(activities.flatMap(({ parts }) => parts.map(({ lifeline }) => lifeline))).map(
    (lifeline): SchematicNode => {
      const count = byLifeline.get(lifeline)?.length;
      return {
        key: `\0${lifeline}`,
        name: '',
        label: lifeline,
        details: count ? [counted(count, 'potential race')] : [],
        tone: count ? 'warning' : undefined,
      };
    },
  );
  // A role goes to the side that fewer of its partners are on, so that most activities lie between their roles.
  const isBelow = new Map<string, boolean>();
  for (const { label } of roles) {
    const partners = activities
      .filter(({ parts }) => parts.some(({ lifeline }) => lifeline === label))
      .flatMap(({ parts }) => parts.flatMap(({ lifeline }) => isBelow.get(lifeline) ?? []));
    isBelow.set(label, 2 * partners.filter(Boolean).length < partners.length);
  }
  return {
    title: `Collaboration of ${name}`,
    caption: 'A dot marks the role that initiates an activity, and a bar one that terminates it.',
    nodes: [
      ...roles,
      ...activities.map(({ id, name: label, diagram }) => ({
        key: String(id),
        name: `Activity ${label}`,
        label,
        details: diagram === label ? [] : [diagram],
        isRound: true,
      })),
    ],
    edges: activities.flatMap(({ id, parts }) =>
      parts.map(({ lifeline, initiates, terminates }): SchematicEdge => {
        const [key, atTarget] = [participationKey(lifeline, id), isBelow.get(lifeline) ?? false];
        const [from, to] = atTarget ? [String(id), `\0${lifeline}`] : [`\0${lifeline}`, String(id)];
        return {
          key,
          name: '',
          label: '',
          from,
          to,
          ends: { dot: initiates, bar: terminates, atTarget },
          tone: racing.has(key) ? 'warning' : undefined,
        };
      }),
    ),
  };
}

export const raceRemarks = ({ races }: Collaboration): string[] =>
  races.flatMap(({ isExcused, message }) => (isExcused ? [] : `Potential race: ${message}`));
