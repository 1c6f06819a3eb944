import { basename } from 'node:path';
import { topologyOf } from '../analysis/topology';
import { reportHtml } from '../render/report';
import { ifDecided } from '../semantics/budget';
import { reply } from '../semantics/reply';
import { analyseWith, type AnalysisFlags } from './check';
import { newElk, place } from './elk';
import { deliver, openSource, type OneDiagramFlags } from './one-file';

/** Returns the exit status, which findings do not change. */
export async function reportCommand(path: string, flags: AnalysisFlags & OneDiagramFlags): Promise<number> {
  const source = openSource(path);
  const { document, results } = analyseWith(source.document, flags);
  const html = await reportHtml({
    name: basename(path),
    source,
    document,
    results,
    only: flags.checks?.map(({ id }) => id),
    topologyOf: async (part) => ifDecided(() => topologyOf(part)),
    elk: await newElk(),
    place,
    witnessOf: async ({ fingerprint }) => reply(() => results.witness(fingerprint)),
  });
  return deliver(html, flags);
}
