import Elk from 'elkjs/lib/elk.bundled.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSource } from '../formats';
import { addNode, connect, newNode } from '../model/graph-edits';
import { fragmentsAround, rowsOf } from '../model/rows';
import { attempt } from '../model/well-formed';
import { chartText, graphText } from '../testing/build';
import { dice, programText, randomGraph, randomProgram } from '../testing/random';
import { randomEdit } from '../testing/random-edits';
import { samples } from '../testing/samples';
import { contains, grown, overlaps } from './box';
import { layoutChart, layoutForEditing } from './chart';
import { textBoxOf } from './chart-places';
import { measure } from './font-metrics';
import { extendPlacement, layoutGraph, placeGraph } from './graph';
import { fonts, wrap } from './text';

const colliding = (boxes) =>
  boxes.filter((box, index) => boxes.slice(0, index).some((other) => overlaps(grown(box, -0.5), other)));
const chartOf = (body) => readSource(chartText(body)).document.diagrams[0];

it('keeps labels apart and inside the bounds, whatever is drawn', () => {
  fc.assert(
    fc.property(fc.constantFrom(...samples), dice, (sample, rolls) => {
      const roll = rolls();
      let { document } = readSource(sample);
      for (let count = 0; count < 20; count++) document = attempt(() => randomEdit(roll, document)) ?? document;
      for (const { rows, bounds } of document.diagrams.filter(({ kind }) => kind === 'chart').map(layoutChart)) {
        const labels = rows.flatMap((box) => textBoxOf(box) ?? []);
        expect(colliding(labels)).toEqual([]);
        for (const { left, top, right, bottom } of labels)
          expect([contains(bounds, { x: left, y: top }), contains(bounds, { x: right, y: bottom })]).toEqual([
            true,
            true,
          ]);
      }
    }),
  );
});

it('draws adjacent ends level, and others slanted', () => {
  const [x, y, yReceived, xReceived] = layoutChart(chartOf('A!x>B A>B:y B?x<A')).rows;
  expect(y.y).toBe(yReceived.y);
  expect([x.y < y.y, y.y < xReceived.y]).toEqual([true, true]);
});

it('widens a gap to hold its label', () => {
  const { columns, rows } = layoutChart(chartOf(`A>B:${'wide'.repeat(8)}`));
  expect(columns[1].x - columns[0].x).toBeGreaterThan(rows[0].text.width);
});

it.each([
  'a sentence of quite a few plain words, '.repeat(4),
  'x'.repeat(300),
  '这是一条很长的消息'.repeat(9),
  'это длинное сообщение '.repeat(6),
  '👩‍💻'.repeat(40),
])('wraps %s without losing any of it', (text) => {
  const lines = wrap(text, fonts.label, 200);
  expect(Math.max(...lines.map((line) => measure(line, fonts.label)))).toBeLessThanOrEqual(200);
  expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
});

it('lays graphs out without overlap, and leaves nodes where they are when one is added', async () => {
  await fc.assert(
    fc.asyncProperty(dice, async (rolls) => {
      const roll = rolls();
      const [graph] = readSource(graphText(randomGraph(roll, { size: 8 }))).document.diagrams;
      const placement = await placeGraph(graph, new Elk());
      const node = newNode(graph, 'condition', { label: 'new' });
      const larger = connect(addNode(graph, node), graph.nodes[1].id, node.id);
      const { nodes } = layoutGraph(larger, extendPlacement(larger, placement));
      expect(colliding(nodes)).toEqual([]);
      expect(nodes.slice(0, -1).map(({ left, top }) => [left, top])).toEqual(
        layoutGraph(graph, placement).nodes.map(({ left, top }) => [left, top]),
      );
    }),
    { numRuns: 25 },
  );
});

it('folds a fragment to its frame, and keeps every row and its order', () =>
  fc.assert(
    fc.property(dice, (rolls) => {
      const roll = rolls();
      const [chart] = readSource(chartText(programText(randomProgram(roll)))).document.diagrams;
      const rows = rowsOf(chart);
      const folded = new Set(rows.flatMap(({ kind, id }) => (kind === 'begin' && roll(2) ? id : [])));
      const boxes = layoutForEditing(chart, folded).rows;
      expect(boxes.map(({ row, fold }) => [row.id, fold?.row.id])).toEqual(
        rows.map(({ id }) => [id, fragmentsAround(chart, id).find((outer) => folded.has(outer))]),
      );
      expect(boxes.filter(({ fold, text, top, bottom }) => fold && (text || bottom > top))).toEqual([]);
      expect(boxes.map(({ y }) => y)).toEqual(boxes.map(({ y }) => y).sort((one, other) => one - other));
    }),
  ));
