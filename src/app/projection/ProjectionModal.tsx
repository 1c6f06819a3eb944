import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { distinct } from '../../basics/collections';
import { defaultArchitecture, type Diagram } from '../../model/document';
import { addDiagram } from '../../model/document-edits';
import { copiesFor } from '../../model/excerpts';
import type { Id } from '../../model/ids';
import { diagramAt, elementsOf } from '../../model/references';
import { inAtoms, isFlat } from '../../projection/focus';
import type { Projection } from '../../projection/project';
import { noOverlay, tintOverlay } from '../../render/marks';
import { projectionSheet } from '../../render/projection-sheet';
import { DiagramView } from '../canvas/DiagramView';
import { Chooser, Toggle } from '../controls/controls';
import { Modal } from '../controls/Modal';
import { ExportButtons } from '../runs/RunTools';
import { edit } from '../state/edit';
import { freshPlacement } from '../state/placements';
import { editor, setEditor, useEditor } from '../state/store';
import { useSearch } from './use-search';

const mostListedLinks = 30;

interface Props {
  readonly title: string;
  readonly name: string;
  readonly projection: Projection | undefined;
  readonly status: ReactNode;
  /** Called with the document's events that the user has clicked. */
  onPickEvents?(ids: readonly Id[]): void;
  readonly children?: ReactNode;
}

function addToDocument(diagrams: readonly Diagram[]): void {
  const copies = copiesFor(editor().source.document, diagrams);
  setEditor({ dialog: undefined, focus: undefined });
  edit((document) => copies.reduce(addDiagram, document), { trail: [copies[0].id], select: [] });
}

/** A derived graph with its charts, one at a time, and what can be done with them. */
export function ProjectionModal({ title, name, projection, status, onPickEvents, children }: Props): ReactElement {
  const [shownName, setShownName] = useState<string>();
  const own = useEditor((state) => state.source.document.diagrams);
  const [showAtoms, setShowAtoms] = useState(false);
  const { rounds, chains, diagrams, sources } = projection ?? {};
  const all = [...(rounds ? [rounds.chart] : []), ...(diagrams ?? [])];
  const chosen = all.find((one) => one.name === shownName) ?? all.at(0);
  const isRounds = rounds !== undefined && chosen === rounds.chart;
  const hasAtoms = chosen !== undefined && isFlat(chosen) && !isRounds;
  const shown = useMemo(
    () => (hasAtoms && showAtoms && chains ? inAtoms(chosen, chains) : chosen),
    [hasAtoms, showAtoms, chosen, chains],
  );
  const document = useMemo(() => ({ architecture: defaultArchitecture, diagrams: diagrams ?? [] }), [diagrams]);
  const overlay = useMemo(() => (isRounds ? tintOverlay(rounds.atom, 'warning') : noOverlay), [isRounds, rounds]);
  const links = shown?.kind === 'chart' ? elementsOf(shown).flatMap(({ id }) => chains?.get(id)?.text || []) : [];
  const pick = (ids: readonly Id[]): void => {
    const node = shown?.kind === 'graph' ? shown.nodes.find(({ id }) => id === ids[0]) : undefined;
    if (node) setShownName(diagramAt(document, node)?.name ?? shownName);
    else onPickEvents?.(ids.map((id) => sources?.get(id) ?? id));
  };
  const tools = projection && shown && (
    <>
      {projection.diagrams.some((one) => !own.includes(one)) && (
        <button onClick={() => addToDocument(projection.diagrams)}>Add to document</button>
      )}
      <ExportButtons
        picture={(palette) =>
          projectionSheet(
            name,
            {
              ...projection,
              rounds: isRounds ? rounds : undefined,
              diagrams: projection.diagrams.map((one) => (one === chosen ? shown : one)),
            },
            freshPlacement,
            palette,
          )
        }
      />
    </>
  );
  return (
    <Modal kind="wide" title={title} tools={tools}>
      <p className="caption" role="status">
        {projection?.sentence ?? '\u00a0'}
      </p>
      <div className="run">
        {shown ? (
          <DiagramView
            {...{ document, overlay }}
            diagram={shown}
            onPick={pick}
            tipFor={(ids) => ids.map((id) => chains?.get(id)?.text).find(Boolean)}
          />
        ) : (
          <div className="board" />
        )}
        <aside className="run-side" aria-label="Options">
          {children}
          {status}
          {all.length > 1 && chosen && (
            <Chooser
              label="Show"
              value={chosen.name}
              options={all.map((one) => [one.name, one === rounds?.chart ? 'The growing atom' : one.name])}
              onChoose={(picked: string) => setShownName(picked)}
            />
          )}
          {hasAtoms && <Toggle label="Show atoms" isOn={showAtoms} onToggle={setShowAtoms} />}
          {links.length > 0 && (
            <details>
              <summary>Hidden chains</summary>
              <ul className="bullets">
                {distinct(links)
                  .slice(0, mostListedLinks)
                  .map((text) => (
                    <li key={text}>{text}</li>
                  ))}
              </ul>
            </details>
          )}
        </aside>
      </div>
    </Modal>
  );
}

export function OrdinaryDialog({ diagram }: { diagram: Diagram }): ReactElement {
  const document = useEditor((state) => state.source.document);
  const { answer, status } = useSearch(
    'ordinary',
    useMemo(() => ({ document, diagram }), [document, diagram]),
  );
  return (
    <ProjectionModal
      title={`${diagram.name} as an ordinary graph`}
      name={diagram.name}
      projection={answer}
      status={status}
    />
  );
}
