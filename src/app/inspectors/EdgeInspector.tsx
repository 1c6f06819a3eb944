import type { ReactElement } from 'react';
import { distinct } from '../../basics/collections';
import type { Edge, Graph, GraphNode } from '../../model/document';
import { changeEdge } from '../../model/graph-edits';
import { diagramAt } from '../../model/references';
import { predicatesIn } from '../../model/rows';
import { Chooser, TextInput, Toggle } from '../controls/controls';
import { editGraph } from '../state/edit';
import { useEditor } from '../state/store';

type Way = Pick<Edge, 'ends' | 'invokes' | 'interrupts'>;

/** How an edge can leave its node: at the end, by a pin, or by interrupting. */
function waysOut({ regions = [] }: GraphNode, predicates: readonly string[], isActivity: boolean): [Way, string][] {
  const targets = [...(isActivity ? [undefined] : []), ...regions];
  return [
    [{}, 'at the end'],
    ...predicates.map((ends): [Way, string] => [{ ends }, `ends with ${ends}`]),
    ...predicates.map((invokes): [Way, string] => [{ invokes }, `invokes at ${invokes}`]),
    ...targets.flatMap((region) =>
      [undefined, ...predicates].map((from): [Way, string] => [
        { interrupts: { region, from } },
        `interrupts${region ? ` ${region}` : ''}${from ? ` from ${from}` : ''}`,
      ]),
    ),
  ];
}

const keyOfWay = ({ ends, invokes, interrupts }: Way): string =>
  JSON.stringify([ends, invokes, interrupts && [interrupts.region, interrupts.from]]);

export function EdgeInspector({ graph, node, edge }: { graph: Graph; node: GraphNode; edge: Edge }): ReactElement {
  const chart = useEditor((state) => diagramAt(state.source.document, node));
  const change = (details: Partial<Edge>): boolean => editGraph((now) => changeEdge(now, edge.id, details));
  const ways = waysOut(node, chart?.kind === 'chart' ? predicatesIn(chart.items) : [], node.expression !== undefined);
  if (ways.every(([way]) => keyOfWay(way) !== keyOfWay(edge))) ways.push([edge, 'at a missing pin']);
  const suspensions = distinct([
    ...(graph.nodes.find(({ id }) => id === edge.to)?.next ?? []).map(({ invokes }) => invokes),
    edge.resumes,
  ]).filter((one) => one !== undefined);
  return (
    <>
      <label className="field">
        Guard
        <TextInput value={edge.guard ?? ''} onApply={(guard) => change({ guard: guard || undefined })} />
      </label>
      {!edge.interrupts && (
        <Toggle label="Strong" isOn={edge.strong} onToggle={(isOn) => change({ strong: isOn || undefined })} />
      )}
      {ways.length > 1 && (
        <Chooser
          label="Leaves"
          value={ways.findIndex(([way]) => keyOfWay(way) === keyOfWay(edge))}
          options={ways.map(([, text], index) => [index, text])}
          onChoose={(index) => {
            const { ends, invokes, interrupts } = ways[index][0];
            change({ ends, invokes, interrupts, strong: interrupts ? undefined : edge.strong });
          }}
        />
      )}
      {suspensions.length > 0 && (
        <Chooser
          label="Enters"
          value={suspensions.indexOf(edge.resumes ?? '')}
          options={[
            [-1, 'at the start'],
            ...suspensions.map((predicate, index) => [index, `resumes at ${predicate}`] as const),
          ]}
          onChoose={(index) => change({ resumes: suspensions[index] })}
        />
      )}
    </>
  );
}
