import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sequenceSamples } from '../../testing/sequence-samples';
import { syntax, tokensOf } from './tree';

const statements = [
  ...sequenceSamples.plantuml.split('\n').filter((line) => !line.startsWith('@')),
  '& {a} "Web shop" as W <-[#red]- B & C --++ #gold [[x]] : **y**',
  'A -> \\',
  "/' a '/ A ->] /' b '/",
  "/' open",
  "closed '/",
  'note left of A #red',
  'end note',
  'participant P <<x>> order 3 [',
  ']',
  'skinparam x {',
  '}',
  '!procedure $p()',
  '!endprocedure',
  'box "B" #red',
  'end box',
  '== a ==',
  '... a ...',
];

const tokensIn = (nodes) => nodes.flatMap(({ tokens, children = [] }) => [...tokens, ...tokensIn(children)]);

test('the tokens of any text are in order, and only white space lies between them', () => {
  const cut = fc.tuple(fc.constantFrom(...statements), fc.nat(80), fc.constantFrom('', '', '"', ' ', '\\', ':', '\t'));
  const line = cut.map(([text, at, typed]) => text.slice(0, at) + typed + text.slice(at));
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 30, size: 'max' }),
      fc.constantFrom('\n', '\r\n', '\n\n  '),
      (lines, lineEnd) => {
        const text = ['@startuml', ...lines, '@enduml'].join(lineEnd);
        let reached = 0;
        for (const { start, end } of tokensIn(syntax(text, { start: 0, end: text.length }))) {
          expect(reached <= start && start < end && text.slice(reached, start).trim() === '', text).toBe(true);
          reached = end;
        }
        expect(reached).toBe(text.length);
      },
    ),
  );
});

test.each([
  ['A <- B ++ : x y', 'receiver A|arrow <-|sender B|activation ++|punctuation :|label x y'],
  ['actor "A b" as A order 1 #red', 'keyword actor|name "A b"|keyword as|participant A|style order 1|style #red'],
  ['alt#Gold #red paid', 'keyword alt|style #Gold|style #red|label paid'],
  [
    'note over A, B\n x\n y\nend note',
    'keyword note|keyword over|participant A|punctuation ,|participant B|label x\n y|keyword end note',
  ],
  ['A -> \\\n  B', 'sender A|arrow ->|punctuation \\|receiver B'],
])('the tokens of %j', (text, expected) =>
  expect(
    tokensOf(text)
      .map(({ role, start, end }) => `${role} ${text.slice(start, end)}`)
      .join('|'),
  ).toBe(expected),
);

test('a fragment holds its contents, operands and end', () => {
  const text = 'alt a\nA -> B\nelse\nend\nB -> A';
  expect(syntax(text, { start: 0, end: text.length })).toMatchObject([
    { kind: 'fragment', children: [{ kind: 'message' }, { kind: 'operand' }, { kind: 'end' }] },
    { kind: 'message' },
  ]);
});
