import { basename } from 'node:path';
import { checks } from '../analysis/checks';
import { topologyOf } from '../analysis/topology';
import { whatIfTables } from '../analysis/what-if/tables';
import { newElk } from '../library/elk';
import { analyseWith, type AnalysisOptions } from '../library/options';
import { readOrThrow } from '../library/read';
import { reportHtml } from '../render/report';
import { ifDecided } from '../semantics/budget';
import { reply } from '../semantics/reply';
import { inputAt } from './files';
import { deliver, type OneDiagramFlags } from './one-file';

/** Returns the exit status, which findings do not change. */
export async function reportCommand(path: string, flags: AnalysisOptions & OneDiagramFlags): Promise<number> {
  const { source } = readOrThrow(inputAt(path));
  const { document, results } = analyseWith(source.document, flags);
  const html = await reportHtml({
    name: basename(path),
    source,
    document,
    results,
    only: flags.checks && checks.map(({ id }) => id).filter((id) => flags.checks?.includes(id)),
    whatIf: whatIfTables(document, flags.budget),
    topologyOf: async (part) => ifDecided(() => topologyOf(part)),
    elk: await newElk(),
    witnessOf: async ({ fingerprint }) => reply(() => results.witness(fingerprint)),
  });
  return deliver(html, flags);
}
