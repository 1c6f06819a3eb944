import { distinct } from '../../../basics/collections';
import type { Document, Graph, GraphNode, Point } from '../../../model/document';
import { replaceDiagram, unusedDiagramName } from '../../../model/document-edits';
import { addNode, connect, newNode, tidy } from '../../../model/graph-edits';
import type { Id } from '../../../model/ids';
import { boundName, rolesIn } from '../../../model/references';
import { edit, editGraph } from '../../state/edit';
import { placementFor } from '../../state/placements';
import { currentDiagram, editor, setEditor } from '../../state/store';
import { withNewChart } from '../chart/commands';
import { topCamera } from '../ZoomBar';

/** The lifelines that a new chart starts with: those that play the node before it, or any other in the graph. */
export function lifelinesNear(document: Document, graph: Graph, node: GraphNode | undefined): { name: string }[] {
  const playersOf = (one: GraphNode): string[] => rolesIn(document, one.expression).map((role) => boundName(one, role));
  const nearest = [...(node ? [node] : []), ...graph.nodes].find((one) => playersOf(one).length > 0);
  return nearest ? distinct(playersOf(nearest)).map((name) => ({ name })) : [];
}

/** Adds a node, after another if one is given. A reference node comes with a new chart. */
export function addNodeAfter(kind: GraphNode['kind'], after: Id | undefined, position?: Point): void {
  const graph = currentDiagram();
  if (graph?.kind !== 'graph') return;
  const name = unusedDiagramName(editor().source.document, 'Chart');
  const details: Partial<GraphNode> =
    kind === 'reference' ? { expression: { kind: 'name', name } } : kind === 'condition' ? { label: 'ready' } : {};
  const node = newNode(graph, kind, { ...details, position });
  const previous = graph.nodes.find(({ id }) => id === after);
  const change = (document: Document): Document => {
    const grown = addNode(graph, node);
    const linked = replaceDiagram(
      document,
      previous && kind !== 'start' ? connect(grown, previous.id, node.id) : grown,
    );
    return kind === 'reference' ? withNewChart(linked, name, lifelinesNear(document, graph, previous)) : linked;
  };
  if (
    edit(change, {
      select: [node.id],
      name: node.expression || node.label ? node.id : undefined,
      trail: editor().trail.length > 0 ? undefined : [graph.id],
    })
  ) {
    setEditor({ tool: 'select', reveal: position && kind !== 'reference' ? undefined : { ids: [node.id] } });
  }
}

export async function tidyGraph(): Promise<void> {
  const graph = currentDiagram();
  if (graph?.kind !== 'graph') return;
  await placementFor(tidy(graph));
  if (currentDiagram()?.id === graph.id && editGraph(tidy, { rearrange: true }))
    requestAnimationFrame(() => topCamera()?.fit());
}
