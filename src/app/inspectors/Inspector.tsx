import type { ReactElement } from 'react';
import type { Diagram } from '../../model/document';
import { elementsOf } from '../../model/references';
import { actions } from '../actions';
import { IconButton } from '../controls/IconButton';
import { useDraftRule } from '../rules/choices';
import { DraftBar } from '../rules/DraftBar';
import { useEditor } from '../state/store';
import { ChartInspector } from './ChartInspector';
import { GraphInspector } from './GraphInspector';

/** The controls for what is selected. */
export function Inspector({ diagram }: { diagram: Diagram }): ReactElement | null {
  const selection = useEditor((state) => state.selection);
  const isBusy = useEditor((state) => state.tool !== 'select' || state.preview !== undefined);
  const draft = useDraftRule();
  if (draft) return <DraftBar draft={draft} diagram={diagram} />;
  const others =
    diagram.kind === 'chart' ? diagram.lifelines : [...diagram.notes, ...diagram.nodes.flatMap(({ next }) => next)];
  if (
    isBusy ||
    selection.size === 0 ||
    ![elementsOf(diagram), others].some((elements) => elements.some(({ id }) => selection.has(id)))
  )
    return null;
  const { duplicate, delete: remove } = actions;
  return (
    <div className="floating inspector" role="toolbar" aria-label="Selection">
      {diagram.kind === 'chart' ? (
        <ChartInspector chart={diagram} selection={selection} />
      ) : (
        <GraphInspector graph={diagram} selection={selection} />
      )}
      <span className="together">
        {elementsOf(diagram).some(({ id }) => selection.has(id)) && (
          <IconButton icon={duplicate.icon} label={duplicate.label} keys={duplicate.keys[0]} onClick={duplicate.run} />
        )}
        <IconButton icon={remove.icon} label={remove.label} keys={remove.keys[0]} onClick={remove.run} />
      </span>
    </div>
  );
}
