import { analyse, type Options } from '../analysis/analyse';
import type { Results } from '../analysis/results';
import type { ChannelKind, Document } from '../model/document';
import { withChannels } from '../model/document-edits';
import { load, reportLine } from './files';
import { exitCodes, writeOut } from './output';
import { jsonReport, textReport } from './report';

export interface AnalysisFlags extends Pick<Options, 'checks' | 'budget'> {
  readonly channels?: ChannelKind;
}

export function analyseWith(
  original: Document,
  { channels, checks, budget }: AnalysisFlags,
): { document: Document; results: Results } {
  const document = channels ? withChannels(original, channels) : original;
  return { document, results: analyse(document, { checks, budget }) };
}

/** Returns the exit status. One bad file does not stop the others. */
export async function check(
  paths: readonly string[],
  flags: AnalysisFlags & { readonly json?: boolean },
): Promise<number> {
  const seen = new Set<keyof typeof exitCodes>();
  function* report(): Generator<string> {
    if (flags.json) yield '{"files":[\n';
    for (const [index, path] of paths.entries()) {
      if (flags.json && index > 0) yield ',\n';
      const { source, error } = load(path);
      if (error) {
        seen.add('unreadable');
        yield flags.json
          ? JSON.stringify({ path, error, diagrams: [], findings: [], incomplete: [] })
          : reportLine(path, error, 'error', `${error.message} [unreadable]`);
        continue;
      }
      const checked = { path, source, ...analyseWith(source.document, flags) };
      if (checked.results.findings.some(({ severity }) => severity !== 'note')) seen.add('findings');
      if (checked.results.incomplete.some(({ gaveUp }) => gaveUp)) seen.add('gaveUp');
      yield* (flags.json ? jsonReport : textReport)(checked);
    }
    if (flags.json) yield '\n]}\n';
  }
  await writeOut(report());
  return exitCodes[(['unreadable', 'gaveUp', 'findings'] as const).find((outcome) => seen.has(outcome)) ?? 'clean'];
}
