import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSource } from '../formats';
import { chartText, graphText } from '../testing/build';
import { dice } from '../testing/random';
import { randomEdit } from '../testing/random-edits';
import { samples } from '../testing/samples';
import { removeFromChart, renameLifeline } from './chart-edits';
import { renameDiagram } from './document-edits';
import { excerpt, pasteInto } from './excerpts';
import { unwrapFragment, wrapInFragment } from './fragment-edits';
import { removeFromGraph } from './graph-edits';
import { elementsOf, referencesOf } from './references';
import { countMessages, findRow, rowsOf } from './rows';
import { attempt, Refusal } from './well-formed';

const documentOf = (text) => readSource(text).document;
const chartOf = (body) => documentOf(chartText(body)).diagrams[0];
const labelsIn = (chart) => rowsOf(chart).flatMap((row) => (row.kind === 'send' ? row.label : []));

it('leaves no dangling id after any edits, and never changes its input', () => {
  fc.assert(
    fc.property(fc.constantFrom(...samples), dice, (sample, rolls) => {
      const [roll, original] = [rolls(), documentOf(sample)];
      const frozen = JSON.stringify(original);
      let document = original;
      for (let count = 0; count < 15; count++) document = attempt(() => randomEdit(roll, document)) ?? document;
      const dangling = document.diagrams.flatMap((diagram) => {
        const ids = new Set([...elementsOf(diagram), ...(diagram.lifelines ?? [])].map(({ id }) => id));
        const used =
          diagram.kind === 'graph'
            ? diagram.nodes.flatMap(({ next }) => next.map(({ to }) => to))
            : [
                ...rowsOf(diagram).flatMap((row) => [row.lifeline, row.partner, row.over, ...(row.lifelines ?? [])]),
                ...diagram.orderings.flatMap(({ from, to }) => [from, to]),
              ];
        return used.filter((id) => id !== undefined && !ids.has(id));
      });
      expect(dangling).toEqual([]);
      expect(JSON.stringify(original)).toBe(frozen);
    }),
  );
});

it('deletes a lifeline with both ends of its messages', () => {
  const chart = chartOf('A>B:x B>C:y A>C:z');
  const left = removeFromChart(chart, [chart.lifelines[1].id]);
  expect([labelsIn(left), rowsOf(left).length]).toEqual([['z'], 2]);
});

it('unwraps what it wrapped', () => {
  const chart = chartOf('A>B:x B>C:y A>C:z');
  const wrapped = wrapInFragment(chart, [rowsOf(chart)[2].id], 'opt');
  const fragment = wrapped.items.find(({ kind }) => kind === 'fragment');
  expect(fragment.operands[0].items.map(({ label }) => label)).toEqual(['y', 'y']);
  expect(unwrapFragment(wrapped, fragment.id).items).toEqual(chart.items);
});

it('pastes a copy whose ends pair with each other', () => {
  const chart = chartOf('A>B:x');
  const pasted = pasteInto(chart, excerpt(chart, [rowsOf(chart)[0].id]), 2).chart;
  expect([countMessages(pasted), pasted.lifelines.length]).toEqual([2, 2]);
  expect(new Set(rowsOf(pasted).map(({ id }) => id)).size).toBe(4);
  for (const { id, partner } of rowsOf(pasted)) expect(findRow(pasted, partner).partner).toBe(id);
});

it('refuses a name that is taken', () => {
  expect(() => renameLifeline(chartOf('A>B:x'), 'A', 'B')).toThrow(Refusal);
});

it('renames a diagram with its references, and deletes a node with its edges', () => {
  const document = documentOf(graphText({ initial: 'P', P: ['A>B:x', 'Q end'], Q: ['A>B:y', 'end'] }));
  const [graph] = renameDiagram(document, document.diagrams[1].id, 'First').diagrams;
  expect(referencesOf(graph).map(({ name }) => name)).toEqual(['First', 'ChartQ']);
  const { nodes } = removeFromGraph(graph, [graph.nodes.find(({ name }) => name === 'Q').id]);
  expect(nodes.find(({ name }) => name === 'P').next).toHaveLength(1);
});
