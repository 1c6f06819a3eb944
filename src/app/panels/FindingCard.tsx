import { Maximize2 } from 'lucide-react';
import { memo, type ReactElement, useCallback, useEffect, useRef } from 'react';
import type { Finding, Occurrence, Witness } from '../../checks/check';
import { counted, doing } from '../../checks/wording';
import { layoutChart } from '../../layout/chart';
import { excerpt } from '../../model/excerpts';
import { chartScene } from '../../render/chart-scene';
import { witnessOverlay } from '../../render/marks';
import { trafficScene } from '../../render/traffic-scene';
import { Figure } from '../canvas/Shapes';
import { lane } from '../state/findings';
import { focusFinding, showElement } from '../state/navigation';
import { usePalette } from '../state/preferences';
import { setEditor } from '../state/store';
import { useAnswer } from '../state/use-answer';

export const useWitness = (fingerprint: string): { answer: Witness | undefined } | undefined =>
  useAnswer(useCallback(() => lane.remote.witness(fingerprint), [fingerprint]));

/** A witness of more rows than this is cut down to its marked messages in the card. */
const previewRows = 14;
const previewLifelines = 3;

function WitnessPreview({ finding, number }: { finding: Finding; number: number }): ReactElement | null {
  const palette = usePalette();
  const reply = useWitness(finding.fingerprint);
  if (!reply) return null;
  if (!reply.answer) return <p className="muted">The shortest run that shows this is too long to draw.</p>;
  const { chart, marks, caption } = reply.answer;
  const marked = Object.values(marks).flat().slice(0, previewRows);
  const isSmall = chart.items.length <= previewRows && chart.lifelines.length <= previewLifelines;
  const shown = isSmall
    ? chart
    : excerpt(chart, marked.length > 0 ? marked : chart.items.slice(-previewRows).map(({ id }) => id));
  const scene = chartScene(layoutChart(shown), { palette, overlay: witnessOverlay(marks, finding.severity, number) });
  return (
    <button className="witness-preview" onClick={() => setEditor({ dialog: 'witness' })}>
      {shown.lifelines.length > 0 && <Figure scene={scene} label={`Witness: ${caption}`} />}
      <span className="row">
        <Maximize2 size={14} /> Open the witness
      </span>
    </button>
  );
}

const listedEvents = 6;

function EventLinks({
  title,
  events,
  total = events.length,
  asides,
}: {
  title: string;
  events: readonly Occurrence[];
  total?: number;
  asides?: readonly string[];
}): ReactElement {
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

function Details({ finding, number }: { finding: Finding; number: number }): ReactElement {
  const palette = usePalette();
  const { race, choice, divergence, hasWitness, check } = finding;
  return (
    <div className="details">
      {hasWitness && <WitnessPreview finding={finding} number={number} />}
      {race && (
        <EventLinks
          title="It can overtake"
          events={race.earlier}
          total={race.earlierCount}
          asides={race.resolvable.map((resolvable) => (resolvable ? 'resolvable' : 'irresolvable'))}
        />
      )}
      {race && (
        <p className="muted">
          A pair is resolvable when both have a common cause, so that timing could keep them in order.
        </p>
      )}
      {choice?.decidable && <EventLinks title="Deciding events" events={choice.decidingEvents} />}
      {choice && <p className="muted">This choice is {choice.decidable ? 'decidable' : 'not decidable'}.</p>}
      {divergence && <h3>Who sends to whom in the loop</h3>}
      {divergence && <Figure scene={trafficScene(divergence, palette)} label="The loop’s communication graph" />}
      <code className="muted">{check}</code>
    </div>
  );
}

export const FindingCard = memo(function FindingCard({
  finding,
  number,
  isOpen,
}: {
  finding: Finding;
  number: number;
  isOpen: boolean;
}): ReactElement {
  const card = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) card.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  const { severity, title, message } = finding;
  return (
    <li ref={card} className={`finding ${severity}`} aria-current={isOpen || undefined}>
      <button className="summary" aria-expanded={isOpen} onClick={() => focusFinding(isOpen ? undefined : finding)}>
        <span className="badge">{number}</span>
        <strong>{title}</strong>
        <span className="severity">{severity}</span>
        <span className="message">{message}</span>
      </button>
      {isOpen && <Details finding={finding} number={number} />}
    </li>
  );
});
