import { expect, test } from 'vitest';
import { rowsOf } from '../../model/rows';
import { readSource } from '..';

const chartOf = (body) => readSource(`msc M;\n${body}\nendmsc;`).document.diagrams[0];

test('an instance’s kind may have a path', () =>
  expect(chartOf('INSTANCE a.b : PROCESS /sys/a.b;\nOUT x TO env;\nENDINSTANCE;').lifelines).toMatchObject([
    { name: 'a.b', type: 'PROCESS /sys/a.b' },
  ]));

test('names pair in any letter case, after those that match exactly', () => {
  const rows = rowsOf(chartOf('A: out Go to B; A: out go to B; B: in go from A; B: in GO(1) from A;'));
  const received = ({ partner }) => rows.find(({ id }) => id === partner).label;
  expect(rows.filter(({ kind }) => kind === 'send').map(received)).toEqual(['Go(1)', 'go']);
});

test('a lost message keeps the lifeline that it was meant for', () =>
  expect(
    rowsOf(chartOf("'B 1': instance; A: out x to lost 'b 1'; A: out y to lost C;")).map(({ outside }) => outside),
  ).toEqual([
    { kind: 'lost', address: '', addressee: 'B 1' },
    { kind: 'lost', address: 'C' },
  ]));
