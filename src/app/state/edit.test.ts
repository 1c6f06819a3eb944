import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { checks } from '../../analysis/checks';
import { readSource } from '../../formats';
import { withoutIds } from '../../testing/build';
import { dice } from '../../testing/random';
import { randomEdit } from '../../testing/random-edits';
import { exampleTexts } from '../files/example-texts';
import { edit, travel } from './edit';
import { editor, setEditor, useEditor } from './store';

vi.mock('./findings', () => ({ checkOnce() {} }));

const texts = [
  ...[...exampleTexts].filter(([path]) => !path.endsWith('.bp')).map(([, text]) => text),
  ...checks.filter(({ example }) => example.extension !== 'bp').map(({ example }) => example.text),
];

function open(text) {
  setEditor({ text, source: readSource(text), error: undefined });
  useEditor.temporal.getState().clear();
}

it('loses nothing in 10,000 random edits with undo, redo, save and reopen', () => {
  let applied = 0;
  fc.assert(
    fc.property(
      fc.constantFrom(...texts, 'sequenceDiagram\nA->>B: x\n', 'msc { a, b; a->b [label="x"]; }'),
      dice,
      dice,
      (first, rolls, more) => {
        const [roll, choose] = [rolls(), more()];
        let [history, at] = [[first], 0];
        open(first);
        for (let step = 0; step < 100; step++) {
          const kind = choose(20);
          if (kind < 2) [at] = [Math.max(0, at - 1), travel('undo')];
          else if (kind < 4) [at] = [Math.min(history.length - 1, at + 1), travel('redo')];
          else if (kind < 5) {
            const { text, source } = editor();
            open(text);
            expect(withoutIds(editor().source.document), text).toEqual(withoutIds(source.document));
            [history, at] = [[text], 0];
          } else if (edit((document) => randomEdit(roll, document)) && editor().text !== history[at]) {
            history = [...history.slice(0, ++at), editor().text];
            applied++;
          }
          expect([editor().text, editor().source.text]).toEqual([history[at], history[at]]);
        }
      },
    ),
    { numRuns: 280 },
  );
  expect(applied).toBeGreaterThan(10_000);
});
