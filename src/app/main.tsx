import { createRoot } from 'react-dom/client';
import { App } from './App';
import { autosaveEveryChange } from './files/autosave';
import { resume } from './files/documents';
import { listenToInput } from './input';
import { checkAfterEveryEdit } from './state/findings';
import './styles/base.css';
import './styles/canvas.css';
import './styles/panels.css';
import './styles/runs.css';

void resume().then(() => {
  autosaveEveryChange();
  listenToInput();
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
  // The first paint does not wait for the worker.
  setTimeout(checkAfterEveryEdit);
  // Nor does a click wait for what it shows.
  setTimeout(
    () =>
      void Promise.all([
        import('./panels/FindingDetails'),
        import('./panels/ExportItems'),
        import('./canvas/graph/GraphCanvas'),
      ]),
    300,
  );
});
