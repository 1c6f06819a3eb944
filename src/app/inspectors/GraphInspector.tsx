import { Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { edgeText } from '../../layout/choreography';
import { referenceText } from '../../layout/row-text';
import { hasPin, type Graph, type GraphNode } from '../../model/document';
import { changeNode, connect, removeFromGraph, renameNode } from '../../model/graph-edits';
import type { Id } from '../../model/ids';
import { enter } from '../canvas/chart/commands';
import { addNodeAfter, lifelinesNear } from '../canvas/graph/commands';
import { textToEdit, typedReference } from '../canvas/typed-reference';
import { TextInput, Toggle } from '../controls/controls';
import { IconButton } from '../controls/IconButton';
import { Menu, MenuHeading, MenuItem } from '../controls/Menu';
import { editGraph } from '../state/edit';
import { select } from '../state/navigation';
import { setEditor, useEditor } from '../state/store';
import { EdgeInspector } from './EdgeInspector';
import { RegionControls } from './RegionControls';

const titleOf = ({ name, expression, label }: GraphNode): string =>
  [name, expression ? referenceText(expression) : label].filter(Boolean).join(' · ');

const nextKinds = {
  reference: 'New chart',
  condition: 'New condition',
  connection: 'New connection',
  fork: 'New fork',
  join: 'New join',
  end: 'New end',
} as const;

function Successors({ graph, node }: { graph: Graph; node: GraphNode }): ReactElement {
  const toggle = (target: GraphNode): ReactElement => {
    const edge = node.next.find((one) => one.to === target.id && !hasPin(one));
    const run = (): boolean =>
      editGraph((now) => (edge ? removeFromGraph(now, [edge.id]) : connect(now, node.id, target.id)));
    return <MenuItem key={target.id} action={{ label: titleOf(target), run }} aside={edge && 'disconnect'} />;
  };
  return (
    <>
      {Object.entries(nextKinds).map(([kind, label]) => (
        <MenuItem key={kind} action={{ label, run: () => addNodeAfter(kind as GraphNode['kind'], node.id) }} />
      ))}
      {node.next.length > 0 && <MenuHeading>Select an edge</MenuHeading>}
      {node.next.map((edge) => (
        <MenuItem
          key={edge.id}
          action={{
            label: `Edge to ${graph.nodes.find(({ id }) => id === edge.to)?.name}`,
            run: () => select([edge.id]),
          }}
          aside={edgeText(edge)?.lines[0]}
        />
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
  const owner =
    selection.size === 1 ? graph.nodes.find(({ next }) => next.some(({ id }) => selection.has(id))) : undefined;
  const edge = owner?.next.find(({ id }) => selection.has(id));
  if (owner && edge) return <EdgeInspector graph={graph} node={owner} edge={edge} />;
  if (!node) return <RegionControls graph={graph} nodes={graph.nodes.filter(({ id }) => selection.has(id))} />;
  const { id, kind, expression } = node;
  return (
    <>
      {kind !== 'start' && (
        <IconButton icon={Pencil} label="Rename" keys="f2" onClick={() => setEditor({ editing: { id } })} />
      )}
      {kind !== 'start' && (
        <label className="field">
          Node
          <TextInput value={node.name} onApply={(name) => name && editGraph((now) => renameNode(now, id, name))} />
        </label>
      )}
      {expression && (
        <label className="field">
          Refers to
          <TextInput
            value={textToEdit(expression)}
            suggestions={document.diagrams.filter((diagram) => diagram !== graph).map(({ name }) => name)}
            onApply={(text) =>
              text &&
              editGraph((now) => changeNode(now, id, { expression: typedReference(text, document, expression) }))
            }
          />
        </label>
      )}
      {expression && <button onClick={() => enter(expression, lifelinesNear(document, graph, node))}>Enter</button>}
      {expression && <button onClick={() => setEditor({ dialog: 'activity' })}>Roles…</button>}
      <RegionControls graph={graph} nodes={[node]} />
      {kind !== 'fork' && (node.competing || node.next.length > 1) && (
        <Toggle
          label="Competing"
          isOn={node.competing}
          onToggle={(isOn) => editGraph((now) => changeNode(now, id, { competing: isOn || undefined }))}
        />
      )}
      {kind !== 'end' && (
        <Menu label="Connect to">
          <Successors graph={graph} node={node} />
        </Menu>
      )}
    </>
  );
}
