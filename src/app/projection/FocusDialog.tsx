import { useMemo, useState, type ReactElement } from 'react';
import { distinct } from '../../basics/collections';
import { counted } from '../../basics/wording';
import { isEvent, type Chart, type Diagram } from '../../model/document';
import type { Id } from '../../model/ids';
import { diagramsUnder, lifelineNamesUnder } from '../../model/references';
import { findRow } from '../../model/rows';
import type { Hiding } from '../../projection/hide';
import type { Projection } from '../../projection/project';
import { eventText } from '../runs/event-text';
import { useEditor } from '../state/store';
import { LifelineChoice } from './LifelineChoice';
import { ProjectionModal } from './ProjectionModal';
import { useSearch } from './use-search';

export function FocusDialog({ diagram }: { diagram: Diagram }): ReactElement {
  const document = useEditor((state) => state.source.document);
  const under = useMemo(() => [...diagramsUnder(document, [diagram.name])], [document, diagram]);
  const eventsAmong = (ids: Iterable<Id>): { id: Id; text: string }[] =>
    [...ids].flatMap((id) =>
      under.flatMap((chart) => {
        const row = chart.kind === 'chart' ? findRow(chart, id) : undefined;
        return row && isEvent(row) ? { id, text: eventText(chart as Chart, row) } : [];
      }),
    );
  const [hiding, setHiding] = useState<Hiding>({ lifelines: [], events: [] });
  const selected = eventsAmong(useEditor((state) => state.selection))
    .map(({ id }) => id)
    .filter((id) => !hiding.events.includes(id));
  const isWhole = hiding.lifelines.length + hiding.events.length === 0;
  const { answer, status } = useSearch(
    'project',
    useMemo(() => (isWhole ? undefined : { document, diagram, hiding }), [isWhole, document, diagram, hiding]),
  );
  const whole = useMemo(
    (): Projection => ({
      finitelyGenerated: true,
      isCompositional: false,
      sentence: 'Untick a lifeline, or click an event, to hide it. Every causality between the rest is kept.',
      diagrams: under,
      chains: new Map(),
      sources: new Map(),
    }),
    [under],
  );
  const setEvents = (events: readonly Id[]): void => setHiding({ ...hiding, events: distinct(events) });
  return (
    <ProjectionModal
      title={`Focus on ${diagram.name}`}
      name={diagram.name}
      projection={isWhole ? whole : answer}
      status={status}
      onPickEvents={(ids) => {
        const picked = eventsAmong(ids).map(({ id }) => id);
        if (picked.length > 0) setEvents([...hiding.events, ...picked]);
      }}
    >
      <LifelineChoice
        legend="Lifelines"
        names={lifelineNamesUnder(document, diagram)}
        hidden={hiding.lifelines}
        onChange={(lifelines) => setHiding({ ...hiding, lifelines })}
      />
      {selected.length > 0 && (
        <button className="link" onClick={() => setEvents([...hiding.events, ...selected])}>
          Hide the {counted(selected.length, 'selected event')}
        </button>
      )}
      {hiding.events.length > 0 && (
        <fieldset className="options">
          <legend>Hidden events</legend>
          {eventsAmong(hiding.events).map(({ id, text }) => (
            <label key={id}>
              <input
                type="checkbox"
                checked={false}
                onChange={() => setEvents(hiding.events.filter((other) => other !== id))}
              />
              {text}
            </label>
          ))}
        </fieldset>
      )}
    </ProjectionModal>
  );
}
