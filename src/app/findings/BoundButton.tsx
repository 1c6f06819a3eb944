import type { ReactElement } from 'react';
import { replaceDiagram } from '../../model/document-edits';
import { changeFragment } from '../../model/fragment-edits';
import type { Id } from '../../model/ids';
import { diagramFinder } from '../../model/references';
import { findRow, isBoundary } from '../../model/rows';
import { edit } from '../state/edit';
import { useEditor } from '../state/store';

const usualBound = 10;

/** Bounds a loop fragment, by the count in its label if that has one. A graph's cycle takes no bound. */
export function BoundButton({ loop, diagram }: { loop: Id; diagram: string }): ReactElement | null {
  const chart = useEditor((state) => diagramFinder(state.source.document)(diagram));
  const row = chart?.kind === 'chart' ? findRow(chart, loop) : undefined;
  if (chart?.kind !== 'chart' || !row || !isBoundary(row)) return null;
  const { fragment } = row;
  const min = fragment.bounds?.min ?? '1';
  const count = Number(/(\d{1,3})\s*(?:times|x)\b/i.exec(row.operand.guard)?.[1] ?? usualBound);
  const max = String(Math.max(count, Number(min) || 1));
  const bound = (): boolean =>
    edit((document) => replaceDiagram(document, changeFragment(chart, fragment, 'loop', { min, max })), {
      select: [loop],
    });
  return <button onClick={bound}>At most {max} rounds</button>;
}
