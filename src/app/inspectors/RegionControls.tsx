import type { ReactElement } from 'react';
import type { Graph, GraphNode } from '../../model/document';
import { addRegion, joinRegion, regionsOf, renameRegion, setRegions } from '../../model/graph-edits';
import { TextInput } from '../controls/controls';
import { Menu, MenuItem } from '../controls/Menu';
import { editGraph } from '../state/edit';

const without = (graph: Graph, nodes: readonly GraphNode[], region: string): Graph =>
  nodes.reduce((now, node) => setRegions(now, node, node.regions?.filter((one) => one !== region) ?? []), graph);

/** The interruptible regions of the selected nodes. */
export function RegionControls({ graph, nodes }: { graph: Graph; nodes: readonly GraphNode[] }): ReactElement | null {
  const members = nodes.filter(({ kind }) => kind !== 'start' && kind !== 'end');
  if (members.length === 0) return null;
  const ids = new Set(members.map(({ id }) => id));
  const all = regionsOf(graph);
  const shared = all.filter((region) => members.every(({ regions }) => regions?.includes(region)));
  return (
    <>
      {nodes.length > 1 && (
        <button onClick={() => editGraph((now) => addRegion(now, ids))}>Make an interruptible region</button>
      )}
      {shared.map((region) => (
        <label key={region} className="field">
          Region
          <TextInput value={region} onApply={(name) => name && editGraph((now) => renameRegion(now, region, name))} />
        </label>
      ))}
      {all.length > 0 && (
        <Menu label="Regions">
          {all.map((region) => (
            <MenuItem
              key={region}
              action={
                shared.includes(region)
                  ? { label: `Leave ${region}`, run: () => editGraph((now) => without(now, members, region)) }
                  : { label: `Join ${region}`, run: () => editGraph((now) => joinRegion(now, ids, region)) }
              }
            />
          ))}
        </Menu>
      )}
    </>
  );
}
