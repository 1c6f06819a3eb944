import { Pause, Play, SkipBack, StepBack, StepForward } from 'lucide-react';
import { useEffect, useMemo, type ReactElement } from 'react';
import type { Finding, Witness } from '../../checks/check';
import { timelineOf } from '../../model/timeline';
import { witnessOverlay } from '../../render/marks';
import { witnessSheet } from '../../render/sheet';
import { IconButton } from '../panels/IconButton';
import { Modal } from '../panels/Modal';
import { useFocusedFinding } from '../state/findings';
import { showElement } from '../state/navigation';
import { editor, setEditor } from '../state/store';
import { useWitness } from '../state/use-answer';
import { AddToDocument, ExportButtons } from './RunTools';
import { RunView } from './RunView';
import { eventText } from './event-text';
import { useClock } from './use-clock';

interface Props {
  readonly finding: Finding;
  readonly number: number;
  readonly autoplay: boolean;
}

function Player({ witness, finding, number, autoplay }: Props & { witness: Witness }): ReactElement {
  const timeline = useMemo(() => timelineOf(witness.chart), [witness]);
  const overlay = useMemo(
    () => witnessOverlay(witness.marks, finding.severity, number),
    [witness, finding.severity, number],
  );
  const { subject } = witness.marks;
  const badStep = subject.length === 1 ? timeline.findIndex(({ id }) => id === subject[0]) + 1 : undefined;
  const { time, isPlaying, seek, toggle } = useClock(timeline.length, badStep, autoplay);
  const done = Math.floor(time);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isOnControl =
        event.target instanceof HTMLInputElement || (event.key === ' ' && event.target instanceof HTMLButtonElement);
      const act = { ArrowLeft: () => seek(Math.ceil(time) - 1), ArrowRight: () => seek(done + 1), ' ': toggle }[
        event.key
      ];
      if (!isOnControl) act?.();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  return (
    <>
      <RunView run={witness} overlay={overlay} timeline={timeline} time={time} />
      <div className="transport" role="group" aria-label="Playback">
        <IconButton icon={SkipBack} label="To the start" onClick={() => seek(0)} />
        <IconButton icon={StepBack} label="Step back" keys="←" onClick={() => seek(Math.ceil(time) - 1)} />
        <IconButton
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? 'Pause' : 'Play'}
          keys="space"
          autoFocus
          onClick={toggle}
        />
        <IconButton icon={StepForward} label="Step forward" keys="→" onClick={() => seek(done + 1)} />
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={timeline.length}
          value={done}
          onChange={({ target }) => seek(Number(target.value))}
        />
        <p role="status" aria-live={isPlaying ? 'off' : 'polite'}>
          <span className="muted">
            {done} of {timeline.length}
          </span>{' '}
          {done > 0 && eventText(witness.chart, timeline[done - 1])}
          {done > 0 && done === badStep && <strong className="wrong"> Here it goes wrong.</strong>}
        </p>
      </div>
    </>
  );
}

function FindingWitness(props: Props): ReactElement {
  const { finding, number } = props;
  const { answer: witness, reason } = useWitness(finding) ?? {};
  const tools = witness && (
    <>
      {finding.trace ? (
        <button
          onClick={() => {
            setEditor({ dialog: undefined });
            showElement(finding.element);
          }}
        >
          Show in the text
        </button>
      ) : (
        <AddToDocument chart={witness.chart} stem="Witness" />
      )}
      <ExportButtons picture={() => witnessSheet(editor().source.document, witness, finding, number)} />
    </>
  );
  return (
    <Modal wide title={finding.title} tools={tools}>
      <p className="caption">{witness?.caption ?? (reason && `There is no witness, because ${reason}.`)}</p>
      {witness && <Player witness={witness} {...props} />}
    </Modal>
  );
}

export function WitnessDialog({ autoplay }: { autoplay: boolean }): ReactElement {
  const focused = useFocusedFinding();
  return focused ? (
    <FindingWitness {...focused} autoplay={autoplay} />
  ) : (
    <Modal title="The finding is gone">{null}</Modal>
  );
}
