import { expect, it } from 'vitest';
import { readSource, updateSource } from '../formats';
import { chartText, graphText } from '../testing/build';
import { mergeDocument, relabelIn, replaceDiagram } from './document-edits';
import { addOperand, removeFirstOperand } from './fragment-edits';
import { joinRegion, renameRegion } from './graph-edits';
import { rowsOf } from './rows';
import { settingsOf } from './scopes';

it.each([
  ['alt one\nA->>B: x\nelse two\nA->>B: y\nelse three\nA->>B: z\nend', 'alt two A->>B: y else three A->>B: z end'],
  ['opt one\nA->>B: x\nend', 'opt A->>B: x end'],
])('deletes a first operand and keeps the fragment', (body, left) => {
  const source = readSource(`sequenceDiagram\nparticipant A\nparticipant B\n${body}\n`);
  const [chart] = source.document.diagrams;
  const { text } = updateSource(source, replaceDiagram(source.document, removeFirstOperand(chart, chart.items[0])));
  expect(text.replace(/\s+/g, ' ')).toContain(`participant B ${left}`);
});

it('says “an opt”', () => {
  const [chart] = readSource('sequenceDiagram\nopt\nA->>B: x\nend').document.diagrams;
  expect(() => addOperand(chart, chart.items[0])).toThrow('in an opt.');
});

it('renames the pins at a condition, and no others of that name', () => {
  const activity = (name) => `msc ${name}; A: instance; A: condition ready; A: action 'x'; A: endinstance; endmsc;`;
  const source = readSource(`msc Main; initial connect P;
/* mscope: edge Q invokes ready */
/* mscope: edge Done ends ready */
/* mscope: edge Stop interrupts from ready */
P: reference One connect Q, Done, Stop;
/* mscope: edge P resumes ready */
/* mscope: edge Done ends ready */
Q: reference Two connect P, Done;
Done: final; Stop: final; endmsc;
${activity('One')} ${activity('Two')}`);
  const chart = source.document.diagrams[1];
  const { text } = updateSource(source, relabelIn(source.document, chart, rowsOf(chart)[0].id, 'armed'));
  expect(text.match(/\w+ (armed|ready)/g).sort()).toEqual([
    'condition armed',
    'condition ready',
    'ends armed',
    'ends ready',
    'from armed',
    'invokes armed',
    'resumes armed',
  ]);
});

it('joins the regions around a region too, and renames one with its interruptions', () => {
  const [graph] = readSource(
    graphText({
      initial: 'N1',
      N1: ['A>B:x', 'N2 end', 'region In, Out', 'edge Done interrupts region In'],
      N2: ['A>B:y', 'end'],
    }),
  ).document.diagrams;
  const named = (name, { nodes }) => nodes.find((node) => node.name === name);
  const changed = renameRegion(joinRegion(graph, new Set([named('N2', graph).id]), 'In'), 'In', 'Core');
  expect(named('N2', changed).regions).toEqual(['Core', 'Out']);
  expect(named('N1', changed).next.flatMap(({ interrupts }) => interrupts?.region ?? [])).toEqual(['Core']);
  expect(() => renameRegion(graph, 'In', 'Out')).toThrow('already has a region');
});

it('adds another document under free names, with its own channels', () => {
  const source = readSource(chartText('A>B:x'));
  const other = readSource(`/* mscope: channels async */\n${graphText({ initial: 'N1', N1: ['A>B:y', 'end'] })}`);
  const { document } = readSource(updateSource(source, mergeDocument(source.document, other.document)).text);
  expect(new Set(document.diagrams.map(({ name }) => name)).size).toBe(3);
  expect(document.diagrams.map((one) => settingsOf(document, one).architecture.channels)).toEqual([
    'fifo',
    'async',
    'async',
  ]);
});
