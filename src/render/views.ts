import type { Collaboration } from '../analysis/collaboration';
import type { Topology } from '../analysis/topology';
import { distinct, getOrAdd, groupBy } from '../basics/collections';
import { abridged, counted } from '../basics/wording';
import type { Schematic, SchematicEdge, SchematicNode } from '../layout/schematic';
import { bufferOf, channelOf, settingKey } from '../model/architecture';
import { bufferTypes, channelTypes } from '../model/channels';
import type { Architecture } from '../model/document';
import { faultsOn, type Faults } from '../model/event-rules';
import type { Id } from '../model/ids';
import type { ProtocolSystem } from '../model/protocol';
import { bindingsOf } from '../protocols/threads';

// The pictures that are derived from a document rather than drawn in it.

/** A channel's and a port's key is the `settingKey` of its setting. */
export function architectureView(
  architecture: Architecture,
  { lifelines, channels }: Topology,
  faults?: Faults,
): Schematic {
  const receivers = new Set(channels.map(({ to }) => to));
  return {
    title: 'Architecture',
    caption: 'Each arrow is a channel, and the top of a lifeline names the buffer of its port.',
    nodes: lifelines.map((lifeline) => {
      const kind = bufferOf(architecture, lifeline);
      const port = { key: lifeline, name: `Port of ${lifeline}`, label: `${bufferTypes[kind].name} buffer` };
      return { key: `\0${lifeline}`, name: '', label: lifeline, port: receivers.has(lifeline) ? port : undefined };
    }),
    edges: channels.map((channel) => {
      const { from, to, marked } = channel;
      const { name, line } = channelTypes[channelOf(architecture, channel)];
      const kinds = faultsOn(faults, from, to);
      const label = [
        name,
        ...(marked > 0 ? [counted(marked, 'synchronous message')] : []),
        ...(kinds.length > 0 ? [`can ${kinds.join(' or ')}`] : []),
      ].join('\n');
      return {
        key: settingKey(channel),
        name: `Channel from ${from} to ${to}`,
        from: `\0${from}`,
        to: `\0${to}`,
        label,
        line,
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

/** An arrow for each interface that one component calls on another. */
export function componentsView(system: ProtocolSystem): Schematic {
  const bindings = bindingsOf(system);
  const calls = new Map<string, { from: string; to: string; methods: Set<string>; port: string }>();
  for (const thread of bindings.threads) {
    for (const event of thread.events.filter(({ emits, name }) => emits && name.endsWith('^'))) {
      const dot = event.name.lastIndexOf('.');
      const [from, port] = [String(thread.component.id), event.name.slice(0, Math.max(0, dot))];
      const targets = bindings.partnersOf(thread, event).map(({ component }) => String(component.id));
      for (const to of targets.length > 0 ? targets : ['nobody'])
        getOrAdd(calls, `${from} ${to} ${port}`, () => ({ from, to, port, methods: new Set<string>() })).methods.add(
          event.name.slice(dot + 1, -1),
        );
    }
  }
  const edges = [...calls].map(([key, { from, to, port, methods }]): SchematicEdge => ({
    key,
    from,
    to,
    name: '',
    label: `${port ? `${port}: ` : ''}${abridged([...methods]).join(', ')}`,
    tone: to === 'nobody' ? 'warning' : undefined,
  }));
  const nodes = system.components.map(({ id, name, isFrame }): SchematicNode => ({
    key: String(id),
    name: 'Component',
    label: name,
    details: isFrame ? ['outside the frame'] : [],
    isRound: isFrame,
  }));
  return {
    title: 'Components',
    caption: 'Each arrow leads from a caller to the component that accepts those methods.',
    nodes: edges.some(({ to }) => to === 'nobody')
      ? [...nodes, { key: 'nobody', name: '', label: 'nobody', isRound: true, tone: 'warning' }]
      : nodes,
    edges,
  };
}
