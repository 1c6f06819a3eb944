import { listed } from '../basics/wording';
import { writeZ120 } from '../formats';
import { layOutGraph } from '../library/elk';
import { chosenDiagram, readOrThrow } from '../library/read';
import { keepingOnly, keptNames, leftOutNames, unknownParts } from '../library/selection';
import { defaultArchitecture } from '../model/document';
import { generationOf, project } from '../projection/project';
import { projectionShare } from '../projection/wording';
import { palettes } from '../render/palette';
import { projectionSheet } from '../render/projection-sheet';
import { svgText } from '../render/svg';
import { Budget, GaveUp } from '../semantics/budget';
import { inputAt, printedLine, reportLine } from './files';
import { deliver, type OneDiagramFlags } from './one-file';
import { exitCodes, writeOut } from './output';

export interface ProjectFlags extends OneDiagramFlags {
  readonly keep: readonly string[];
  readonly json?: boolean;
  readonly budget: number;
}

export const leftOutLine = (path: string, names: readonly string[], option: string): string =>
  names.length > 0 ? printedLine(`${path}: left out ${listed(names)}. Choose a diagram with ${option}.`) : '';

/** Returns the exit status, which does not depend on whether the projection is finitely generated. */
export async function projectCommand(path: string, flags: ProjectFlags): Promise<number> {
  const file = readOrThrow(inputAt(path));
  const { document } = file.source;
  const diagram = chosenDiagram(file, flags.diagram);
  const selection = { ...file, diagrams: [diagram] };
  const hiding = keepingOnly(keptNames(flags.keep, [selection]), selection, diagram);
  for (const part of unknownParts(selection)) process.stderr.write(reportLine(path, part, 'warning', part.message));
  if (flags.diagram === undefined) process.stderr.write(leftOutLine(path, leftOutNames(selection), '--diagram'));
  const budget = new Budget(flags.budget * projectionShare);
  const report = (verdict: object): Promise<void> => writeOut([`${JSON.stringify(verdict)}\n`]);
  try {
    if (flags.json && flags.output === undefined)
      return (await report(generationOf(document, diagram, hiding, budget)), exitCodes.clean);
    const projection = project(document, diagram, hiding, budget);
    const { finitelyGenerated, reason, sentence, diagrams } = projection;
    if (flags.json) await report({ finitelyGenerated, reason });
    else process.stderr.write(printedLine(sentence));
    if (/\.svg$/i.test(flags.output ?? ''))
      return await deliver(
        svgText(await projectionSheet(diagram.name, projection, layOutGraph, palettes.light)),
        flags,
      );
    return await deliver(writeZ120({ architecture: defaultArchitecture, diagrams }).text, flags);
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    if (flags.json) await report({ finitelyGenerated: null, undecided: error.message });
    else process.stderr.write(printedLine(`Not decided, because ${error.message}.`));
    return exitCodes.gaveUp;
  }
}
