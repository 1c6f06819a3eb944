import { analyse, type Analysis, type Options } from '../analysis/analyse';
import { excusesIn } from '../analysis/excuses';
import type { Results } from '../analysis/results';
import type { Finding, Severity } from '../checks/check';
import type { Fix } from '../fixes';
import { withChannels } from '../model/architecture';
import type { ChannelKind, Document } from '../model/document';
import { subjectOf } from '../model/references';
import { reply } from '../semantics/reply';
import { Adviser } from './adviser';
import { json, text } from './check-formats';
import { github, sarif } from './ci-reports';
import { filesAt, load, type Loaded } from './files';
import { exitCodes, writeOut } from './output';

export interface AnalysisFlags extends Pick<Options, 'checks' | 'budget'> {
  readonly channels?: ChannelKind;
}

export function analyseWith(
  original: Document,
  { channels, checks, budget }: AnalysisFlags,
  asksQuestion = false,
): { document: Document; results: Analysis } {
  const document = channels ? withChannels(original, channels) : original;
  return { document, results: analyse(document, { checks, budget, withoutQuestion: !asksQuestion }) };
}

const withUnfinishedExcuses = (results: Results, diagram: string, reason: string): Results => ({
  ...results,
  incomplete: [...results.incomplete, { check: 'excused', diagram, reason, gaveUp: true }],
});

export const formats = { text, json, sarif, github };

/** The severities that each value of `--fail-on` fails on. */
export const thresholds: Record<string, readonly Severity[]> = {
  error: ['error'],
  warning: ['error', 'warning'],
  note: ['error', 'warning', 'note'],
  never: [],
};

export interface CheckFlags extends AnalysisFlags {
  readonly format: keyof typeof formats;
  readonly failOn: string;
  readonly fixes?: number;
  readonly excused?: boolean;
}

/** Returns the exit status. One bad file does not stop the others. */
export async function check(paths: readonly string[], flags: CheckFlags): Promise<number> {
  const format = formats[flags.format];
  const adviser = new Adviser(flags.fixes);
  const seen = new Set<keyof typeof exitCodes>();
  function* reportOn(path: string, { source, error }: Loaded): Generator<string> {
    if (error) {
      seen.add('unreadable');
      yield format.failed(path, error);
      return;
    }
    const { document, results } = analyseWith(source.document, flags, format === text);
    const fixes = format === text || format === json ? adviser.fixesIn(document, results) : new Map<Finding, Fix[]>();
    const { answer: excuses, reason } = flags.excused ? reply(() => excusesIn(document, flags.budget)) : {};
    const checked = {
      path,
      source,
      document,
      results:
        reason === undefined ? results : withUnfinishedExcuses(results, subjectOf(document)?.name ?? path, reason),
      fixes,
      excuses,
    };
    if (checked.results.findings.some(({ severity }) => thresholds[flags.failOn].includes(severity)))
      seen.add('findings');
    if (checked.results.incomplete.some(({ gaveUp }) => gaveUp)) seen.add('gaveUp');
    yield* format.checked(checked);
  }
  function* report(): Generator<string> {
    yield format.head ?? '';
    let [separator, files] = ['', 0];
    for (const given of paths) {
      for (const path of filesAt(given)) {
        const loaded = load(path);
        // Most Markdown has no sequence diagram, and a folder holds other kinds of diagram too.
        if (loaded.error && loaded.hasNoDiagram && (path !== given || /\.(?:mdx?|markdown)$/i.test(path))) continue;
        files++;
        let lead = separator;
        for (const part of reportOn(path, loaded)) {
          yield lead + part;
          [lead, separator] = ['', format.separator ?? ''];
        }
      }
    }
    if (files === 0) process.stderr.write('No sequence diagram was found.\n');
    yield format.tail ?? '';
  }
  await writeOut(report());
  return exitCodes[(['unreadable', 'gaveUp', 'findings'] as const).find((outcome) => seen.has(outcome)) ?? 'clean'];
}
