import { describe, expect, test } from 'vitest';
import { check, convert, render } from '..';
import { relabel } from '../model/chart-edits';
import { replaceDiagram } from '../model/document-edits';
import { rowsOf } from '../model/rows';
import { readSource, updateSource } from '.';

const fence = (...lines) => `\`\`\`mermaid\nsequenceDiagram\n${lines.join('\n')}\n\`\`\`\n`;
const msc = (name, ...lines) => `msc ${name};\n${lines.join('\n')}\nendmsc;\n`;
const good = msc('Good', 'A: out ping to env;');

function outcome(text) {
  const { diagrams, error, errors } = check(text);
  expect(error).toEqual(errors?.[0]);
  return [diagrams.map(({ name }) => name), errors?.map(({ line }) => line)];
}

describe('a broken diagram hides no other', () => {
  const markdown = fence('alt x', 'A->>B: x') + fence('A->>B: ping') + fence('A->>B: x', 'end');
  const z120 = msc('Bad', 'A: out x;', 'A: out y to env', 'A: in;') + good;

  test.each([
    ['in Markdown', markdown, [['Diagram 2'], [3, 13]]],
    ['in Z.120, with each of its errors', z120, [['Good'], [2, 3, 4]]],
    ['that has no end', `msc Bad;\nA: out x to env;\n${good}`, [['Good'], [3]]],
    ['by its annotation', fence('%% mscope: channels lifo', 'A->>B: x') + fence('A->>B: x'), [['Diagram 2'], [3]]],
    ['by its annotation in Z.120', msc('Bad', '/* mscope: channels lifo */') + good, [['Good'], [2]]],
    ['by a forgotten quote', msc('Bad', "A: action 'x;") + msc('Good', "A: action 'y';"), [['Good'], [2]]],
  ])('%s', (_, text, expected) => expect(outcome(text)).toEqual(expected));

  test.each([markdown, z120])('and an edit of another leaves it as it is (%#)', (text) => {
    const source = readSource(text);
    const [chart] = source.document.diagrams;
    const edited = replaceDiagram(source.document, relabel(chart, rowsOf(chart)[0].id, 'pong'));
    expect(updateSource(source, edited).text).toBe(text.replace('ping', 'pong'));
  });

  test('but only a call that names a good diagram gets past it', async () => {
    expect(() => convert(z120, { to: 'mermaid' })).toThrow('3 errors');
    await expect(render(z120)).rejects.toThrow('3 errors');
    expect(await render(z120, { diagram: 'Good' })).toContain('ping');
  });
});

test('a faulty setting of the whole file leaves nothing to check', () =>
  expect(outcome(`/* mscope: channels lifo */\n${good}`)).toEqual([[], [1]]));

test('a forgotten quote is blamed where it is, and a string may still have several lines', () =>
  expect(
    check(msc('M', "A: action 'a\nb';", "A: action 'x;", 'A: out m to env;', "A: action 'y';")).errors,
  ).toMatchObject([{ line: 4, column: 11, message: "This text has no closing '." }]));
