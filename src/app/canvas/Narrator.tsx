import { useMemo, type ReactElement } from 'react';
import type { Diagram } from '../../model/document';
import { useFindings } from '../state/findings';
import { useEditor } from '../state/store';
import { narration } from './narration';

/** Says what is selected, so that the arrow keys read a diagram aloud. */
export function Narrator({ diagram }: { diagram: Diagram }): ReactElement {
  const selection = useEditor((state) => state.selection);
  const findings = useFindings((state) => state.findings);
  const text = useMemo(() => narration(diagram, selection, findings), [diagram, selection, findings]);
  return (
    <div className="unseen">
      <p id="canvas-help">
        {diagram.kind === 'chart'
          ? 'Up and Down read the events, Left and Right the lifelines. E steps through a message’s two ends.'
          : 'The arrow keys move among the nodes, and Enter opens one.'}
      </p>
      <p className="narration" aria-live="polite" aria-atomic>
        {text}
      </p>
    </div>
  );
}
