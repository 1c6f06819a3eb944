import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { outlineOf } from '../analysis/entries';
import { useFile } from './files/autosave';
import { Findings } from './findings/Findings';
import { Sidebar } from './shell/Sidebar';
import { useFindings } from './state/findings';

const panes = ['Diagrams', 'Canvas', 'Findings'] as const;

/** On a narrow screen the canvas stays, and one of the side panels opens below it. */
export function NarrowWorkspace({ children }: { children: ReactNode }): ReactElement {
  const [pane, setPane] = useState<(typeof panes)[number]>('Canvas');
  const count = useFindings((state) => outlineOf(state.findings).leading.length);
  const file = useFile((state) => state.id);
  useEffect(() => setPane('Canvas'), [file]);
  return (
    <div className="workspace narrow">
      {children}
      {pane === 'Diagrams' && <Sidebar />}
      <div hidden={pane !== 'Findings'}>
        <Findings />
      </div>
      <nav className="pane-tabs" aria-label="Panels">
        {panes.map((one) => (
          <button key={one} aria-pressed={one === pane} onClick={() => setPane(one)}>
            {one}
            {one === 'Findings' && count > 0 && ` (${count})`}
          </button>
        ))}
      </nav>
    </div>
  );
}
