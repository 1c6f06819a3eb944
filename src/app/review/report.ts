import type { Schematic } from '../../layout/schematic';
import type { Document } from '../../model/document';
import { reportHtml } from '../../render/report';
import { architectureView, componentsView } from '../../render/views';
import { useFile } from '../files/autosave';
import { renamed } from '../files/documents';
import { download } from '../files/export';
import { settledResults } from '../state/findings';
import { loadElk, placementFor } from '../state/placements';
import { requireReadable } from '../state/readable';
import { editor, notify } from '../state/store';
import { runTask } from '../state/tasks';
import { askWitness } from '../state/use-answer';

async function architectureOf(document: Document): Promise<Schematic | undefined> {
  if (document.protocols) return componentsView(document.protocols);
  const { answer } = await runTask('topology', [document], new AbortController().signal);
  return answer && architectureView(document.architecture, answer);
}

export async function exportReport(): Promise<void> {
  if (!requireReadable('write a report')) return;
  notify('Writing the report…');
  const results = await settledResults();
  if (!requireReadable('write a report')) return;
  const { source } = editor();
  if (!results) return notify('The checks have not run to the end. Check again, then write the report.');
  const html = await reportHtml({
    name: useFile.getState().name,
    source,
    document: source.document,
    results,
    architecture: await architectureOf(source.document),
    elk: await loadElk(),
    place: placementFor,
    witnessOf: askWitness,
  });
  // The witnesses come from the workers, which follow the document.
  if (editor().text !== source.text)
    return notify('The document changed while the report was written. Ask for it again.');
  download(new Blob([html], { type: 'text/html' }), renamed('.html'));
  notify(`Exported ${renamed('.html')}.`);
}
