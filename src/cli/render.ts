import { assumptions } from '../analysis/assumptions';
import { collaborationOf } from '../analysis/collaboration';
import { topologyOf } from '../analysis/topology';
import { layoutSchematic } from '../layout/schematic';
import { withChannels } from '../model/architecture';
import type { Diagram, Document } from '../model/document';
import { diagramSheet, schematicSheet } from '../render/sheet';
import { svgText, type Picture } from '../render/svg';
import { architectureView, collaborationView, raceRemarks } from '../render/views';
import { GaveUp } from '../semantics/budget';
import { analyseWith, type AnalysisFlags } from './check';
import { newElk, place } from './elk';
import { deliver, openDiagram, refuse, type OneDiagramFlags } from './one-file';

export interface RenderFlags extends AnalysisFlags, OneDiagramFlags {
  readonly plain?: boolean;
  readonly view?: 'architecture' | 'collaboration';
}

async function viewSheet(document: Document, diagram: Diagram, view: RenderFlags['view']): Promise<Picture> {
  if (view === 'architecture')
    return schematicSheet(
      await layoutSchematic(architectureView(document.architecture, topologyOf(document)), await newElk()),
      [assumptions(document.architecture)],
    );
  if (diagram.kind !== 'graph') throw new GaveUp(`${diagram.name} is no graph`);
  const collaboration = collaborationOf(document, diagram);
  return schematicSheet(
    await layoutSchematic(collaborationView(collaboration), await newElk()),
    raceRemarks(collaboration),
  );
}

/** Returns the exit status, which findings do not change. */
export async function render(path: string, flags: RenderFlags): Promise<number> {
  const opened = openDiagram(path, flags);
  if (typeof opened === 'number') return opened;
  const { source, diagram } = opened;
  const document = flags.channels ? withChannels(source.document, flags.channels) : source.document;
  try {
    const picture = flags.view
      ? await viewSheet(document, diagram, flags.view)
      : await diagramSheet(document, diagram, place, flags.plain ? undefined : analyseWith(document, flags).results);
    return await deliver(svgText(picture), flags);
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    return refuse(`This is not drawn, because ${error.message}.`, path);
  }
}
