import { Play } from 'lucide-react';
import { useCallback, useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import type { Finding } from '../../checks/check';
import { overlaps, type Box } from '../../layout/box';
import { layoutChart } from '../../layout/chart';
import { textBoxOf } from '../../layout/chart-places';
import { layoutMachine, type MachineGeometry } from '../../layout/machine';
import type { Schematic } from '../../layout/schematic';
import type { ProtocolSystem } from '../../model/protocol';
import { drawableParts } from '../../protocols/inspection';
import { witnessOverlay } from '../../render/marks';
import { machineSheet, schematicSheet, witnessSheet } from '../../render/sheet';
import { componentsView } from '../../render/views';
import type { Reply } from '../../semantics/reply';
import type { Witness } from '../../semantics/witness';
import { ChartView } from '../canvas/chart/ChartView';
import { useCamera } from '../canvas/use-camera';
import { ZoomBar } from '../canvas/ZoomBar';
import { Chooser } from '../controls/controls';
import { MachineCanvas } from '../runs/MachineDialog';
import { ExportButtons } from '../runs/RunTools';
import { Hint } from '../shell/Hint';
import { useFindings, useFocusedFinding } from '../state/findings';
import { showElement } from '../state/navigation';
import { loadElk } from '../state/placements';
import { editor, setEditor } from '../state/store';
import { runTask, useWork } from '../state/tasks';
import { useWitness } from '../state/use-answer';
import { Hotspot, SchematicCanvas, useSchematic } from '../views/SchematicCanvas';

function Counterexample({ finding, number }: { finding: Finding; number: number }): ReactElement {
  const { answer: witness, reason } = useWitness(finding) ?? {};
  return (
    <>
      <p className="caption">{reason ? `There is no counterexample, because ${reason}.` : finding.message}</p>
      {witness && <TraceCanvas witness={witness} finding={finding} number={number} />}
    </>
  );
}

function TraceCanvas({
  witness,
  finding,
  number,
}: {
  witness: Witness;
  finding: Finding;
  number: number;
}): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const geometry = layoutChart(witness.chart);
  const camera = useCamera(svg, geometry.bounds, true);
  const overlay = useMemo(
    () => witnessOverlay(witness.marks, finding.severity, number),
    [witness, finding.severity, number],
  );
  const { controls, view } = camera;
  useEffect(() => {
    const last = geometry.rows.at(-1);
    const frame = requestAnimationFrame(
      () => last && controls.reveal({ ...last, top: last.top - 60 }, geometry.headHeight),
    );
    return () => cancelAnimationFrame(frame);
  }, [controls, geometry]);
  const play = (): void => setEditor({ focus: finding.fingerprint, dialog: 'playback' });
  return (
    <div className="board">
      <svg ref={svg} className="canvas pannable" role="group" aria-label="Counterexample">
        <ChartView geometry={geometry} camera={camera} overlay={overlay}>
          {geometry.rows
            .filter((box) => box.row.kind === 'send' && overlaps(box, view))
            .map((box) => (
              <Hotspot
                key={box.row.id}
                box={textBoxOf(box) as Box}
                label={`Show ${box.text?.lines[0]} in the text`}
                onPick={() => showElement(witness.sources.get(box.row.id) ?? 0)}
              />
            ))}
        </ChartView>
      </svg>
      <div className="floating corner-bar">
        <button onClick={play}>
          <Play size={14} /> Play
        </button>
        <ExportButtons
          picture={(palette) => witnessSheet(editor().source.document, witness, finding, number, palette)}
        />
      </div>
      <ZoomBar camera={camera} />
    </div>
  );
}

function Components({ system, onPick }: { system: ProtocolSystem; onPick(name: string): void }): ReactElement {
  // Most keystrokes change no binding, and need no new layout.
  const text = JSON.stringify(componentsView(system));
  const { geometry, failure } = useSchematic(useMemo(() => JSON.parse(text) as Schematic, [text]));
  return (
    <>
      <p className="caption">
        {failure
          ? `The components are not drawn, because ${failure}.`
          : 'Each arrow leads from a caller to a callee. Click a component for its automaton.'}
      </p>
      {geometry && (
        <SchematicCanvas
          geometry={geometry}
          onPick={(key) => onPick(system.components.find(({ id }) => String(id) === key)?.name ?? '')}
        >
          <div className="floating corner-bar">
            <ExportButtons picture={(palette) => schematicSheet(geometry, [], palette)} />
          </div>
        </SchematicCanvas>
      )}
    </>
  );
}

function Automata({ system, name }: { system: ProtocolSystem; name: string }): ReactElement {
  const { last: geometry, reason } = useWork(
    useCallback(
      async (signal): Promise<Reply<MachineGeometry>> => {
        const [{ answer, reason: failure }, elk] = await Promise.all([
          runTask('componentMachine', [system, name], signal),
          loadElk(),
        ]);
        return answer ? { answer: await layoutMachine(answer, elk) } : { reason: failure };
      },
      [system, name],
    ),
  );
  return (
    <>
      <p className="caption">
        {reason
          ? `The automaton is not drawn, because ${reason}.`
          : (geometry?.machine.legend ?? 'Building the automaton…')}
      </p>
      {geometry && (
        <MachineCanvas key={geometry.machine.title} geometry={geometry}>
          <div className="floating corner-bar">
            <ExportButtons picture={(palette) => machineSheet(geometry, palette)} />
          </div>
        </MachineCanvas>
      )}
    </>
  );
}

const tabs = ['Counterexample', 'Components', 'Automaton'] as const;

/** What stands in place of the canvas for behavior protocols. A counterexample comes to the front by itself. */
export function ProtocolStage({ system }: { system: ProtocolSystem }): ReactElement {
  const findings = useFindings((state) => state.findings);
  const focused = useFocusedFinding()?.finding;
  const finding = focused?.hasWitness ? focused : findings.find(({ hasWitness }) => hasWitness);
  const [choice, setChoice] = useState<{ tab: (typeof tabs)[number]; despite: string | undefined }>();
  const [part, setPart] = useState('');
  const titles = useMemo(() => drawableParts(system).map(({ title }) => title), [system]);
  const name = titles.includes(part) ? part : titles[0];
  const chosen = choice?.tab === 'Counterexample' ? undefined : choice?.tab;
  const tab =
    finding && (!chosen || choice?.despite !== finding.fingerprint) ? 'Counterexample' : (chosen ?? 'Components');
  const choose = (wanted: (typeof tabs)[number]): void => setChoice({ tab: wanted, despite: finding?.fingerprint });
  return (
    <section className="stage" aria-label="Protocols">
      <div className="stage-head tabs">
        {tabs.map((one) => (
          <button
            key={one}
            aria-pressed={one === tab}
            disabled={one === 'Counterexample' && !finding}
            onClick={() => choose(one)}
          >
            {one}
          </button>
        ))}
        {tab === 'Automaton' && (
          <Chooser<string> label="of" value={name} options={titles.map((title) => [title, title])} onChoose={setPart} />
        )}
      </div>
      {tab === 'Counterexample' && finding && (
        <Counterexample key={finding.fingerprint} finding={finding} number={findings.indexOf(finding) + 1} />
      )}
      {tab === 'Components' && (
        <Components
          system={system}
          onPick={(picked) => {
            setPart(picked);
            choose('Automaton');
          }}
        />
      )}
      {tab === 'Automaton' && <Automata system={system} name={name} />}
      <div className="dock">
        <Hint />
      </div>
    </section>
  );
}
