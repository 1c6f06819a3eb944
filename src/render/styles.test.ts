import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSource } from '../formats';
import { distanceToLine } from '../layout/box';
import { layoutChart } from '../layout/chart';
import { arrowOf, textBoxOf } from '../layout/chart-places';
import { fonts, textBlock } from '../layout/text';
import { chartText } from '../testing/build';
import { contrast, fillFor, inkFor, tintFor } from './author-colours';
import { chartScene } from './chart-scene';
import { noOverlay, tintOverlay } from './marks';
import { palettes } from './palette';

const chartOf = (text) => readSource(text).document.diagrams[0];
const plantuml = (...lines) => chartOf(['@startuml', ...lines, '@enduml'].join('\n'));
const withChildren = (shape) => [shape, ...(shape.children ?? []).flatMap(withChildren)];
const shapesOf = (chart, overlay = noOverlay) =>
  chartScene(layoutChart(chart), { palette: palettes.light, overlay }).shapes.flatMap(withChildren);
const textsOf = (chart) => shapesOf(chart).flatMap(({ text }) => text ?? []);
const lookOf = (chart, text) => shapesOf(chart).find((shape) => shape.text === text).attributes;

it('draws styles of text, in a guard too', () => {
  const chart = plantuml('alt is **ready**', 'A -> B: //slowly// ""call()"" <color:blue>now</color>', 'end');
  expect(lookOf(chart, 'ready').fontWeight).toBe(700);
  expect(lookOf(chart, 'slowly').fontStyle).toBe('italic');
  expect(lookOf(chart, 'call()').fontFamily).toContain('monospace');
  expect(lookOf(chart, 'now').fill).toBe('#0000ff');
});

it('numbers lists, and lines up the cells of a table', () => {
  const chart = plantuml(
    'note over A',
    '# one',
    '## inner',
    '# two',
    '* dot',
    '|= a |= b |',
    '| longer | c |',
    'end note',
  );
  expect(textsOf(chart).join(' ')).toBe('1. one 1. inner 2. two • dot a b longer c A');
  const xOf = (text) => shapesOf(chart).find(({ children }) => children?.[0].text === text).attributes.x;
  expect(xOf('b')).toBe(xOf('c'));
  expect(xOf('inner')).toBeGreaterThan(xOf('two'));
});

it('links only to the web and to mail', () => {
  const addresses = [
    'https://example.org',
    'HTTP://example.org',
    'mailto:a@example.org',
    'javascript:go',
    'file:///a',
    '/b',
  ];
  const chart = plantuml(
    ...addresses.flatMap((to, index) => [`participant P${index} [[${to}]]`, `A -> B: [[${to} x]]`]),
  );
  const safe = addresses.slice(0, 3);
  expect(shapesOf(chart).flatMap(({ attributes }) => attributes.href ?? [])).toEqual([...safe, ...safe]);
});

it('draws a rect as a tint, with no frame or word', () => {
  const chart = chartOf('sequenceDiagram\nrect rgb(240, 255, 240)\nA->>B: m\nend\n');
  expect(textsOf(chart)).toEqual(['m', 'A', 'B']);
  const fills = shapesOf(chart).filter(({ key }) => /tint|backing/.test(key));
  expect(fills.map(({ attributes }) => attributes.fill)).toEqual(['#f0fff0', '#f0fff0']);
});

it('draws each title, caption and number once, inside the picture', () => {
  const chart = plantuml(
    ...['header Top', 'footer Bottom', 'legend Key', 'autonumber', 'box Site', 'queue A', 'entity B <<db>>', 'end box'],
    ...['group Setup [once]', 'A -> B: m', 'end'],
  );
  expect(textsOf(chart).sort()).toEqual([
    '1',
    'A',
    'B',
    'Bottom',
    'Key',
    'Setup',
    'Site',
    'Top',
    '[once]',
    'm',
    '«db»',
  ]);
  const { top, bottom } = layoutChart(chart).bounds;
  expect(shapesOf(chart).filter(({ attributes: { y } }) => y < top || y > bottom)).toEqual([]);
});

it('gives each activation its place and colour', () => {
  const chart = plantuml('A -> B ++ #gold: m', 'activate B #pink', ...Array(3).fill('activate B'), 'B -> A: n');
  const { bars } = layoutChart(chart);
  expect(new Set(bars.map(({ left }) => left)).size).toBe(5);
  expect(bars.flatMap(({ fill }) => fill ?? [])).toEqual(['#ffd700', '#ffc0cb']);
});

it('sets a finding apart from an arrow that its author made red', () => {
  const chart = plantuml('A -[#red]> B: m', 'A -[#red]> B: <color:blue>n');
  const { id } = chart.items[2];
  const shapes = shapesOf(chart, tintOverlay([id], 'error'));
  expect(shapes.filter(({ key }) => key.endsWith('glow')).map(({ key }) => parseInt(key))).toEqual([id]);
  expect(shapes.find(({ text }) => text === 'n').attributes.fill).toBeUndefined();
});

it.each(['light', 'dark'])('keeps any colours legible in the %s theme', (theme) => {
  const palette = palettes[theme];
  const colour = fc.stringMatching(/^#[0-9a-f]{6}([0-9a-f]{2})?$/);
  fc.assert(
    fc.property(colour, colour, (back, text) => {
      const fill = fillFor(back, palette, '');
      expect(contrast(fill, palette.ink)).toBeGreaterThanOrEqual(7);
      expect(contrast(fill, inkFor(text, palette, '', fill))).toBeGreaterThanOrEqual(4.5);
      for (const tone of ['error', 'warning', 'note', 'remedy'])
        expect(contrast(tintFor(back, palette), palette[tone])).toBeGreaterThanOrEqual(3);
    }),
  );
});

it.each(['TransferRecipientData', 'snake_case_name_of_a_field', '/api/v2/bulk-transfers/{id}', '1,000,000,000,000'])(
  'keeps %s whole',
  (word) => {
    for (const markup of [undefined, { spans: [{ start: 2, end: 9, bold: true }] }])
      expect(textBlock(`send ${word} again`, fonts.label, 60, [], markup).lines).toEqual(['send', word, 'again']);
  },
);

it.each([
  'A!x>B A>B:overtaking B?x<A',
  'A!x>B A!second>B A!third>B B?x<A B?second<A B?third<A',
  'A!x>B B!crossing>A B?x<A A?crossing<B',
])('keeps labels off other arrows in %s', (body) => {
  const sends = layoutChart(chartOf(chartText(body))).rows.filter(({ text }) => text);
  for (const box of sends) {
    const { left, right, top, bottom } = textBoxOf(box);
    for (const other of sends.filter((one) => one !== box))
      for (let x = left; x <= right; x += 2)
        expect(distanceToLine({ x, y: (top + bottom) / 2 }, arrowOf(other))).toBeGreaterThan(8);
  }
});
