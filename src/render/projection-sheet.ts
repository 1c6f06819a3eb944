import { layoutChart } from '../layout/chart';
import { layoutGraph, type Placement } from '../layout/graph';
import { defaultArchitecture, type Diagram, type Document, type Graph } from '../model/document';
import type { ComparedRun } from '../projection/compare';
import type { Projection } from '../projection/project';
import type { Side } from '../projection/specification';
import { chartScene } from './chart-scene';
import { graphScene } from './graph-scene';
import { noOverlay, tintOverlay, witnessOverlay, type Overlay } from './marks';
import { palettes } from './palette';
import type { Scene } from './scene';
import { heading, stacked } from './sheet';
import type { Picture } from './svg';

type Placer = (graph: Graph) => Promise<Placement>;

async function diagramScene(document: Document, diagram: Diagram, overlay: Overlay, place: Placer): Promise<Scene> {
  const look = { palette: palettes.light, overlay };
  return diagram.kind === 'chart'
    ? chartScene(layoutChart(diagram), look)
    : graphScene(layoutGraph(diagram, await place(diagram)), document, look);
}

/** The growing atom if there is one, and otherwise the result. */
export async function projectionSheet(
  name: string,
  { sentence, rounds, diagrams }: Projection,
  place: Placer,
): Promise<Picture> {
  const document = { architecture: defaultArchitecture, diagrams };
  const scenes = [heading({ name: `Projection of ${name}`, comment: sentence })];
  if (rounds) scenes.push(await diagramScene(document, rounds.chart, tintOverlay(rounds.atom, 'warning'), place));
  for (const diagram of rounds ? [] : diagrams) {
    if (diagrams.length > 1) scenes.push(heading(diagram));
    scenes.push(await diagramScene(document, diagram, noOverlay, place));
  }
  return stacked(`Projection of ${name}`, scenes);
}

export async function comparisonSheet(
  verdict: string,
  { witness, path }: ComparedRun,
  { document, diagram }: Side,
  place: Placer,
): Promise<Picture> {
  const scenes = [
    heading({ name: verdict, comment: witness.caption }),
    await diagramScene(document, witness.chart, witnessOverlay(witness.marks, 'error', '!'), place),
  ];
  if (path)
    scenes.push(
      heading(diagram),
      await diagramScene(document, diagram, tintOverlay(path.nodes, 'remedy', path.edges), place),
    );
  return stacked('Comparison', scenes);
}
