import type { ReactElement } from 'react';
import { readings, type Diagram, type Reading } from '../../model/document';
import { readingNames, readingOf } from '../../model/reading';
import { withReading } from '../../model/reading-edits';
import { edit } from '../state/edit';
import { useEditor } from '../state/store';

const meanings: Readonly<Record<Reading, string>> = {
  sketch: 'Replies, triggers and waits may be left out.',
  exact: 'Nothing happens but what is drawn.',
};

export function ReadingField({ diagram }: { diagram: Diagram }): ReactElement {
  const reading = useEditor((state) => readingOf(state.source.document, diagram));
  return (
    <div className="reading">
      <label className="field">
        Read
        <select
          aria-label="Reading"
          value={reading}
          onChange={({ target }) => edit((document) => withReading(document, target.value as Reading, diagram))}
        >
          {readings.map((one) => (
            <option key={one} value={one}>
              {readingNames[one]}
            </option>
          ))}
        </select>
      </label>
      <p className="muted">{meanings[reading]}</p>
    </div>
  );
}
