import { useCallback, useMemo, useRef, useState, type ReactElement } from 'react';
import { layoutMachine, type MachineGeometry } from '../../layout/machine';
import type { Diagram } from '../../model/document';
import type { Id } from '../../model/ids';
import { lifelineNamesUnder } from '../../model/references';
import { findRow } from '../../model/rows';
import { machineScene } from '../../render/machine-scene';
import { machineSheet } from '../../render/sheet';
import type { Reply } from '../../worker/reply';
import { Shapes } from '../canvas/Shapes';
import { ZoomBar } from '../canvas/ZoomBar';
import { useCamera } from '../canvas/use-camera';
import { Modal } from '../panels/Modal';
import { Chooser } from '../panels/controls';
import { lanes } from '../state/findings';
import { showElement } from '../state/navigation';
import { loadElk } from '../state/placements';
import { usePalette } from '../state/preferences';
import { editor, setEditor, useEditor } from '../state/store';
import { useAnswer } from '../state/use-answer';
import { Hotspot } from '../views/SchematicCanvas';
import { ExportButtons } from './RunTools';

function showEvents(events: readonly Id[]): void {
  setEditor({ dialog: undefined });
  showElement(events[0]);
  setEditor({ selection: new Set(events) });
}

function MachineCanvas({ geometry }: { geometry: MachineGeometry }): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const camera = useCamera(svg, geometry.bounds, true, geometry.states[0].x);
  const [palette, selection] = [usePalette(), useEditor((state) => state.selection)];
  const { shapes } = useMemo(() => machineScene(geometry, palette, selection), [geometry, palette, selection]);
  return (
    <div className="board">
      <svg ref={svg} className="canvas pannable" role="group" aria-label={`State machine of ${geometry.machine.title}`}>
        <g transform={camera.transform.toString()}>
          <Shapes shapes={shapes} />
          {geometry.machine.transitions.map(({ from, to, label, events }, index) => (
            <Hotspot
              key={index}
              box={geometry.transitions[index].label}
              label={`From ${from} to ${to}: ${label}`}
              onPick={() => showEvents(events)}
            />
          ))}
        </g>
      </svg>
      <ZoomBar camera={camera} />
    </div>
  );
}

/** The lifeline that is selected, or that of a selected event. */
function selectedLifeline(diagram: Diagram): string | undefined {
  const [id] = editor().selection;
  const row = diagram.kind === 'chart' ? findRow(diagram, id) : undefined;
  return diagram.kind === 'chart'
    ? diagram.lifelines.find((lifeline) => lifeline.id === (row && 'lifeline' in row ? row.lifeline : id))?.name
    : undefined;
}

export function MachineDialog({ diagram }: { diagram: Diagram }): ReactElement {
  const names = lifelineNamesUnder(editor().source.document, diagram);
  const [lifeline, setLifeline] = useState(selectedLifeline(diagram) ?? names.at(0));
  const { id } = diagram;
  const ask = useCallback(async (): Promise<Reply<MachineGeometry>> => {
    if (lifeline === undefined) return { reason: 'the diagram has no lifeline' };
    const [{ answer, reason }, elk] = await Promise.all([lanes.quick.remote.stateMachine(id, lifeline), loadElk()]);
    return answer ? { answer: await layoutMachine(answer, elk) } : { reason };
  }, [id, lifeline]);
  const { answer: geometry, reason } = useAnswer(ask) ?? {};
  const tools = (
    <>
      {lifeline !== undefined && (
        <Chooser<string>
          label="Lifeline"
          value={lifeline}
          options={names.map((name) => [name, name])}
          onChoose={setLifeline}
        />
      )}
      {geometry && <ExportButtons picture={() => machineSheet(geometry)} />}
    </>
  );
  return (
    <Modal wide title={`State machines of ${diagram.name}`} tools={tools}>
      <p className="caption">
        {geometry
          ? '! sends and ? receives. A double ring is an end. Click a label to see the events that it came from.'
          : reason
            ? `The state machine is not drawn, because ${reason}.`
            : 'Deriving the state machine…'}
      </p>
      {geometry && <MachineCanvas key={geometry.machine.title} geometry={geometry} />}
    </Modal>
  );
}
