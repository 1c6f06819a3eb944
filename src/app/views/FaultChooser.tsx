import { useState, type ReactElement } from 'react';
import { faultsOn, type FaultKind, type Faults, type FaultyChannel } from '../../model/event-rules';
import { limits } from '../../model/limits';
import { setFaults } from '../../model/rule-edits';
import { TextInput } from '../controls/controls';
import { edit } from '../state/edit';
import { currentDiagram } from '../state/store';

type Channel = Omit<FaultyChannel, 'kinds'>;

const kinds: readonly { kind: FaultKind; name: string; meaning: string }[] = [
  { kind: 'lose', name: 'Can lose', meaning: 'A message never arrives, and its sender cannot tell' },
  { kind: 'duplicate', name: 'Can duplicate', meaning: 'A copy can arrive at any later time' },
];

const isSame = (one: Channel, other: Channel): boolean => one.from === other.from && one.to === other.to;

const ownKinds = ({ channels }: Faults, channel: Channel): FaultKind[] =>
  channels.filter((one) => isSame(one, channel)).flatMap((one) => one.kinds);

function withKind(faults: Faults, channel: Channel, kind: FaultKind, isOn: boolean): Faults {
  const own = ownKinds(faults, channel);
  const chosen = kinds.map((one) => one.kind).filter((one) => (one === kind ? isOn : own.includes(one)));
  const others = faults.channels.filter((one) => !isSame(one, channel));
  return { ...faults, channels: chosen.length > 0 ? [...others, { ...channel, kinds: chosen }] : others };
}

function write(faults: Faults): void {
  const diagram = currentDiagram();
  if (diagram) edit((document) => setFaults(document, diagram, faults));
}

/** What can go wrong on one channel, or without one on all. */
export function FaultChooser({
  faults = { channels: [] },
  channel,
}: {
  faults: Faults | undefined;
  channel?: Required<Channel>;
}): ReactElement {
  const target = channel ? { from: channel.from, to: channel.to } : {};
  const inForce = channel ? faultsOn(faults, channel.from, channel.to) : ownKinds(faults, target);
  const isInherited = (kind: FaultKind): boolean => channel !== undefined && ownKinds(faults, {}).includes(kind);
  return (
    <fieldset className="options">
      <legend>{channel ? 'Faults of this channel' : 'Faults of every channel'}</legend>
      {kinds.map(({ kind, name, meaning }) => (
        <label key={kind}>
          <input
            type="checkbox"
            checked={inForce.includes(kind)}
            disabled={isInherited(kind)}
            onChange={(event) => write(withKind(faults, target, kind, event.target.checked))}
          />
          <span>
            {name}
            <small className="muted">{isInherited(kind) ? 'Set for every channel' : !channel && meaning}</small>
          </span>
        </label>
      ))}
      {!channel && (faults.channels.length > 0 || faults.most !== undefined) && <Bound faults={faults} />}
    </fieldset>
  );
}

function Bound({ faults }: { faults: Faults }): ReactElement {
  const [isRefused, setRefused] = useState(false);
  const apply = (text: string): void => {
    const isCount = /^\d*$/.test(text) && Number(text) <= limits.count;
    setRefused(!isCount);
    if (isCount) write({ ...faults, most: text === '' ? undefined : Number(text) });
  };
  return (
    <>
      <span className="field">
        At most
        <TextInput
          aria-label="Most faults in one run"
          className="short"
          inputMode="numeric"
          placeholder="auto"
          value={String(faults.most ?? '')}
          onApply={apply}
        />
        in one run
      </span>
      <small className={isRefused ? 'failure' : 'muted'} role={isRefused ? 'alert' : undefined}>
        {isRefused
          ? `Type a whole number up to ${limits.count}, or leave it empty.`
          : 'Left empty: 1, or the most losses that one run draws'}
      </small>
    </>
  );
}
