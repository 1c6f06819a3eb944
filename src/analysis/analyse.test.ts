import { expect, it } from 'vitest';
import { race } from '../checks/race';
import { readSource } from '../formats';
import { analyseText, chartText, racePairs } from '../testing/build';
import { analyse } from './analyse';

const diagram = (title, ...lines) => ['```mermaid', 'sequenceDiagram', `title ${title}`, ...lines, '```\n'].join('\n');
const graph = (name, ...charts) =>
  `msc ${name};\ninitial connect N0;\n${charts.map((chart, at) => `N${at}: reference ${chart} connect N${at + 1};\n`).join('')}N${charts.length}: final;\nendmsc;\n`;

it('gives each diagram its own budget and verdict', () => {
  const choices = Array.from(
    { length: 30 },
    (_, at) => `alt\nP${at % 5}->>Q: a${at}\nelse\nQ->>P${at % 3}: b${at}\nend`,
  );
  const racing = ['X->>Y: x', 'Z->>Y: y'];
  const text = diagram('First', ...racing) + diagram('Costly', 'loop', ...choices, 'end') + diagram('Last', ...racing);
  const { findings, incomplete } = analyse(readSource(text).document, { checks: [race], budget: 200 });
  expect(incomplete).toMatchObject([{ check: 'race', diagram: 'Costly', gaveUp: true }]);
  expect(findings.map((finding) => finding.diagram).filter((name) => name !== 'Costly')).toEqual(['First', 'Last']);
});

it('finds the divergences between namesakes in each diagram', () => {
  const text = diagram('One', 'loop', 'A-)B: metrics', 'end') + diagram('Two', 'loop', 'A-)B: upload', 'end');
  expect(analyseText(text, 'divergence').findings.map((finding) => finding.diagram)).toEqual(['One', 'Two']);
});

it('reports a race in a shared chart once, with the pairs of every graph', () => {
  const charts = chartText('A>B:x', 'Ex') + chartText('D>B:y', 'Why') + chartText('C>B:z', 'Shared');
  const results = analyseText(graph('One', 'Ex', 'Shared') + graph('Two', 'Why', 'Shared') + charts, 'race');
  expect(results.findings).toHaveLength(1);
  expect(racePairs(results)).toEqual(['B?x ~ B?z', 'B?y ~ B?z']);
});
