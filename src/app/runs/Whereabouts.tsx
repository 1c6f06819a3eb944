import { memo, useMemo, type ReactElement } from 'react';
import { addTo } from '../../basics/collections';
import { enclosing, grown } from '../../layout/box';
import { layoutGraph } from '../../layout/graph';
import { referenceText } from '../../layout/row-text';
import type { Document, Event, Graph, GraphNode } from '../../model/document';
import type { Id } from '../../model/ids';
import { boundName, diagramHolding, diagramsUnder, lifelineNamesUnder, namesIn } from '../../model/references';
import { graphScene } from '../../render/graph-scene';
import { placesOverlay } from '../../render/marks';
import type { Witness } from '../../semantics/witness';
import { Figure } from '../canvas/Shapes';
import { usePlacement } from '../state/placements';
import { usePalette } from '../state/preferences';
import { useEditor } from '../state/store';

interface Props {
  readonly run: Witness;
  readonly timeline: readonly Event[];
  readonly done: number;
}

/** The lifelines at each node: where their latest events lie, or the start. One that may be at several gets a question mark. */
function placesOf(document: Document, graph: Graph, { run, timeline, done }: Props): Map<Id, string[]> {
  const latest = new Map(timeline.slice(0, done).map(({ id, lifeline }) => [lifeline, id]));
  const nodesOf = (event: Id, lifeline: string): Id[] => {
    const known = run.nodes?.get(event);
    const chart = known ? undefined : diagramHolding(document, run.sources.get(event) ?? 0);
    const holds = (node: GraphNode): boolean => {
      if (!chart) return known?.includes(node.id) ?? false;
      const under = diagramsUnder(document, namesIn(node.expression));
      const roles = [...under].flatMap((diagram) => lifelineNamesUnder(document, diagram));
      return under.has(chart) && roles.some((role) => boundName(node, role) === lifeline);
    };
    return graph.nodes.filter(holds).map(({ id }) => id);
  };
  const places = new Map<Id, string[]>();
  for (const { id, name } of run.chart.lifelines) {
    const event = latest.get(id);
    const nodes =
      event === undefined
        ? graph.nodes.filter(({ kind }) => kind === 'start').map((start) => start.id)
        : nodesOf(event, name);
    for (const node of nodes) addTo(places, node, nodes.length > 1 ? `${name}?` : name);
  }
  return places;
}

/** A larger graph is shown only around the lifelines. */
const mostShownWhole = 12;

function MarkedGraph({ graph, document, ...props }: Props & { graph: Graph; document: Document }): ReactElement | null {
  const placement = usePlacement(graph);
  const palette = usePalette();
  const geometry = useMemo(() => placement && layoutGraph(graph, placement), [graph, placement]);
  if (!geometry) return null;
  const places = placesOf(document, graph, props);
  const around = enclosing(geometry.nodes.filter(({ node }) => places.has(node.id)));
  const view = around && graph.nodes.length > mostShownWhole ? grown(around, 120) : undefined;
  const { shapes } = graphScene(geometry, document, { palette, overlay: placesOverlay(places), view });
  const label = graph.nodes
    .flatMap(({ id, name }) => (places.has(id) ? `${places.get(id)?.join(', ')} at ${name}` : []))
    .join('; ');
  return (
    <section aria-label="Whereabouts">
      <h3>Where each lifeline is</h3>
      <dl className="channels">
        {graph.nodes
          .filter(({ id }) => places.has(id))
          .map(({ id, kind, name, expression }) => (
            <div key={id}>
              <dt className="muted">
                {expression ? `${name} · ${referenceText(expression)}` : kind === 'start' ? 'Not begun' : name}
              </dt>
              <dd>{places.get(id)?.join(', ')}</dd>
            </div>
          ))}
      </dl>
      <Figure scene={{ shapes, bounds: view ?? geometry.bounds }} label={label} />
    </section>
  );
}

export const Whereabouts = memo(function Whereabouts(props: Props): ReactElement | null {
  const document = useEditor((state) => state.source.document);
  const graph = document.diagrams.find(({ id }) => id === props.run.subject);
  return graph?.kind === 'graph' ? <MarkedGraph graph={graph} document={document} {...props} /> : null;
});
