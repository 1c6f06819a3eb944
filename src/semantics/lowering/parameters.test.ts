import { expect, it } from 'vitest';
import { updateSource, readSource } from '../../formats';
import { renameLifelineIn } from '../../model/document-edits';
import { lifelineNamesUnder } from '../../model/references';
import { analyseText, messagesOf, racePairs } from '../../testing/build';
import { lower } from './flow';

const ping = (head = '(inst X; Y)') =>
  `msc Ping${head};\nX: instance; Y: instance;\nX: out m to Y; Y: in m from X;\nX: endinstance; Y: endinstance;\nendmsc;\n`;
const top = (...references) =>
  `msc Top;\nA: instance; B: instance; C: instance;\n${references.map((one) => `A, B, C: reference ${one};\n`).join('')}A: endinstance; B: endinstance; C: endinstance;\nendmsc;\n`;
const graph = (reference, remark = '') =>
  `msc Top;\ninitial connect N;\n${remark}\nN: reference ${reference} connect Done;\nDone: final;\nendmsc;\n`;

function messages({ document }) {
  const { nodesByBlock, lifelineTable } = lower(document, document.diagrams[0]);
  const sends = [...nodesByBlock.keys()].flatMap(({ steps }) => steps.filter(({ kind }) => kind === 'send'));
  return sends.map(({ lifeline, peer }) => `${lifelineTable.names[lifeline]}>${lifelineTable.names[peer]}`).sort();
}

it('finds the race between two uses of one chart', () => {
  const text = top('Ping(inst A, B)', 'Ping(inst C, B)') + ping();
  expect(messages(readSource(text))).toEqual(['A>B', 'C>B']);
  expect(racePairs(analyseText(text, 'race'))).toEqual(['B?m ~ B?m']);
});

it.each([
  [
    '(variables n, k: Integer; inst X: process P; Y: Q; msg m; timer T)',
    "(f(1, 2), 'inst'; inst B, A; msg m; timer T)",
  ],
  ['(INST x, y)', "(Inst /* first, the sender */ b,\r\n 'A')"],
  ['(inst X; inst Y)', '(inst B; inst A)'],
  ['(inst Y; X)', '(inst A, B)'],
])('reads %s with %s', (head, passed) => {
  const source = readSource(top(`Ping${passed}`) + ping(head));
  expect(messages(source)).toEqual(['B>A']);
  expect(lifelineNamesUnder(source.document, source.document.diagrams[0])).toEqual(['A', 'B', 'C']);
});

it('binds in graphs, in expressions, under a node’s bindings and through several levels', () => {
  const source = readSource(graph('Ping(inst A, B) seq Ping(inst Y, X)') + ping());
  expect(messages(source)).toEqual(['A>B', 'Y>X']);
  expect(lifelineNamesUnder(source.document, source.document.diagrams[0])).toEqual(['A', 'B', 'Y', 'X']);
  expect(messages(readSource(graph('Ping(inst A, B)', '/* mscope: bind A = K */') + ping()))).toEqual(['K>B']);
  const middle = top('Ping(inst B, A)').replace('msc Top', 'msc Middle(inst A; B)');
  expect(messages(readSource(graph('Middle(inst P, Q)') + middle + ping()))).toEqual(['Q>P']);
});

it('leaves the roles as they are where no instance is passed', () => {
  expect(messages(readSource(top('Ping', 'Ping(1, 2)') + ping()))).toEqual(['X>Y']);
});

it('reports parameters that do not fit', () => {
  const faults = (passed, head?) => messagesOf('malformed-graph', top(`Ping(inst ${passed})`) + ping(head));
  expect(faults('A')).toEqual(['The reference passes A to Ping, whose head declares X, Y.']);
  expect(faults('A', '')).toEqual(['The reference passes A to Ping, whose head declares no instance.']);
  expect(faults('A, A')).toEqual(['In Ping, A would play both X and Y.']);
});

it('keeps the bindings when a role or its player is renamed and the file is saved', () => {
  const source = readSource(top('Ping(7; inst A, B)', 'opt Ping(inst C, A)') + ping());
  const charts = source.document.diagrams.map(({ id }) => id);
  const renamed = renameLifelineIn(renameLifelineIn(source.document, charts, 'A', "Al's, inc"), charts, 'X', 'msg');
  const { text } = updateSource(source, renamed);
  expect(text).toContain("Ping(7; inst 'Al''s, inc', B)");
  expect(messages(readSource(text))).toEqual(["Al's, inc>B", "C>Al's, inc"]);
});
