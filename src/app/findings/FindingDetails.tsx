import { Maximize2, Play } from 'lucide-react';
import { useCallback, useMemo, type ReactElement } from 'react';
import { linkedFinding } from '../../analysis/causes';
import { counted } from '../../basics/wording';
import type { Finding } from '../../checks/check';
import type { Control, EventList, Explanation, Section } from '../../checks/explanation';
import { mayHaveFixes } from '../../fixes/verdict';
import type { Diagram } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import { setCompeting } from '../../model/fragment-edits';
import { changeNode } from '../../model/graph-edits';
import { diagramFinder } from '../../model/references';
import { chartExcerpt, witnessFocus, type Room } from '../../render/excerpt';
import { remedyLegend, witnessOverlay } from '../../render/marks';
import { trafficScene } from '../../render/traffic-scene';
import { untimedText } from '../../semantics/witness';
import { doing } from '../../semantics/wording';
import { Figure } from '../canvas/Shapes';
import { Toggle } from '../controls/controls';
import { workers } from '../state/checking';
import { edit } from '../state/edit';
import { useFindings } from '../state/findings';
import { focusFinding, showElement } from '../state/navigation';
import { usePalette } from '../state/preferences';
import { setEditor, useEditor } from '../state/store';
import { useAnswer, useWitness } from '../state/use-answer';
import { AcceptButton } from './Acceptance';
import { BoundButton } from './BoundButton';
import { Fixes } from './Fixes';

const card: Room = { width: 300, height: 320, leastText: 7 };

function WitnessPreview({ finding, number }: { finding: Finding; number: number }): ReactElement | null {
  const palette = usePalette();
  const reply = useWitness(finding);
  const [witness, { severity }] = [reply?.answer, finding];
  const excerpt = useMemo(() => {
    if (!witness) return undefined;
    const overlay = witnessOverlay(witness.marks, severity, number, witness.times);
    // Dimension lines would shrink the text past reading.
    const bare = { ...witness.chart, constraints: undefined };
    return chartExcerpt(bare, witnessFocus(witness), { palette, overlay }, card);
  }, [witness, severity, number, palette]);
  if (!reply) return null;
  if (!witness || !excerpt) return <p className="muted">There is no witness, because {reply.reason}.</p>;
  const [{ chart, caption }, { scene, extent }] = [witness, excerpt];
  return (
    <>
      {chart.lifelines.length > 0 && (
        <button className="witness-preview" onClick={() => setEditor({ dialog: 'witness' })}>
          <Figure scene={scene} label={`Witness: ${caption}`} />
        </button>
      )}
      {extent && <p className="muted">Showing {extent}.</p>}
      {witness.untimedBecause && <p className="muted">{untimedText(witness)}</p>}
      <div className="row">
        <button onClick={() => setEditor({ dialog: 'playback' })}>
          <Play size={14} /> Play
        </button>
        <button onClick={() => setEditor({ dialog: 'witness' })}>
          <Maximize2 size={14} /> Open the witness
        </button>
      </div>
    </>
  );
}

const listedEvents = 6;

function EventLinks({ title, events, total = events.length, asides }: EventList): ReactElement {
  return (
    <>
      <h3>{title}</h3>
      <ul className="events">
        {events.slice(0, listedEvents).map((event, index) => (
          <li key={event.id}>
            <button className="link" onClick={() => showElement(event.id)}>
              {event.lifeline} {doing(event)}
            </button>
            <span className="muted">{asides?.[index]}</span>
          </li>
        ))}
        {total > listedEvents && <li className="muted">and {counted(total - listedEvents, 'other')}</li>}
      </ul>
    </>
  );
}

const SectionView = ({ section }: { section: Section }): ReactElement =>
  section.kind === 'events' ? <EventLinks {...section} /> : <p className="muted">{section.text}</p>;

/** Asks the worker that holds the finding's details. */
function useExplanation({ fingerprint, isSlow }: Finding): Explanation {
  const ask = useCallback(
    () => workers[isSlow ? 'slow' : 'quick'].remote.explanation(fingerprint),
    [fingerprint, isSlow],
  );
  return useAnswer(ask, isSlow)?.answer ?? {};
}

function markCompeting({ diagram: name, element }: Finding, isOn: boolean): void {
  edit((document) => {
    const diagram = diagramFinder(document)(name) as Diagram;
    return replaceDiagram(
      document,
      diagram.kind === 'chart'
        ? setCompeting(diagram, element, isOn)
        : changeNode(diagram, element, { competing: isOn || undefined }),
    );
  });
}

const ControlView = ({ control, finding }: { control: Control; finding: Finding }): ReactElement =>
  control.kind === 'bound-loop' ? (
    <BoundButton loop={control.loop} diagram={finding.diagram} />
  ) : (
    <Toggle label="Competing initiatives" isOn={control.isOn} onToggle={(isOn) => markCompeting(finding, isOn)} />
  );

const uncapitalised = (title: string): string => title.charAt(0).toLowerCase() + title.slice(1);

export function FindingDetails({ finding, number }: { finding: Finding; number: number }): ReactElement {
  const palette = usePalette();
  const { hasWitness, check, causedBy } = finding;
  const { figure } = finding.marks;
  const { sections = [], controls = [] } = useExplanation(finding);
  const isProtocol = useEditor((state) => state.source.document.protocols !== undefined);
  const linked = useFindings((state) => linkedFinding(state.findings, finding));
  const legend = remedyLegend(finding, number);
  return (
    <div className="details">
      {legend && <p className="muted">{legend}</p>}
      {linked && (
        <button className="link" onClick={() => focusFinding(linked)}>
          {causedBy ? `Caused by the ${uncapitalised(linked.title)}` : 'Show the run that it causes'}
        </button>
      )}
      {hasWitness && <WitnessPreview finding={finding} number={number} />}
      {mayHaveFixes(finding) && <Fixes finding={finding} />}
      {sections.map((section, index) => (
        <SectionView key={index} section={section} />
      ))}
      {figure && <h3>{figure.title}</h3>}
      {figure && <Figure scene={trafficScene(figure, palette)} label="The loop’s communication graph" />}
      <div className="row">
        {controls.map((control) => (
          <ControlView key={control.kind} control={control} finding={finding} />
        ))}
        {!isProtocol && <AcceptButton finding={finding} />}
      </div>
      <p className="row">
        <code className="muted">{check}</code>
        <button className="link" onClick={() => setEditor({ dialog: 'why' })}>
          Why?
        </button>
      </p>
    </div>
  );
}
