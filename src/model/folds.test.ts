import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSource } from '../formats';
import { layoutChart } from '../layout/chart';
import { dice } from '../testing/random';
import { randomEdit } from '../testing/random-edits';
import { samples } from '../testing/samples';
import { isEvent } from './document';
import { foldChart, foldGraph } from './folds';
import { operandsAround, rowsOf } from './rows';
import { attempt } from './well-formed';

const guardsAround = (chart, id) =>
  operandsAround(chart, id).map(({ fragment, operand }) => `${fragment.operator} ${operand.guard}`);

it('keeps the chosen events, in their order and under their guards, in a chart that can be laid out', () => {
  fc.assert(
    fc.property(fc.constantFrom(...samples), dice, fc.array(fc.nat()), (sample, rolls, picks) => {
      const roll = rolls();
      let { document } = readSource(sample);
      for (let count = 0; count < 10; count++) document = attempt(() => randomEdit(roll, document)) ?? document;
      for (const chart of document.diagrams.filter(({ kind }) => kind === 'chart')) {
        const rows = rowsOf(chart);
        const ids = picks.slice(0, 3).flatMap((pick) => rows[pick % rows.length]?.id ?? []);
        for (const folding of [{ reach: 0 }, { reach: 1 }, { reach: 2, widens: true }, { reach: 0, isBare: true }]) {
          const folded = foldChart(chart, ids, folding);
          const kept = rowsOf(folded).flatMap((row) => (isEvent(row) ? row.id : []));
          const expected = rows.filter((row) => isEvent(row) && (kept.includes(row.id) || ids.includes(row.id)));
          expect(kept).toEqual(expected.map(({ id }) => id));
          if (!folding.isBare) for (const id of kept) expect(guardsAround(folded, id)).toEqual(guardsAround(chart, id));
          expect(Object.values(layoutChart(folded).bounds).every(Number.isFinite)).toBe(true);
        }
      }
    }),
  );
});

it('counts the messages between two chosen ones, and leaves their other lifelines out', () => {
  const text = 'sequenceDiagram\nA->>B: first\nA->>C: x\nC->>D: y\nD->>A: z\nB->>A: last\nA->>B: after\n';
  const [chart] = readSource(text).document.diagrams;
  const ids = chart.items.filter(({ label }) => ['first', 'last'].includes(label)).map(({ id }) => id);
  const { lifelines, items } = foldChart(chart, ids, { reach: 0 });
  expect(lifelines.map(({ name }) => name)).toEqual(['A', 'B']);
  expect(items.flatMap(({ kind, label }) => (kind === 'receive' ? [] : label))).toEqual([
    'first',
    '… 3 more messages …',
    'last',
  ]);
});

it('says where a folded graph goes on', () => {
  const nodes = [1, 2, 3, 4].map((id) => ({ id, next: id < 4 ? [{ id: 10 + id, to: id + 1 }] : [] }));
  expect(foldGraph({ nodes, notes: [] }, [2], { before: 0, after: 1 }).nodes).toMatchObject([
    { id: 2, next: [{ to: 3 }] },
    { id: 3, next: [], comment: '… 1 more edge …' },
  ]);
});
