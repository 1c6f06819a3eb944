import { useEffect, useMemo, useState, type ReactElement } from 'react';
import type { Diagram } from '../../model/document';
import { patternsByEvent } from '../../model/event-patterns';
import { patternText } from '../../model/event-rules';
import { diagramsAround } from '../../model/references';
import { useEditor } from '../state/store';
import { add, relations, selectedPatterns, useDraftRule, type Draft } from './choices';
import './rules.css';
import { eventPhrase } from './sentences';

const cancel = (): void => useDraftRule.setState(undefined);

/** Asks for a rule's second event. It can be clicked or taken from a list, and lie in another chart of a graph. */
export function DraftBar({ draft: { own, relation }, diagram }: { draft: Draft; diagram: Diagram }): ReactElement {
  const document = useEditor((state) => state.source.document);
  const selection = useEditor((state) => state.selection);
  const events = useMemo(() => {
    const all = diagramsAround(document, diagram).flatMap((one) =>
      one.kind === 'chart' ? [...patternsByEvent(one).values()] : [],
    );
    return new Map(all.map((pattern) => [patternText(pattern), pattern]));
  }, [document, diagram]);
  const [chosen, setChosen] = useState({ key: '', selection });
  if (chosen.selection !== selection) {
    const clicked = diagram.kind === 'chart' ? selectedPatterns(diagram, selection).at(-1) : undefined;
    setChosen({ key: clicked ? patternText(clicked.effect) : chosen.key, selection });
  }
  const isElsewhere = !events.has(patternText(own));
  useEffect(() => {
    if (isElsewhere) cancel();
  }, [isElsewhere]);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (key === 'Escape' && cancel());
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  const other = events.get(chosen.key);
  return (
    <div className="floating inspector rule-draft" role="group" aria-label="New rule">
      <span>
        {eventPhrase(own)} <em>{relation.toLowerCase()}</em>
      </span>
      <select
        aria-label="The other event"
        value={other ? chosen.key : ''}
        onChange={({ target }) => setChosen({ key: target.value, selection })}
      >
        <option value="">Click an event, or choose…</option>
        {[...events].map(([key, pattern]) => (
          <option key={key} value={key}>
            {eventPhrase(pattern)}
          </option>
        ))}
      </select>
      <span className="together">
        <button className="primary" disabled={!other} onClick={() => other && add(relations[relation](own, other))}>
          Add the rule
        </button>
        <button onClick={cancel}>Cancel</button>
      </span>
    </div>
  );
}
