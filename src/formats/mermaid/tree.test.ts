import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sequenceSamples } from '../../testing/sequence-samples';
import { mscgen } from '../mscgen';
import { mermaid } from '.';

const roles = (language, text) =>
  language.tokensOf(text).map(({ role, start, end }) => `${role} ${text.slice(start, end)}`);

/** Checks that nodes and tokens are in order, and that only white space lies between them. */
function expectLossless(language, text) {
  const [before, after] = ['before\n', '\nafter'];
  const file = before + text + after;
  let reached = before.length;
  const visit = (node) => {
    expect(node.start).toBe(node.tokens[0].start);
    for (const { start, end } of node.tokens) {
      expect(start >= reached && end > start && file.slice(reached, start).trim() === '', text).toBe(true);
      reached = end;
    }
    node.children?.forEach(visit);
    expect(node.end).toBe(reached);
  };
  const tree = language.syntax(file, { start: before.length, end: before.length + text.length });
  tree.forEach(visit);
  // An mscgen diagram ends at its closing brace.
  if (language === mermaid || tree.at(-1)?.kind !== 'end') expect(file.slice(reached).trim(), text).toBe('after');
}

const xu = 'xu { hscale="2"; a, b [label="B"]; # c\n a alt b [label="x"] { a -x b /* d */; ---; b << *, a box b; }; }';
const pieces = [
  '',
  '"',
  ';',
  '\n',
  '\r\n',
  '{',
  '}',
  '#',
  '%%{',
  '@{',
  '/*',
  ':',
  ',',
  ' as ',
  '\u00a0',
  '😀',
  'end',
  '\\',
];

describe.each([
  ['Mermaid', mermaid, sequenceSamples.mermaid],
  ['mscgen', mscgen, sequenceSamples.mscgen],
  ['xù', mscgen, xu],
])('%s', (_, language, sample) => {
  test('the tree loses nothing, however the text is damaged', () => {
    expectLossless(language, sample);
    const damage = fc.tuple(fc.nat(sample.length), fc.nat(6), fc.constantFrom(...pieces));
    fc.assert(
      fc.property(fc.array(damage, { maxLength: 6 }), (cuts) =>
        expectLossless(
          language,
          cuts.reduce((text, [at, length, piece]) => text.slice(0, at) + piece + text.slice(at + length), sample),
        ),
      ),
    );
  });
});

test('a block holds its contents, its further operands and its end', () => {
  const text = 'sequenceDiagram\nalt x\nA->>B: m\nelse\nend\nB->>A: n';
  const tree = mermaid.syntax(text, { start: 0, end: text.length });
  expect(tree.map(({ kind }) => kind)).toEqual(['head', 'fragment', 'message']);
  expect(tree[1].children.map(({ kind }) => kind)).toEqual(['message', 'operand', 'end']);
});

test('tokens say what they mean', () => {
  expect(roles(mermaid, 'A B //- +C: hi; %% why')).toEqual([
    'receiver A B',
    'arrow //-',
    'activation +',
    'sender C',
    'punctuation :',
    'label hi',
    'punctuation ;',
    'comment %% why',
  ]);
  expect(roles(mermaid, 'box Aqua Front')).toEqual(['keyword box', 'style Aqua', 'label Front']);
  expect(roles(mscgen, 'a <= "b c" [label="x"],')).toEqual([
    'receiver a',
    'arrow <=',
    'sender "b c"',
    'punctuation [',
    'keyword label',
    'punctuation =',
    'label "x"',
    'punctuation ]',
    'punctuation ,',
  ]);
  expect(roles(mscgen, 'a [label=A];')).toContain('name A');
});
