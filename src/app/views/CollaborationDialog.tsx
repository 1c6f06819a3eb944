import { useMemo, useState, type ReactElement } from 'react';
import type { PotentialRace } from '../../analysis/collaboration';
import { counted } from '../../basics/wording';
import type { Diagram } from '../../model/document';
import type { Tone } from '../../render/palette';
import { schematicSheet } from '../../render/sheet';
import { collaborationView, participationKey, raceRemarks } from '../../render/views';
import { Modal } from '../controls/Modal';
import type { Drawing } from '../files/export';
import { ExportButtons } from '../runs/RunTools';
import { showElement } from '../state/navigation';
import { setEditor, useEditor } from '../state/store';
import { useTask } from '../state/tasks';
import { SchematicCanvas, useSchematic } from './SchematicCanvas';

const mostListed = 100;

export function CollaborationDialog({ diagram }: { diagram: Diagram }): ReactElement {
  const { answer: collaboration, reason } = useTask(
    'collaboration',
    useEditor((state) => state.source.document),
    diagram.id,
  );
  const { geometry, failure = reason } = useSchematic(
    useMemo(() => collaboration && collaborationView(collaboration), [collaboration]),
  );
  const [chosen, setChosen] = useState<PotentialRace>();
  const highlights = useMemo(
    () =>
      new Map<string, Tone>(
        chosen
          ? [chosen.first, chosen.second].flatMap((id) =>
              [String(id), participationKey(chosen.lifeline, id)].map((key) => [key, 'selection'] as const),
            )
          : [],
      ),
    [chosen],
  );
  const races = collaboration?.races ?? [];
  const open = (key: string): void => {
    setEditor({ dialog: undefined });
    showElement(Number(key));
  };
  const picture: Drawing | undefined =
    geometry && collaboration && ((palette) => schematicSheet(geometry, raceRemarks(collaboration), palette));
  return (
    <Modal
      kind="wide"
      title={`Collaboration of ${diagram.name}`}
      tools={picture && <ExportButtons picture={picture} />}
    >
      <p className="caption">
        {failure
          ? `The collaboration is not drawn, because ${failure}.`
          : (geometry?.schematic.caption ?? 'Finding the roles…')}
      </p>
      <div className="run">
        {geometry ? (
          <SchematicCanvas geometry={geometry} highlights={highlights} onPick={open} />
        ) : (
          <div className="board" />
        )}
        <aside className="run-side" aria-label="Potential races">
          <section>
            <h3>Potential races</h3>
            {collaboration && races.length === 0 && (
              <p className="muted">No role ends one activity and begins its next by receiving.</p>
            )}
            <ul>
              {races.slice(0, mostListed).map((one, index) => (
                <li
                  key={index}
                  className={one.isExcused ? 'finding excused' : 'finding'}
                  aria-current={one === chosen || undefined}
                >
                  <button className="summary" onClick={() => setChosen(one === chosen ? undefined : one)}>
                    <strong className="message">
                      {one.isExcused ? 'No race' : 'Potential race'} on {one.lifeline}
                    </strong>
                    <span className="message">{one.message}</span>
                  </button>
                </li>
              ))}
              {races.length > mostListed && (
                <li className="muted">and {counted(races.length - mostListed, 'other')}</li>
              )}
            </ul>
          </section>
        </aside>
      </div>
    </Modal>
  );
}
