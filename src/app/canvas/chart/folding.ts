import { layoutForEditing } from '../../../layout/chart';
import { rowBoxOf } from '../../../layout/chart-places';
import type { Chart } from '../../../model/document';
import type { Id } from '../../../model/ids';
import { findRow, fragmentsAround, rowsOf } from '../../../model/rows';
import { select } from '../../state/navigation';
import { currentDiagram, editor, noSelection, notify, setEditor, useEditor } from '../../state/store';

// Folds belong to the view. They are not saved, and undo leaves them alone.

const beginnings = (chart: Chart): Id[] => rowsOf(chart).flatMap(({ kind, id }) => (kind === 'begin' ? id : []));

/** Folds or unfolds the selected fragment, or the one around the selection. */
export function toggleFold(): void {
  const [chart, { selection, folded }] = [currentDiagram(), editor()];
  if (chart?.kind !== 'chart') return;
  const [first] = selection;
  const id = findRow(chart, first)?.kind === 'begin' ? first : fragmentsAround(chart, first).at(-1);
  if (id === undefined) return notify('Select a fragment, or something in one, to fold it.');
  select([id]);
  setEditor({
    folded: new Set(folded.has(id) ? [...folded].filter((other) => other !== id) : [...folded, id]),
    reveal: { ids: [id] },
  });
}

export function foldAll(): void {
  const chart = currentDiagram();
  if (chart?.kind === 'chart')
    setEditor({ selection: noSelection, folded: new Set([...editor().folded, ...beginnings(chart)]) });
}

/** Opens the folds that hide what gets selected, such as a finding, a match or a new message. */
export function unfoldSelections(): () => void {
  return useEditor.subscribe(({ selection, folded }, previous) => {
    const chart = currentDiagram();
    if (folded.size === 0 || selection === previous.selection || chart?.kind !== 'chart') return;
    const geometry = layoutForEditing(chart, folded);
    const hidden = [...selection].find((id) => {
      const fold = rowBoxOf(geometry, id)?.fold;
      return fold !== undefined && !selection.has(fold.row.id);
    });
    if (hidden === undefined) return;
    const around = fragmentsAround(chart, hidden);
    setEditor({ folded: new Set([...folded].filter((id) => !around.includes(id))) });
  });
}
