import * as charts from '../model/chart-edits';
import { addDiagram, renameDiagram, renameLifelineIn, replaceDiagram } from '../model/document-edits';
import { excerpt, pasteInto } from '../model/excerpts';
import * as fragments from '../model/fragment-edits';
import * as graphs from '../model/graph-edits';
import { newId } from '../model/ids';
import { rowsOf, withParts } from '../model/rows';
import { withChannels } from '../model/setting-edits';

const labels = [
  'x',
  'x',
  'go',
  'two words',
  "it's",
  'env',
  'a(1, 2)',
  'a(',
  '*/',
  '<script>]]>',
  'žluť',
  '消息',
  'one\ntwo',
  'when ready',
  'a;b',
  '//',
  'otherwise',
  'T [5]',
];

function chartEdit(roll, chart) {
  const rows = rowsOf(chart);
  if (chart.lifelines.length === 0) return charts.placeLifeline(chart, charts.newLifeline(chart), 0);
  const [lifeline, other] = [roll.pick(chart.lifelines), roll.pick(chart.lifelines)];
  const [at, label, id] = [roll(rows.length + 1), roll.pick(labels), newId()];
  const insert = (...added) => charts.insertRows(chart, at, added);
  const adding = [
    () => insert(...charts.newMessage(lifeline.id, other.id, label)),
    () => insert(...charts.newMessage(lifeline.id, roll.pick(['env', 'lost', other.id]), label)),
    () => insert({ kind: roll.pick(['action', 'start-timer', 'timeout']), id, lifeline: lifeline.id, label }),
    () => insert({ kind: 'note', id, label, over: lifeline.id }),
    () =>
      charts.coverLifelines(insert({ kind: 'condition', id, label, lifelines: [lifeline.id] }), id, [
        lifeline.id,
        other.id,
      ]),
    () => insert({ kind: 'reference', id, lifelines: [lifeline.id], expression: { kind: 'name', name: label } }),
    () => charts.placeLifeline(chart, roll(2) ? lifeline : charts.newLifeline(chart), roll(chart.lifelines.length + 1)),
    () => charts.addCoregion(chart, lifeline.id, at, Math.min(rows.length, at + roll(5))),
  ];
  if (rows.length === 0) return roll.pick(adding)();
  const row = roll.pick(rows);
  const { fragment } = row;
  return roll.pick([
    ...adding,
    () => charts.moveRows(chart, new Set([row.id]), at),
    () => charts.moveRows(chart, withParts(chart, [row.id]), at),
    () => charts.moveToLifeline(chart, row.id, lifeline.id),
    () => (row.kind === 'create' || row.kind === 'stop' ? chart : charts.relabel(chart, row.id, label)),
    () => charts.removeFromChart(chart, [roll(4) ? Math.abs(row.id) : lifeline.id]),
    () => charts.setSynchronous(chart, row.id, !row.sync),
    () => fragments.setCompeting(chart, row.id, !fragment?.competing),
    () => charts.addOrdering(chart, row.id, roll.pick(rows).id),
    () => (row.partner ? charts.detachMessage(chart, row.id, 'env') : charts.attachMessage(chart, row.id, lifeline.id)),
    () => fragments.wrapInFragment(chart, [row.id], roll.pick(['alt', 'opt', 'loop', 'par', 'break'])),
    () =>
      !fragment
        ? chart
        : roll(2)
          ? fragments.addOperand(chart, fragment)
          : fragments.unwrapFragment(chart, fragment.id),
    () => pasteInto(chart, excerpt(chart, [row.id, roll.pick(rows).id]), at).chart,
  ])();
}

function graphEdit(roll, graph) {
  const [node, other] = [roll.pick(graph.nodes), roll.pick(graph.nodes)];
  const label = roll.pick(labels);
  const added = [
    ['reference', { expression: { kind: 'name', name: label } }],
    ['condition', { label }],
    ['connection'],
    ['end'],
    ['start'],
    ['fork'],
    ['join'],
  ];
  return roll.pick([
    () => graphs.addNode(graph, graphs.newNode(graph, ...roll.pick(added))),
    () => graphs.connect(graph, node.id, other.id),
    () => graphs.changeNode(graph, node.id, { position: { x: roll(500) - 250, y: roll(500) } }),
    () => (node.kind === 'start' ? graph : graphs.renameNode(graph, node.id, label)),
    () => graphs.removeFromGraph(graph, [node.next[0]?.id ?? node.id]),
    () => graphs.removeFromGraph(graph, [node.id]),
    () => graphs.pasteNodes(graph, [...new Set([node, other])]).graph,
    () => graphs.tidy(graph),
    () =>
      graphs.changeEdge(
        graph,
        node.next.at(roll(2) - 1)?.id,
        roll.pick([
          { strong: true },
          { guard: label },
          { resumes: label },
          { ends: label, interrupts: undefined },
          { ends: undefined, interrupts: { from: label, region: node.regions?.[0] } },
        ]),
      ),
    () => graphs.addRegion(graph, new Set([node.id, other.id])),
    () =>
      graphs.changeNode(
        graph,
        node.id,
        roll.pick([
          { competing: true },
          { bindings: [{ role: label, lifeline: 'A' }] },
          { pre: [{ lifeline: label, text: label }] },
          { pre: undefined, bindings: undefined },
        ]),
      ),
    () => ({ ...graph, singleInstance: graph.singleInstance ? undefined : true }),
  ])();
}

/** Any edit that the canvas can make. It may throw a `Refusal`. */
export function randomEdit(roll, document) {
  const diagram = roll.pick(document.diagrams);
  const kind = roll(24);
  if (kind === 0) return withChannels(document, roll.pick(['fifo', 'async']), diagram);
  if (kind === 1) return renameDiagram(document, diagram.id, roll.pick(labels));
  if (kind === 2)
    return addDiagram(document, roll.pick([charts.emptyChart, graphs.emptyGraph])(`New${document.diagrams.length}`));
  if (kind === 3 && diagram.lifelines?.length)
    return renameLifelineIn(document, [diagram.id], roll.pick(diagram.lifelines).name, roll.pick(labels));
  return replaceDiagram(document, diagram.kind === 'chart' ? chartEdit(roll, diagram) : graphEdit(roll, diagram));
}
