import { describe, expect, test } from 'vitest';
import { rowsOf } from '../../model/rows';
import { analyseText } from '../../testing/build';
import { Reading } from '../sequence/builder';
import { positionFinder } from '../source';
import { readPlantUml } from './read';

const uml = (body) => `@startuml\n${body}\n@enduml\n`;

function read(body) {
  const text = uml(body);
  const reading = new Reading(text);
  const { builder } = readPlantUml(reading, { start: 0, end: text.length });
  const errors = reading.errors.map(({ offset }) => Object.values(positionFinder(text)(offset)).join(':'));
  return { chart: builder?.finish('D'), errors };
}

function messages(body) {
  const { chart, errors } = read(body);
  const rows = rowsOf(chart);
  const name = (id) => chart.lifelines.find((lifeline) => lifeline.id === id).name;
  const other = ({ partner, outside }) =>
    outside
      ? `${outside.kind} ${outside.addressee ?? ''}`.trim()
      : name(rows.find(({ id }) => id === partner).lifeline);
  expect(errors).toEqual([]);
  return rows.flatMap((row) =>
    row.kind === 'send' ? `${name(row.lifeline)}>${other(row)}` : row.outside ? `env>${name(row.lifeline)}` : [],
  );
}

const names = (body) => read(body).chart.lifelines.map(({ name }) => name);
const first = (body) => read(body).chart.items[0];

describe('messages', () => {
  test.each([
    ['A -> B\nA <- B\nA //-- B\nA -\\ B\nA o<->o B', 'A>B,B>A,B>A,A>B,A>B'],
    ['A ->x B\nA x<- B\nA -x B\nA x-> B\nA ->x]', 'A>lost B,B>lost A,A>lost B,A>B,A>lost'],
    ['[-> A\nA ->]\n?<- A\nA <-?\n[o-> A\n[-[#red]> A', 'env>A,A>env,A>env,env>A,env>A,env>A'],
    ['{a} A -> B\n& {b} B {c} -> C {d} : x\n{a} <-> {b} : 5 s', 'A>B,B>C'],
    ['A [#123456]-> B\nA[#0f0]-->B\nA <[#000]- B\nA [#000,bold]->x B', 'A>B,A>B,B>A,A>lost B'],
    ['A -> B & C : x\nA -[hidden]> B', 'A>B,A>C'],
    ['box->xavier\nend -> title', 'box>xavier,end>title'],
    ["A -> B /' why '/\n/' a\nb '/ B -> \\\n C", 'A>B,B>C'],
    ['activate A\nA -> B\nreturn', 'A>B,B>A'],
    ['A -> B ++\nB -> C ++\nreturn\nreturn', 'A>B,B>C,C>B,B>A'],
    ['A -> B\nB ++\nB -> C\nreturn', 'A>B,B>C,B>A'],
    ['autoactivate on\nA -> B\nB -> C\nC --> B\nreturn', 'A>B,B>C,C>B,B>A'],
    ['[-> A +\nA -> B\nreturn', 'env>A,A>B,A>env'],
    ['[-> A ++\nreturn', 'env>A,A>env'],
    ['A -> B ++\nB -> C --++\nreturn', 'A>B,B>C,C>B'],
    ['alt (a)\nA -> B\nelse (b)\nA -> C\nend', 'A>B,A>C'],
    ['skinparam sequence {\nArrow {\nFontSize 9\n}\nLine {\n}\n}\nA -> B', 'A>B'],
  ])('%j', (body, expected) => expect(messages(body).join()).toBe(expected));

  test.each([
    ['[-> A + : x', ['activates']],
    ['-> A+ #red', ['activates']],
    ['A ->] - : x', ['deactivates']],
    ['[-> A *', ['creates']],
    ['A ->]!', ['destroys']],
    ['[-> A +- : x', ['activates']],
    ['[-> A --- : x', ['deactivates']],
  ])('at the edge of the diagram one sign is enough: %s', (line, effects) => {
    const { arrow } = first(line);
    expect(Object.keys(arrow).filter((key) => arrow[key])).toEqual(effects);
  });

  test('slanted messages on one row cross', () =>
    expect(read('A ->(40) B : x\n& B ->(40) A : y').chart.items.map(({ kind, label }) => `${kind} ${label}`)).toEqual([
      'send x',
      'send y',
      'receive x',
      'receive y',
    ]));

  test('numbering stops and resumes', () =>
    expect(
      read('autonumber 10 5\nA -> B\nautonumber stop\nA -> B\nautonumber resume\nA -> B')
        .chart.items.filter(({ kind }) => kind === 'send')
        .map(({ number }) => number),
    ).toEqual(['10', undefined, '15']));
});

describe('participants', () => {
  test.each([
    ['participant “Web shop” as W\nW -> B', ['Web shop', 'B']],
    ['A -> B\nnote over A [[http://example.org]] : x\nnote over B <<warn>> : y', ['A', 'B']],
    ['participant A order 2\nparticipant B order -1\nC -> A', ['B', 'C', 'A']],
    ['A -> B\nparticipant A', ['B', 'A']],
    ['participant A\nparticipant B\ncreate A\nB -> A', ['A', 'B']],
    ['participant P [\n=Title\n----\n""Sub""\n]', ['Title\n\nSub']],
    ['"load__all__rows" -> B as "Bank"', ['load__all__rows', 'Bank']],
  ])('%j', (body, expected) => expect(names(body)).toEqual(expected));

  test('boxes nest, and hold those that are first mentioned in them', () =>
    expect(
      read('box Outer #red\nbox "Inner"\nactor A\nend box\nB -> A\nend box\nC -> A').chart.lifelines.map(
        ({ box }) => box,
      ),
    ).toMatchObject([{ title: 'Inner' }, { title: 'Outer', appearance: { fill: '#ff0000' } }, undefined]));

  test.each([
    ['<size:12>Back office</size> #red', { title: 'Back office', appearance: { fill: '#ff0000' } }],
    ['Our <b>shop</b>', { title: 'Our shop', markup: { spans: [{ start: 4, end: 8, bold: true }] } }],
    ['<&cloud> Shop#red', { title: 'Shop', appearance: { fill: '#ff0000' } }],
    ['load < 5', { title: 'load < 5' }],
    ['"Shop" and "Bank"', { title: '"Shop" and "Bank"' }],
    ['Shop <<cloud>>', { title: 'Shop <<cloud>>' }],
    ['"Shop" <<cloud>>', { title: 'Shop', appearance: { stereotype: 'cloud' } }],
    ['Shop <<(C,#red) cloud>>', { title: 'Shop', appearance: { stereotype: 'cloud' } }],
  ])('box %s', (written, box) => {
    const { chart, errors } = read(`box ${written}\nparticipant A\nend box`);
    expect(errors).toEqual([]);
    expect(chart.lifelines[0].box).toMatchObject(box);
  });
});

describe('styles', () => {
  test.each([
    [
      '**a** //b//',
      'a b',
      [
        { start: 0, end: 1, bold: true },
        { start: 2, end: 3, italic: true },
      ],
    ],
    [
      '<color:red>a<b>b</color>',
      'ab',
      [
        { start: 0, end: 1, colour: '#ff0000' },
        { start: 1, end: 2, colour: '#ff0000', bold: true },
      ],
    ],
    ['[[http://a.b{tip} see]]', 'see', [{ start: 0, end: 3, link: 'http://a.b' }]],
    ['a\\n""b""', 'a\nb', [{ start: 2, end: 3, code: true }]],
    ['http://a and http://b, 2 ** 3', 'http://a and http://b, 2 ** 3'],
    ['~**a~** <U+003C>b> List<T>', '**a** <b> List<T>'],
  ])('%s', (written, label, spans) => {
    const send = first(`A -> B : ${written}`);
    expect([send.label, send.markup?.spans]).toEqual([label, spans]);
  });

  test('a note keeps its indentation, lists and tables', () =>
    expect(
      first("note over A\n  a\n    b\n  ' why\n  ** c\n  # d\n  |= e |= f |\n  | g | h |\nend note"),
    ).toMatchObject({
      label: 'a\nb\nc\nd\ne\tf\ng\th',
      markup: {
        lines: [
          { line: 1, indent: 2 },
          { line: 2, kind: 'bullet', indent: 2 },
          { line: 3, kind: 'numbered', indent: 1 },
          { line: 4, kind: 'head-row' },
          { line: 5, kind: 'row' },
        ],
      },
    }));

  test('shapes keep their colours, links and stereotypes', () => {
    const { chart } = read(
      'actor A <<(C,#ADD1B2) user>> [[http://a]] #00f\nA -[#red]> A\ngroup#Gold #white Pay [twice]\nend',
    );
    expect(chart.lifelines[0].appearance).toEqual({ stereotype: 'user', link: 'http://a', fill: '#0000ff' });
    expect(chart.items[0].appearance).toEqual({ line: '#ff0000' });
    expect(chart.items[2]).toMatchObject({ title: 'Pay', appearance: { tab: '#ffd700', fill: '#ffffff' } });
  });

  test('a style may stand before the shaft', () =>
    expect(first('A [#102030]--> B')).toMatchObject({ arrow: { dashed: true }, appearance: { line: '#102030' } }));

  test('captions', () =>
    expect(read('header Top\nlegend right\nKey\nendlegend\ncenter footer Foot\nA -> B').chart.captions).toEqual([
      { kind: 'header', text: 'Top' },
      { kind: 'legend', text: 'Key' },
      { kind: 'footer', text: 'Foot' },
    ]));
});

describe('each error is reported once, where its cause is', () => {
  test.each([
    ['participant "Web shop as W\nparticipant "Bank" as B', ['2:13']],
    ['A -> B : x\nB -> Audio-Service : y\nB - C : z\nB -> C later', ['3:11', '4:3', '5:8']],
    ['A -> B\nnote over A\nsome words\nB -> A', ['3:1']],
    ['A -> B\nnote over A\nwords\nB -> A\nnote over B\nwords\nend note', ['3:1']],
    ['A -> B\nnote abov A\nsome words\nend note', ['3:6']],
    ['A -> B\naltt x\nB -> A\nelse\nend', ['3:1']],
    ['A -> B\nend\nelse', ['3:1', '4:1']],
    ['participant A\nA [-> B\nA [x-[#red]> B', ['3:1', '4:1']],
    ["A -> B\n/' open", ['3:1']],
    ['participant A\nreturn', ['3:1']],
  ])('%j', (body, expected) => expect(read(body).errors).toEqual(expected));
});

test.each([
  ['A -> B+ : x', 7, 'the signs are “++”'],
  ['& A <-- "B 2" - #red', 15, 'the signs are “++”'],
  ['A -> B ++- : x', 8, 'the signs are “++”'],
  ['A ->> +B : x', 7, 'after the second participant'],
  ['A-->>-B: x', 6, 'after the second participant'],
  ['A->B-C : x', 5, 'needs quotes'],
  ['box <color:#red>Shop</color>', 12, 'A title with “#” needs quotes'],
  ['and meanwhile', 1, 'begins with “else”'],
  ['option', 1, 'begins with “else”'],
])('%s, which PlantUML refuses too, has its cause', (line, column, cause) => {
  const text = uml(`participant A\npar\n${line}\nend`);
  const reading = new Reading(text);
  readPlantUml(reading, { start: 0, end: text.length });
  expect(reading.errors.map(({ offset, message }) => [positionFinder(text)(offset), message])).toEqual([
    [{ line: 4, column }, expect.stringContaining(cause)],
  ]);
});

test('a `ref over` that names no diagram is a caption', () =>
  expect(analyseText(uml('A -> B : x\nref over A, B : see the handbook')).findings).toEqual([]));

test.each([
  ['...', ''],
  ['... ...', ''],
  ['… …', ''],
  ['...later', 'later'],
  ['... 5 s later ...', '5 s later'],
])('%s is a delay', (line, label) => {
  const { chart, errors } = read(`A -> B: x\n${line}`);
  expect(errors).toEqual([]);
  expect(rowsOf(chart).at(-1)).toMatchObject({ style: 'delay', label });
});
