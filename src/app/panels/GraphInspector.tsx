import { Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { readReference } from '../../formats';
import { referenceText } from '../../layout/row-text';
import type { Graph, GraphNode } from '../../model/document';
import { changeNode, connect, removeFromGraph, renameNode } from '../../model/graph-edits';
import type { Id } from '../../model/ids';
import { enter } from '../canvas/chart/commands';
import { addNodeAfter, lifelinesNear } from '../canvas/graph/commands';
import { editGraph } from '../state/edit';
import { setEditor, useEditor } from '../state/store';
import { TextInput } from './controls';
import { IconButton } from './IconButton';
import { Menu, MenuHeading, MenuItem } from './Menu';

const titleOf = ({ name, expression, label }: GraphNode): string =>
  [name, expression ? referenceText(expression) : label].filter(Boolean).join(' · ');

const nextKinds = {
  reference: 'New chart',
  condition: 'New condition',
  connection: 'New connection',
  end: 'New end',
} as const;

function Successors({ graph, node }: { graph: Graph; node: GraphNode }): ReactElement {
  const toggle = (target: GraphNode): ReactElement => {
    const edge = node.next.find(({ to }) => to === target.id);
    const run = (): boolean =>
      editGraph((now) => (edge ? removeFromGraph(now, [edge.id]) : connect(now, node.id, target.id)));
    return <MenuItem key={target.id} action={{ label: titleOf(target), run }} aside={edge && 'disconnect'} />;
  };
  return (
    <>
      {Object.entries(nextKinds).map(([kind, label]) => (
        <MenuItem key={kind} action={{ label, run: () => addNodeAfter(kind as GraphNode['kind'], node.id) }} />
      ))}
      {graph.nodes.length > 1 && <MenuHeading>Nodes of {graph.name}</MenuHeading>}
      {graph.nodes.filter(({ kind }) => kind !== 'start').map(toggle)}
    </>
  );
}

export function GraphInspector({
  graph,
  selection,
}: {
  graph: Graph;
  selection: ReadonlySet<Id>;
}): ReactElement | null {
  const document = useEditor((state) => state.source.document);
  const node = selection.size === 1 ? graph.nodes.find(({ id }) => selection.has(id)) : undefined;
  if (!node) return null;
  const { id, kind, expression } = node;
  return (
    <>
      {kind !== 'start' && (
        <IconButton icon={Pencil} label="Rename" keys="f2" onClick={() => setEditor({ editing: { id } })} />
      )}
      {kind !== 'start' && (
        <label className="field">
          Node
          <TextInput
            className="short"
            value={node.name}
            onApply={(name) => name && editGraph((now) => renameNode(now, id, name))}
          />
        </label>
      )}
      {expression && (
        <label className="field">
          Refers to
          <TextInput
            value={referenceText(expression)}
            suggestions={document.diagrams.filter((diagram) => diagram !== graph).map(({ name }) => name)}
            onApply={(text) =>
              text && editGraph((now) => changeNode(now, id, { expression: readReference(text, document) }))
            }
          />
        </label>
      )}
      {expression && <button onClick={() => enter(expression, lifelinesNear(document, graph, node))}>Enter</button>}
      {kind !== 'end' && (
        <Menu label="Connect to">
          <Successors graph={graph} node={node} />
        </Menu>
      )}
    </>
  );
}
