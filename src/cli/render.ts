import { extendPlacement, placeGraph, type Placement } from '../layout/graph';
import type { Graph } from '../model/document';
import { diagramSheet } from '../render/sheet';
import { svgText } from '../render/svg';
import { type AnalysisFlags, analyseWith } from './check';
import { deliver, type OneDiagramFlags, openDiagram } from './one-file';

export interface RenderFlags extends AnalysisFlags, OneDiagramFlags {
  readonly plain?: boolean;
}

async function place(graph: Graph): Promise<Placement> {
  const { default: Elk } = await import('elkjs/lib/elk.bundled.js');
  return extendPlacement(graph, await placeGraph(graph, new Elk()));
}

/** Returns the exit status, which findings do not change. */
export async function render(path: string, flags: RenderFlags): Promise<number> {
  const opened = openDiagram(path, flags);
  if (typeof opened === 'number') return opened;
  const { source, diagram } = opened;
  const { document, results } = flags.plain
    ? { document: source.document, results: undefined }
    : analyseWith(source.document, flags);
  return deliver(svgText(await diagramSheet(document, diagram, place, results)), flags);
}
