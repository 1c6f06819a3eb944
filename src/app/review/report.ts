import type { Topology } from '../../analysis/topology';
import type { WhatIfTable } from '../../analysis/what-if/table';
import type { Document } from '../../model/document';
import { reportHtml } from '../../render/report';
import { GaveUp } from '../../semantics/budget';
import { useFile } from '../files/autosave';
import { renamed } from '../files/documents';
import { download } from '../files/export';
import { settledResults, useFindings } from '../state/findings';
import { loadElk } from '../state/placements';
import { requireReadable } from '../state/readable';
import { editor, notify } from '../state/store';
import { runTask } from '../state/tasks';
import { askWitness } from '../state/use-answer';

const topologyOf = async (part: Document): Promise<Topology | undefined> =>
  (await runTask('topology', [part], new AbortController().signal)).answer;

async function whatIfTablesOf(document: Document): Promise<WhatIfTable[]> {
  const { budget } = useFindings.getState();
  const { answer, reason } = await runTask('whatIfTables', [document, budget], new AbortController().signal);
  if (!answer) throw new GaveUp(reason);
  return answer;
}

export async function exportReport(): Promise<void> {
  if (!requireReadable('write a report', { whole: true })) return;
  notify('Writing the report…');
  const results = await settledResults();
  if (!requireReadable('write a report', { whole: true })) return;
  const { source } = editor();
  if (!results) return notify('The checks have not run to the end. Check again, then write the report.');
  let html: string;
  try {
    html = await reportHtml({
      name: useFile.getState().name,
      source,
      document: source.document,
      results,
      whatIf: () => whatIfTablesOf(source.document),
      topologyOf,
      elk: await loadElk(),
      witnessOf: askWitness,
    });
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    return notify(`The report is not written, because ${error.message}.`);
  }
  // The witnesses come from the workers, which follow the document.
  if (editor().text !== source.text)
    return notify('The document changed while the report was written. Ask for it again.');
  download(new Blob([html], { type: 'text/html' }), renamed('.html'));
  notify(`Exported ${renamed('.html')}.`);
}
