import { ChangeSet } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PaneText } from './pane-text';

const pieces = fc.array(fc.constantFrom('a', 'é', '\n', '\r\n'), { maxLength: 12 });

test('typing changes only what was typed over', () =>
  fc.assert(
    fc.property(fc.constantFrom('', '\uFEFF'), pieces, fc.nat(), fc.nat(), (mark, parts, one, other) => {
      const [from, to] = [one, other].map((at) => at % (parts.length + 1)).sort((a, b) => a - b);
      const [head, tail] = [mark + parts.slice(0, from).join(''), parts.slice(to).join('')];
      const text = new PaneText(mark + parts.join(''));
      expect(text.inPane(head.length)).toBe(from);
      expect(text.after(ChangeSet.of({ from, to, insert: 'x' }, parts.length))).toBe(`${head}x${tail}`);
    }),
  ));

test('a new line ends like its neighbour', () =>
  expect(new PaneText('a\nb\r\n').after(ChangeSet.of({ from: 3, insert: '\nc' }, 4))).toBe('a\nb\r\nc\r\n'));
