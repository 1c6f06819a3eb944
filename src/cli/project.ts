import { writeZ120 } from '../formats';
import { distinct, nameFinder } from '../model/collections';
import { defaultArchitecture } from '../model/document';
import { lifelineNamesUnder } from '../model/references';
import type { Hiding } from '../projection/hide';
import { generationOf, project } from '../projection/project';
import { projectionShare } from '../projection/wording';
import { projectionSheet } from '../render/projection-sheet';
import { svgText } from '../render/svg';
import { Budget, GaveUp } from '../semantics/budget';
import { place } from './elk';
import { printedLine } from './files';
import { chosenDiagram, deliver, Failure, openSource, type OneDiagramFlags } from './one-file';
import { exitCodes, writeOut } from './output';

export interface ProjectFlags extends OneDiagramFlags {
  readonly keep: readonly string[];
  readonly json?: boolean;
  readonly budget: number;
}

/** Hides all lifelines but some. Each of those must be in one of the `casts`. */
export function keepingOnly(
  keep: readonly string[],
  own: readonly string[],
  path: string,
  known: readonly string[] = own,
): Hiding {
  const find = nameFinder(distinct(known).map((name) => ({ name })));
  const kept = keep.map((name) => {
    const lifeline = find(name);
    if (!lifeline)
      throw new Failure(`There is no lifeline named ${name}. The lifelines are: ${distinct(known).join(', ')}.`, path);
    return lifeline.name;
  });
  return { lifelines: own.filter((name) => !kept.includes(name)), events: [] };
}

/** Returns the exit status, which does not depend on whether the projection is finitely generated. */
export async function projectCommand(path: string, flags: ProjectFlags): Promise<number> {
  const source = openSource(path);
  const { document } = source;
  const diagram = chosenDiagram(source, flags.diagram, path);
  const hiding = keepingOnly(flags.keep, lifelineNamesUnder(document, diagram), path);
  const budget = new Budget(flags.budget * projectionShare);
  const report = (verdict: object): Promise<void> => writeOut([`${JSON.stringify(verdict)}\n`]);
  try {
    if (flags.json && flags.output === undefined)
      return (await report(generationOf(document, diagram, hiding, budget)), exitCodes.clean);
    const projection = project(document, diagram, hiding, budget);
    const { finitelyGenerated, reason, sentence, diagrams } = projection;
    if (flags.json) await report({ finitelyGenerated, reason });
    else process.stderr.write(printedLine(sentence));
    if (flags.output?.endsWith('.svg'))
      return await deliver(svgText(await projectionSheet(diagram.name, projection, place)), flags);
    return await deliver(writeZ120({ architecture: defaultArchitecture, diagrams }).text, flags);
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    if (flags.json) await report({ finitelyGenerated: null, undecided: error.message });
    else process.stderr.write(printedLine(`Not decided, because ${error.message}.`));
    return exitCodes.gaveUp;
  }
}
