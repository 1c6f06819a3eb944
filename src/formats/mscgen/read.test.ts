import { expect, test } from 'vitest';
import { Reading } from '../sequence/builder';
import { readMscgen } from './read';

function read(...lines) {
  const text = lines.join('\n');
  const reading = new Reading(text);
  const chart = readMscgen(reading, { start: 0, end: text.length }).builder.finish('Chart');
  const errors = reading.errors.map(({ offset, message }) => `${text.slice(0, offset).split('\n').length} ${message}`);
  return { chart, errors };
}

const outline = (items) =>
  items
    .map((item) =>
      item.kind === 'fragment'
        ? `${item.operator}(${item.operands.map(({ guard, items }) => `${guard}: ${outline(items)}`).join(' | ')})`
        : `${{ send: '!', receive: '?', note: '#' }[item.kind]}${item.label}`,
    )
    .join(' ');

test('each error stands at its cause, and reading goes on', () => {
  const { chart, errors } = read(
    'msc { a, b;',
    'a -> b [label="one];',
    'a -> b [label="two"]',
    'a ~ b;',
    'b -> a [label="three"];',
    'a -> c; }',
  );
  expect(errors).toEqual([
    '2 This has no closing quotation mark.',
    '3 Expected “,” or “;” after this statement.',
    '4 Expected an arrow such as “=>”, or a box, but found “~”.',
    '6 There is no entity named c.',
  ]);
  expect(outline(chart.items)).toContain('!two ?two !three ?three');
  expect(read('msc { a, b;', 'a -> b;').errors).toEqual(['1 This has no closing “}”.']);
  expect(read('msc { a [label], b;', 'a -> b; }').errors).toHaveLength(1);
});

test('a string may span lines', () => {
  expect(read('msc { a; a -> a [label="x', '  y"]; }').chart.items[0].label).toBe('x\ny');
});

test.each([
  ['a alt b [label=p] { a -> b [label=x]; --- [label=q]; b -> a [label=y]; };', 'alt(p: !x ?x | q: !y ?y)'],
  ['a alt b [label=p] { a -> b [label=x]; }; a else b [label=q] { b -> a [label=y]; };', 'alt(p: !x ?x | q: !y ?y)'],
  ['a alt b [label=p] { a -> b [label=x]; a else b [label=q] { b -> a [label=y]; }; };', 'alt(p: !x ?x | q: !y ?y)'],
  [
    'a loop b { a opt b { a -> b [label=x, arcskip=3]; }; --- [label=y]; }; a ref b [label=z];',
    'loop(: opt(: !x ?x) #y) #z',
  ],
])('xù’s inline expressions are fragments: %s', (body, expected) => {
  const { chart, errors } = read(`xu { a, b; ${body} }`);
  expect([outline(chart.items), errors]).toEqual([expected, []]);
});

test('a crossed arc is lost, in either direction and as a broadcast', () => {
  const { items } = read('msc { a [label="Ann"], b, c; a x- b; b -x *; }').chart;
  expect(items.map(({ kind, outside }) => `${kind} ${outside.kind} ${outside.addressee}`)).toEqual([
    'send lost Ann',
    'send lost Ann',
    'send lost c',
  ]);
});

test('colours and links are kept', () => {
  const { items } = read('msc { a; a box a [textbgcolour="#ff7f7f", linecolor=red, url="https://e.org"]; }').chart;
  expect(items[0].appearance).toEqual({ fill: '#ff7f7f', line: '#ff0000', link: 'https://e.org' });
});
