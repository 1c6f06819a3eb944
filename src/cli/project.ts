import { analyse } from '../analysis/analyse';
import { distinct, nameFinder } from '../basics/collections';
import { listed } from '../basics/wording';
import { writeZ120, type DocumentSource } from '../formats';
import { locator } from '../formats/locate';
import { defaultArchitecture, type Diagram } from '../model/document';
import { diagramsUnder, lifelineNamesUnder } from '../model/references';
import { blindSpots, leftOut } from '../projection/blind-spots';
import type { Hiding } from '../projection/hide';
import { generationOf, project } from '../projection/project';
import { leavesEvents } from '../projection/specification';
import { projectionShare } from '../projection/wording';
import { projectionSheet } from '../render/projection-sheet';
import { svgText } from '../render/svg';
import { Budget, GaveUp } from '../semantics/budget';
import { place } from './elk';
import { printedLine, reportLine } from './files';
import { chosenDiagram, deliver, Failure, openSource, type OneDiagramFlags } from './one-file';
import { exitCodes, writeOut } from './output';

export interface ProjectFlags extends OneDiagramFlags {
  readonly keep: readonly string[];
  readonly json?: boolean;
  readonly budget: number;
}

/** A file, and those of its diagrams that are to be projected or compared. */
export interface Input {
  readonly path: string;
  readonly source: DocumentSource;
  readonly diagrams: readonly Diagram[];
}

/** The names of the lifelines that a list gives by name or id. Each must be in one of the inputs. */
export function keptNames(keep: readonly string[], inputs: readonly Input[]): string[] {
  const names = distinct(
    inputs.flatMap(({ source, diagrams }) =>
      diagrams.flatMap((diagram) => lifelineNamesUnder(source.document, diagram)),
    ),
  );
  const ids = inputs
    .flatMap(({ source, diagrams }) => [
      ...diagramsUnder(
        source.document,
        diagrams.map(({ name }) => name),
      ),
    ])
    .flatMap((diagram) => (diagram.kind === 'chart' ? diagram.lifelines : []))
    .flatMap(({ name, alias }) => (alias === undefined ? [] : { name: alias, meant: name }));
  const find = nameFinder([...names.map((name) => ({ name, meant: name })), ...ids]);
  const refusal = (fault: string): Failure =>
    new Failure(`${fault} The lifelines are: ${names.join(', ')}.`, inputs[0].path);
  if (keep.length === 0) throw refusal('Name at least one lifeline to keep.');
  return keep.map((name) => {
    const lifeline = find(name);
    if (!lifeline) throw refusal(`There is no lifeline named ${name}.`);
    return lifeline.meant;
  });
}

/** Hides all other lifelines of a diagram, and refuses to hide every event. */
export function keepingOnly(kept: readonly string[], { path, source }: Input, diagram: Diagram): Hiding {
  const { document } = source;
  const hiding = {
    lifelines: lifelineNamesUnder(document, diagram).filter((name) => !kept.includes(name)),
    events: [],
  };
  if (!leavesEvents({ document, diagram, hiding }))
    throw new Failure(
      `Nothing is left of ${diagram.name}: it has no event on ${listed(kept, 'or')}.`,
      path,
      locator({ source, document })(diagram.id),
    );
  return hiding;
}

/** A line for each statement or reference that leaves a part of the diagrams unknown. */
export function blindSpotLines({ path, source, diagrams }: Input, severity: string): string[] {
  const { document } = source;
  const locate = locator({ source, document });
  return blindSpots(document, diagrams, analyse).map(({ element, diagram, message, check }) =>
    reportLine(path, locate(element, diagram), severity, `${message} [${check}]`),
  );
}

export const leftOutNames = ({ source, diagrams }: Input): string[] =>
  leftOut(source.document, diagrams).map(({ name }) => name);

export const leftOutLine = (path: string, names: readonly string[], option: string): string =>
  names.length > 0 ? printedLine(`${path}: left out ${listed(names)}. Choose a diagram with ${option}.`) : '';

/** Returns the exit status, which does not depend on whether the projection is finitely generated. */
export async function projectCommand(path: string, flags: ProjectFlags): Promise<number> {
  const source = openSource(path);
  const { document } = source;
  const diagram = chosenDiagram(source, flags.diagram, path);
  const input = { path, source, diagrams: [diagram] };
  const hiding = keepingOnly(keptNames(flags.keep, [input]), input, diagram);
  process.stderr.write(blindSpotLines(input, 'warning').join(''));
  if (flags.diagram === undefined) process.stderr.write(leftOutLine(path, leftOutNames(input), '--diagram'));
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
      return await deliver(svgText(await projectionSheet(diagram.name, projection, place)), flags);
    return await deliver(writeZ120({ architecture: defaultArchitecture, diagrams }).text, flags);
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    if (flags.json) await report({ finitelyGenerated: null, undecided: error.message });
    else process.stderr.write(printedLine(`Not decided, because ${error.message}.`));
    return exitCodes.gaveUp;
  }
}
