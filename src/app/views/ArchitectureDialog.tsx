import { useMemo, useState, type ReactElement } from 'react';
import { assumptions } from '../../analysis/assumptions';
import {
  bufferNames,
  bufferOf,
  channelNames,
  channelOf,
  settingKey,
  type Call,
  type Setting,
} from '../../model/architecture';
import { bufferKinds, channelKinds, type Architecture, type BufferKind, type ChannelKind } from '../../model/document';
import { partWith } from '../../model/scopes';
import { withSettings } from '../../model/setting-edits';
import type { Tone } from '../../render/palette';
import { schematicSheet } from '../../render/sheet';
import { architectureView } from '../../render/views';
import { Modal } from '../controls/Modal';
import { ExportButtons } from '../runs/RunTools';
import { edit } from '../state/edit';
import { currentDiagram, diagramOf, useEditor } from '../state/store';
import { useTask } from '../state/tasks';
import { Resolver } from './Resolver';
import { SchematicCanvas, useSchematic } from './SchematicCanvas';

const meanings: Record<'channel' | 'buffer', Partial<Record<ChannelKind | BufferKind, string>>> = {
  channel: {
    async: 'Any message can overtake any other',
    fifo: 'Messages arrive in the order of sending',
    'token-ring': 'The sender does nothing more until a message has arrived',
    sync: 'Sending and receiving are one step',
  },
  buffer: {
    fifo: 'Messages are taken as they come',
    lazy: 'They wait while the lifeline sends or acts',
    'per-sender': 'It also picks the sender to take from',
    pool: 'It takes them in any order',
  },
};

function KindChooser({
  title,
  place,
  architecture,
}: {
  title: string;
  place: Call | string;
  architecture: Architecture;
}): ReactElement {
  const options: Setting[] =
    typeof place === 'string'
      ? bufferKinds.map((kind) => ({ lifeline: place, kind }))
      : channelKinds.map((kind) => ({ from: place.from, to: place.to, kind }));
  const current = typeof place === 'string' ? bufferOf(architecture, place) : channelOf(architecture, place);
  return (
    <fieldset className="options">
      <legend>{title}</legend>
      {options.map((setting) => (
        <label key={setting.kind}>
          <input
            type="radio"
            name="kind"
            checked={setting.kind === current}
            onChange={() => edit((document) => withSettings(document, [setting], currentDiagram()))}
          />
          <span>
            {'from' in setting ? channelNames[setting.kind] : bufferNames[setting.kind]}
            <small className="muted">{meanings['from' in setting ? 'channel' : 'buffer'][setting.kind]}</small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function ArchitectureDialog(): ReactElement {
  const document = useEditor((state) => partWith(state.source.document, diagramOf(state)));
  const { last: topology, reason } = useTask('topology', document);
  const [picked, setPicked] = useState<string>();
  const [proposed, setProposed] = useState<readonly Setting[]>();
  const schematic = useMemo(
    () => topology && architectureView(withSettings(document, proposed ?? []).architecture, topology),
    [document, topology, proposed],
  );
  const { geometry, failure = reason } = useSchematic(schematic);
  const highlights = useMemo(
    () =>
      new Map<string, Tone>([
        ...(proposed ?? []).map((setting) => [settingKey(setting), 'remedy'] as const),
        [picked ?? '', 'selection'],
      ]),
    [picked, proposed],
  );
  const channel = topology?.channels.find((one) => settingKey(one) === picked);
  const place = channel ?? picked;
  return (
    <Modal
      kind="wide"
      title="Architecture"
      tools={
        geometry && (
          <ExportButtons
            picture={() => schematicSheet(geometry, [assumptions(withSettings(document, proposed ?? []))])}
          />
        )
      }
    >
      <p className="caption">
        {failure
          ? `The architecture is not drawn, because ${failure}.`
          : topology?.channels.length === 0
            ? 'There are no channels yet. Each message that you draw uses one.'
            : 'Click a channel to choose its kind, or a port to choose its buffer.'}
      </p>
      <div className="run">
        {geometry ? (
          <SchematicCanvas geometry={geometry} highlights={highlights} onPick={setPicked} />
        ) : (
          <div className="board" />
        )}
        <aside className="run-side" aria-label="Channels and buffers">
          {place !== undefined && (
            <KindChooser
              title={channel ? `Channel from ${channel.from} to ${channel.to}` : `Buffer of ${picked}`}
              place={place}
              architecture={document.architecture}
            />
          )}
          <Resolver document={document} onPropose={setProposed} />
        </aside>
      </div>
    </Modal>
  );
}
