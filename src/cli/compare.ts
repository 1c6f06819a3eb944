import { resolve } from 'node:path';
import { writeZ120 } from '../formats';
import { locator } from '../formats/locate';
import type { Position } from '../formats/source';
import { defaultArchitecture } from '../model/document';
import { unreferencedDiagrams } from '../model/references';
import { compare, type Comparison } from '../projection/compare';
import { happensWithin, type Sighting } from '../projection/happens';
import type { Side } from '../projection/specification';
import { evidenceOf, holdsIn, projectionShare, verdictSentence, type Verdict } from '../projection/wording';
import { comparisonSheet } from '../render/projection-sheet';
import { svgText } from '../render/svg';
import { Budget } from '../semantics/budget';
import { place } from './elk';
import { printedLine, reportLine } from './files';
import { chosenDiagram, deliver, openSource, type OneDiagramFlags } from './one-file';
import { exitCodes, writeOut } from './output';
import { blindSpotLines, keepingOnly, keptNames, leftOutLine, leftOutNames, type Input } from './project';

export interface CompareFlags extends OneDiagramFlags {
  readonly first?: string;
  readonly second?: string;
  readonly keep?: readonly string[];
  readonly keepFirst?: readonly string[];
  readonly keepSecond?: readonly string[];
  readonly never?: boolean;
  readonly json?: boolean;
  readonly budget: number;
}

/** The named diagram. Without a name it is the file's subject or, with `takesAll`, each that nothing refers to. */
function inputAt(path: string, name: string | undefined, takesAll: boolean): Input {
  const source = openSource(path);
  const chosen = chosenDiagram(source, name, path);
  const roots = takesAll && name === undefined ? unreferencedDiagrams(source.document) : [];
  const diagrams = roots.filter((diagram) => diagram.kind === 'graph' || diagram.items.length > 0);
  return { path, source, diagrams: diagrams.length > 0 ? diagrams : [chosen] };
}

/** Logic in three values, where null is “not decided”. */
const any = (answers: readonly (boolean | null)[]): boolean | null =>
  answers.includes(true) || (answers.includes(null) ? null : false);
const all = (answers: readonly (boolean | null)[]): boolean | null =>
  !answers.includes(false) && (answers.includes(null) ? null : true);

interface Mismatch extends Position {
  readonly message: string;
  readonly expected: readonly string[];
}

interface Outcome {
  readonly first: Side;
  readonly second: Side;
  readonly verdict: Verdict;
  readonly sentence: string;
}

/** The sides of each file. A list for both files may name a lifeline that only one has. */
function sidesOf(inputs: readonly Input[], flags: CompareFlags): Side[][] {
  const common = flags.keep && keptNames(flags.keep, inputs);
  return inputs.map((input, index) => {
    const own = [flags.keepFirst, flags.keepSecond][index];
    const kept = own ? keptNames(own, [input]) : common;
    const { document } = input.source;
    return input.diagrams.map((diagram) => ({ document, diagram, hiding: kept && keepingOnly(kept, input, diagram) }));
  });
}

const nameOf = ({ diagram }: Side, { path, diagrams }: Input): string =>
  diagrams.length > 1 ? `${diagram.name} in ${path}` : path;

/**
 * Returns the exit status: whether each diagram of the first file is included in the second or, with `never`, can happen
 * in none of its diagrams.
 */
export async function compareCommand(paths: readonly [string, string], flags: CompareFlags): Promise<number> {
  const names = [flags.first, flags.second].map((name) => name ?? flags.diagram);
  const inputs = paths.map((path, index) => inputAt(path, names[index], index === 0 || flags.never === true));
  const unknown = inputs.flatMap((input) => blindSpotLines(input, 'error'));
  if (unknown.length > 0) {
    process.stderr.write(`${unknown.join('')}Nothing was compared, because a part of the input is unknown.\n`);
    return exitCodes.unreadable;
  }
  const [firsts, seconds] = sidesOf(inputs, flags);
  const budget = (): Budget => new Budget(flags.budget * projectionShare);
  const pairs = firsts.flatMap((first) => seconds.map((second) => ({ first, second })));
  // One file may hold both a scenario and its specification, and every diagram happens within itself.
  const isOneFile = resolve(paths[0]) === resolve(paths[1]);
  const unlike = pairs.filter(({ first, second }) => !isOneFile || first.diagram.name !== second.diagram.name);
  const outcomes = (unlike.length > 0 ? unlike : pairs).map(({ first, second }): Outcome => {
    const verdict = (flags.never ? happensWithin : compare)(first, second, budget());
    const sentence = verdictSentence(verdict, nameOf(first, inputs[0]), nameOf(second, inputs[1]));
    return { first, second, verdict, sentence };
  });
  const holds = all(outcomes.map(({ verdict }) => holdsIn(verdict)));
  const omitted = inputs.map((input, index) => (names[index] === undefined ? leftOutNames(input) : []));
  const locate = locator({ source: inputs[0].source, document: inputs[0].source.document });
  const mismatchIn = ({ missing }: Partial<Comparison & Sighting>, { diagram }: Side): Mismatch | undefined =>
    missing && {
      message: missing.witness.caption,
      expected: missing.expected,
      ...locate(missing.element, diagram.name),
    };

  if (flags.json) {
    const comparisons = outcomes.map(({ first, second, verdict }) =>
      'happens' in verdict ? compare(first, second, budget()) : verdict,
    );
    const report = {
      intersects: any(comparisons.map(({ intersects }) => intersects)),
      included: all(comparisons.map(({ included }) => included)),
      happens: flags.never ? (holds === null ? null : !holds) : undefined,
      mismatch: comparisons.map((one, index) => mismatchIn(one, outcomes[index].first)).find(Boolean),
      undecided: [...outcomes.map(({ verdict }) => verdict), ...comparisons].find((one) => one.undecided)?.undecided
        ?.reason,
      leftOut: omitted.flat().length > 0 ? omitted.flat() : undefined,
    };
    await writeOut([`${JSON.stringify(report)}\n`]);
  } else
    await writeOut([
      ...outcomes.flatMap(({ first, verdict, sentence }) => {
        const mismatch = mismatchIn(verdict, first);
        return [printedLine(sentence), mismatch ? reportLine(paths[0], mismatch, 'error', mismatch.message) : ''];
      }),
      ...paths.map((path, index) => leftOutLine(path, omitted[index], ['--first', '--second'][index])),
    ]);

  const shown = outcomes.find(({ verdict }) => holdsIn(verdict) === holds) as Outcome;
  const run = evidenceOf(shown.verdict);
  if (flags.output !== undefined && run) {
    const text = /\.svg$/i.test(flags.output)
      ? svgText(await comparisonSheet(shown.sentence, run, shown.second, place))
      : writeZ120({ architecture: defaultArchitecture, diagrams: [run.witness.chart] }).text;
    if ((await deliver(text, flags)) !== exitCodes.clean) return exitCodes.unreadable;
  }
  return holds === null ? exitCodes.gaveUp : holds ? exitCodes.clean : exitCodes.findings;
}
