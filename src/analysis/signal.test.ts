import { expect, test } from 'vitest';
import { readSource } from '../formats';
import { analyseText } from '../testing/build';
import { analyse } from './analyse';
import { askAboutCalls } from './ask-about-calls';
import { withBlockingCalls } from './blocking-calls';
import { entriesOf } from './entries';

const mermaid = (body) => `sequenceDiagram\n${body.replaceAll('; ', '\n')}`;
const severities = (check, body) => analyseText(mermaid(body), check).findings.map(({ severity }) => severity);

test('a race is a note when its message comes from an actor that never receives', () => {
  expect(severities('race', 'actor U; A->>B: x; U->>B: y')).toEqual(['note']);
  expect(severities('race', 'actor U; A->>B: x; U->>B: y; B->>U: z')).toEqual(['warning']);
  expect(severities('race', 'A->>B: x; U->>B: y')).toEqual(['warning']);
});

test.each([
  ['loop for each item; A->>B: x; end', 'note'],
  ['loop 3 times; A->>B: x; end', 'note'],
  ['loop for each minute; A->>B: x; end', 'warning'],
  ['loop forever; loop 3 times; A->>B: x; end; end', 'warning'],
])('the divergence of “%s” is a %s', (body, severity) => expect(severities('divergence', body)).toEqual([severity]));

test('a choice is a note when all its initiators but one go on alike', () => {
  expect(severities('non-local-choice', 'alt; A->>B: x; else; A->>B: y; end; C->>D: z')).toEqual(['note']);
  expect(severities('non-local-choice', 'alt; A->>B: x; C->>D: v; else; A->>B: y; C->>D: w; end')).toEqual(['warning']);
});

test('the channels of one loop are one entry', () => {
  const entries = entriesOf(analyseText(mermaid('loop; A--)B: x; A--)C: y; end'), 'divergence'));
  expect(entries).toMatchObject([{ heading: { title: 'A loop fills 2 channels.' }, findings: [{}, {}] }]);
});

test('calls without replies are one question, whose answer removes their warnings', () => {
  const { document } = readSource(mermaid('A->>B: x; A->>C: y; C->>B: z; A->>D: u; A->>E: v; E->>D: w'));
  const { findings } = analyse(document);
  const results = { findings, question: askAboutCalls(document, findings) };
  expect(entriesOf(results)).toMatchObject([{ isQuestion: true, findings: [{ check: 'race' }, { check: 'race' }] }]);
  expect(analyse(withBlockingCalls(document, results.question.calls)).findings).toEqual([]);
});
