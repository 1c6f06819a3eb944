import { writeZ120 } from '../formats';
import { locator } from '../formats/locate';
import { defaultArchitecture } from '../model/document';
import { lifelineNamesUnder } from '../model/references';
import { compare } from '../projection/compare';
import type { Side } from '../projection/specification';
import { evidenceOf, holdsIn, projectionShare, verdictSentence } from '../projection/wording';
import { comparisonSheet } from '../render/projection-sheet';
import { svgText } from '../render/svg';
import { Budget } from '../semantics/budget';
import { place } from './elk';
import { printedLine, reportLine } from './files';
import { chosenDiagram, deliver, openSource, type OneDiagramFlags } from './one-file';
import { exitCodes, writeOut } from './output';
import { keepingOnly } from './project';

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

/** Returns the exit status: whether the first is included in the second or, with `never`, shares no run with it. */
export async function compareCommand(paths: readonly [string, string], flags: CompareFlags): Promise<number> {
  const sources = paths.map(openSource);
  const diagrams = sources.map((source, side) =>
    chosenDiagram(source, [flags.first, flags.second][side] ?? flags.diagram, paths[side]),
  );
  const casts = sources.map(({ document }, side) => lifelineNamesUnder(document, diagrams[side]));
  const [first, second] = sources.map(({ document }, side): Side => {
    const keep = [flags.keepFirst, flags.keepSecond][side] ?? flags.keep;
    return {
      document,
      diagram: diagrams[side],
      hiding: keep && keepingOnly(keep, casts[side], paths[side], casts.flat()),
    };
  });
  const comparison = compare(first, second, new Budget(flags.budget * projectionShare));
  const { intersects, included, missing, undecided } = comparison;
  const position =
    missing && locator({ source: sources[0], document: first.document })(missing.element, first.diagram.name);
  const mismatch = missing && { message: missing.witness.caption, expected: missing.expected, ...position };
  const holds = holdsIn(comparison, flags.never ?? false);
  const lines = [
    printedLine(verdictSentence(comparison, ...paths, flags.never ?? false)),
    position && !flags.never ? reportLine(paths[0], position, 'error', missing.witness.caption) : '',
  ];
  await writeOut(
    flags.json ? [`${JSON.stringify({ intersects, included, mismatch, undecided: undecided?.reason })}\n`] : lines,
  );
  const run = evidenceOf(comparison, flags.never ?? false);
  if (flags.output !== undefined && run) {
    const text = flags.output.endsWith('.svg')
      ? svgText(await comparisonSheet(lines[0].trim(), run, second, place))
      : writeZ120({ architecture: defaultArchitecture, diagrams: [run.witness.chart] }).text;
    if ((await deliver(text, flags)) !== exitCodes.clean) return exitCodes.unreadable;
  }
  return holds === null ? exitCodes.gaveUp : holds ? exitCodes.clean : exitCodes.findings;
}
