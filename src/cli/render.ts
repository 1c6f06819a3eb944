import { writeFileSync } from 'node:fs';
import { extendPlacement, placeGraph, type Placement } from '../layout/graph';
import type { Graph } from '../model/document';
import { diagramFinder, subjectOf } from '../model/references';
import { diagramSheet } from '../render/sheet';
import { svgText } from '../render/svg';
import { type AnalysisFlags, analyseWith } from './check';
import { load, reportLine, systemMessage } from './files';
import { exitCodes, writeOut } from './output';

export interface RenderFlags extends AnalysisFlags {
  readonly diagram?: string;
  readonly output?: string;
  readonly plain?: boolean;
}

async function place(graph: Graph): Promise<Placement> {
  const { default: Elk } = await import('elkjs/lib/elk.bundled.js');
  return extendPlacement(graph, await placeGraph(graph, new Elk()));
}

/** Returns the exit status, which findings do not change. */
export async function render(path: string, flags: RenderFlags): Promise<number> {
  const refuse = (message: string, file = path, position = { line: 1, column: 1 }): number => {
    process.stderr.write(reportLine(file, position, 'error', message));
    return exitCodes.unreadable;
  };
  const { source, error } = load(path);
  if (error) return refuse(error.message, path, error);
  const diagram =
    flags.diagram === undefined ? subjectOf(source.document) : diagramFinder(source.document)(flags.diagram);
  if (!diagram) {
    const names = source.document.diagrams.map(({ name }) => name).join(', ');
    return refuse(
      names ? `There is no diagram named ${flags.diagram}. The file has: ${names}.` : 'The file has no diagram.',
    );
  }
  const { document, results } = flags.plain
    ? { document: source.document, results: undefined }
    : analyseWith(source.document, flags);
  const svg = svgText(await diagramSheet(document, diagram, place, results));
  try {
    if (flags.output === undefined) await writeOut([svg]);
    else writeFileSync(flags.output, svg);
  } catch (failure) {
    return refuse(systemMessage(failure), flags.output);
  }
  return exitCodes.clean;
}
