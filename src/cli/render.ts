import { basename } from 'node:path';
import { assumptions } from '../analysis/assumptions';
import { collaborationOf } from '../analysis/collaboration';
import { topologyOf } from '../analysis/topology';
import { layoutMachine } from '../layout/machine';
import { layoutSchematic } from '../layout/schematic';
import type { Diagram, Document } from '../model/document';
import type { ProtocolSystem } from '../model/protocol';
import { partWith } from '../model/scopes';
import { withChannels } from '../model/setting-edits';
import { componentMachine } from '../protocols/inspection';
import { diagramSheet, machineSheet, protocolSheet, schematicSheet } from '../render/sheet';
import { svgText, type Picture } from '../render/svg';
import { architectureView, collaborationView, componentsView, raceRemarks } from '../render/views';
import { GaveUp, ifDecided } from '../semantics/budget';
import { analyseWith, type AnalysisFlags } from './check';
import { newElk, place } from './elk';
import { chosenDiagram, deliver, openSource, type OneDiagramFlags } from './one-file';

export interface RenderFlags extends AnalysisFlags, OneDiagramFlags {
  readonly plain?: boolean;
  readonly withSource?: boolean;
  readonly view?: 'architecture' | 'collaboration';
}

async function viewSheet(document: Document, diagram: Diagram, view: RenderFlags['view']): Promise<Picture> {
  const part = partWith(document, diagram);
  if (view === 'architecture')
    return schematicSheet(
      await layoutSchematic(architectureView(part.architecture, topologyOf(part)), await newElk()),
      [assumptions(part)],
    );
  if (diagram.kind !== 'graph') throw new GaveUp(`${diagram.name} is no graph`);
  const collaboration = collaborationOf(document, diagram);
  return schematicSheet(
    await layoutSchematic(collaborationView(collaboration), await newElk()),
    raceRemarks(collaboration),
  );
}

async function protocolPicture(document: Document, system: ProtocolSystem, flags: RenderFlags): Promise<Picture> {
  if (flags.diagram !== undefined)
    return machineSheet(await layoutMachine(componentMachine(system, flags.diagram), await newElk()));
  const results = flags.plain ? undefined : analyseWith(document, flags).results;
  const geometry = await layoutSchematic(componentsView(system), await newElk());
  return protocolSheet(geometry, results, ({ fingerprint }) => ifDecided(() => results?.witness(fingerprint)));
}

/** Returns the exit status, which findings do not change. */
export async function render(path: string, flags: RenderFlags): Promise<number> {
  const source = openSource(path);
  const document = flags.channels ? withChannels(source.document, flags.channels) : source.document;
  const parcel = flags.withSource ? { name: basename(path), text: source.text, diagram: flags.diagram } : undefined;
  const write = (picture: Picture): Promise<number> => deliver(svgText({ ...picture, source: parcel }), flags);
  if (document.protocols) return write(await protocolPicture(document, document.protocols, flags));
  const diagram = chosenDiagram(source, flags.diagram, path);
  const picture = flags.view
    ? await viewSheet(document, diagram, flags.view)
    : await diagramSheet(document, diagram, place, flags.plain ? undefined : analyseWith(document, flags).results);
  return write(picture);
}
