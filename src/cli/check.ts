import { extname } from 'node:path';
import { analyse, type Analysis, type Options } from '../analysis/analyse';
import { checks as allChecks } from '../analysis/checks';
import { excusesIn } from '../analysis/excuses';
import type { Results } from '../analysis/results';
import type { Check, Finding, Severity } from '../checks/check';
import { unknownName } from '../checks/unknown-name';
import { unreadStatement } from '../checks/unread-statement';
import { unusedAcceptance } from '../checks/unused-acceptance';
import type { Fix } from '../fixes';
import { markdownExtensions } from '../formats';
import { plantUml } from '../formats/plantuml';
import type { ChannelKind, Document } from '../model/document';
import { subjectOf } from '../model/references';
import { withChannels } from '../model/setting-edits';
import { reply } from '../semantics/reply';
import { Adviser } from './adviser';
import { json, text } from './check-formats';
import { github, sarif } from './ci-reports';
import { load, type Loaded } from './files';
import { entriesAt } from './folders';
import { exitCodes, writeOut } from './output';
import { tallyText, type Tally } from './tally';

export interface AnalysisFlags extends Pick<Options, 'checks' | 'budget'> {
  readonly channels?: ChannelKind;
}

/** Leaving checks out must not hide input that was left out, and an acceptance is judged by running its check. */
function withCompanions(named: readonly Check[], { acceptances = [] }: Document): Check[] {
  const accepted = named.includes(unusedAcceptance) ? acceptances.map(({ check }) => check) : [];
  const wanted = new Set([unreadStatement, unknownName, ...named].map(({ id }) => id).concat(accepted));
  return allChecks.filter(({ id }) => wanted.has(id));
}

export function analyseWith(
  original: Document,
  { channels, checks, budget }: AnalysisFlags,
  asksQuestion = false,
): { document: Document; results: Analysis } {
  const document = channels ? withChannels(original, channels) : original;
  const chosen = checks && withCompanions(checks, document);
  return { document, results: analyse(document, { checks: chosen, budget, withoutQuestion: !asksQuestion }) };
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
  readonly passedOver?: boolean;
}

/**
 * Whether a file is passed over rather than refused. Most Markdown has no sequence diagram, and a folder holds other
 * kinds too. Statements with no head are an example in Markdown and a file to include in PlantUML, but elsewhere a fault.
 */
function isPassedOver(path: string, loaded: Loaded, isNamed: boolean): boolean {
  if (!loaded.error || !loaded.hasNoDiagram) return false;
  const extension = extname(path).toLowerCase();
  if (markdownExtensions.includes(extension)) return true;
  return !isNamed && (plantUml.extensions.includes(extension) || !loaded.blocks.some(({ isStray }) => isStray));
}

/** Returns the exit status. One bad file does not stop the others. */
export async function check(paths: readonly string[], flags: CheckFlags): Promise<number> {
  const format = formats[flags.format];
  const adviser = new Adviser(flags.fixes);
  const seen = new Set<keyof typeof exitCodes>();
  const tally: Tally = { checked: 0, diagrams: 0, refused: 0, passedOver: [] };
  function* reportOn(path: string, { source, error }: Loaded): Generator<string> {
    if (error) {
      seen.add('unreadable');
      tally.refused++;
      yield format.failed(path, error);
      return;
    }
    tally.checked++;
    tally.diagrams += source.document.protocols ? 1 : source.document.diagrams.length;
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
    let separator = '';
    for (const given of paths) {
      for (const { path, reason, isFolder } of entriesAt(given)) {
        if (reason !== undefined) {
          tally.passedOver.push({ kind: isFolder ? 'folder' : 'file', path, message: reason });
          continue;
        }
        const loaded = load(path);
        const isPassed = isPassedOver(path, loaded, path === given);
        if (isPassed) tally.passedOver.push({ kind: 'file', path, message: 'There is no sequence diagram here.' });
        for (const { message, line, column } of isPassed || loaded.source ? loaded.blocks : [])
          tally.passedOver.push({ kind: 'block', path, message, line, column });
        if (isPassed) continue;
        let lead = separator;
        for (const part of reportOn(path, loaded)) {
          yield lead + part;
          [lead, separator] = ['', format.separator ?? ''];
        }
      }
    }
    const isListed = flags.passedOver ?? false;
    yield format.tail?.(tally, isListed) ?? '';
    // These formats have no place for a summary.
    if (format === sarif || format === github) process.stderr.write(tallyText(tally, isListed));
  }
  await writeOut(report());
  return exitCodes[(['unreadable', 'gaveUp', 'findings'] as const).find((outcome) => seen.has(outcome)) ?? 'clean'];
}
