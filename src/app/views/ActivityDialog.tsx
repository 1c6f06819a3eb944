import type { ReactElement } from 'react';
import { distinct } from '../../basics/collections';
import { isEvent, type Chart, type Diagram, type Graph, type GraphNode } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import { bindRole, changeNode } from '../../model/graph-edits';
import { boundName, diagramAt, lifelineNamesUnder, rolesIn } from '../../model/references';
import { rowsOf } from '../../model/rows';
import { TextInput, Toggle } from '../controls/controls';
import { Modal } from '../controls/Modal';
import { edit, editGraph } from '../state/edit';
import { useFindings } from '../state/findings';
import { useEditor } from '../state/store';

const orNone = <Item,>(items: readonly Item[]): readonly Item[] | undefined => (items.length > 0 ? items : undefined);

function RoleRow({
  graph,
  node,
  roles,
  role,
  sketch,
  lifelineTable,
}: {
  graph: Graph;
  node: GraphNode;
  roles: readonly string[];
  role: string;
  sketch: Chart | undefined;
  lifelineTable: readonly string[];
}): ReactElement {
  const lifeline = boundName(node, role);
  const marks = useFindings((state) => state.roles.get(node.id));
  const change = (details: Partial<GraphNode>): boolean =>
    edit((document) => replaceDiagram(document, changeNode(graph, node.id, details)));
  const mark = (field: 'initiates' | 'terminates', isOn: boolean): void => {
    const lifelines = sketch?.lifelines.map((one) =>
      one.name === role ? { ...one, [field]: isOn || undefined } : one,
    );
    if (sketch && lifelines) edit((document) => replaceDiagram(document, { ...sketch, lifelines }));
  };
  return (
    <tr>
      <th scope="row">{role}</th>
      <td>
        <TextInput
          aria-label={`${role} is played by`}
          value={lifeline}
          suggestions={lifelineTable}
          onApply={(name) => editGraph(() => bindRole(graph, node, roles, role, name || role))}
        />
      </td>
      {(['initiates', 'terminates'] as const).map((field) => (
        <td key={field} className="centred">
          <input
            type="checkbox"
            aria-label={`${role} ${field}`}
            disabled={!sketch}
            checked={
              (sketch
                ? sketch.lifelines.find(({ name }) => name === role)?.[field]
                : marks?.[field === 'initiates' ? 'initiating' : 'terminating'].includes(role)) ?? false
            }
            onChange={({ target }) => mark(field, target.checked)}
          />
        </td>
      ))}
      {(['pre', 'post'] as const).map((when) => (
        <td key={when}>
          <TextInput
            aria-label={`${when}-condition of ${role}`}
            value={node[when]?.find((one) => one.lifeline === lifeline)?.text ?? ''}
            onApply={(text) =>
              change({
                [when]: orNone([
                  ...(node[when] ?? []).filter((one) => one.lifeline !== lifeline),
                  ...(text ? [{ lifeline, text }] : []),
                ]),
              })
            }
          />
        </td>
      ))}
    </tr>
  );
}

/** The roles of the selected node: who plays them, who begins and ends, and what holds before and after. */
export function ActivityDialog({ diagram: graph }: { diagram: Diagram }): ReactElement | null {
  const {
    source: { document },
    selection,
  } = useEditor();
  const node = graph.kind === 'graph' ? graph.nodes.find(({ id }) => selection.has(id)) : undefined;
  if (!node || graph.kind !== 'graph') return null;
  const chart = diagramAt(document, node);
  const sketch =
    chart?.kind === 'chart' && rowsOf(chart).every((row) => !isEvent(row) && row.kind !== 'reference')
      ? chart
      : undefined;
  const roles = distinct([...rolesIn(document, node.expression), ...(node.bindings ?? []).map(({ role }) => role)]);
  return (
    <Modal title={`Roles of ${node.name}`}>
      <div className="form">
        {roles.length === 0 ? (
          <p>Its diagram has no lifeline yet. Enter the node and add one for each role.</p>
        ) : (
          <table>
            <thead>
              <tr>
                {['Role', 'Played by', 'Initiates', 'Terminates', 'Pre-condition', 'Post-condition'].map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {roles.map((role) => (
                <RoleRow
                  key={role}
                  {...{ graph, node, roles, role, sketch }}
                  lifelineTable={lifelineNamesUnder(document, graph)}
                />
              ))}
            </tbody>
          </table>
        )}
        <p className="muted">
          {sketch
            ? 'Mark who initiates and terminates, until the chart has events.'
            : 'Who initiates and terminates follows from the events.'}{' '}
          A condition is a list such as “idle, not full, mode = fast”.
        </p>
        <Toggle
          label={`Only one instance of ${graph.name} runs at a time`}
          isOn={graph.singleInstance}
          onToggle={(isOn) => editGraph((now) => ({ ...now, singleInstance: isOn || undefined }))}
        />
      </div>
    </Modal>
  );
}
