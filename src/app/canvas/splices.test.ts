import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { accept } from '../../analysis/acceptances';
import { fixesFor } from '../../fixes';
import { Audit } from '../../fixes/verify';
import { readSource } from '../../formats';
import { carrySettings } from '../../model/setting-edits';
import { attempt } from '../../model/well-formed';
import { mermaidRefuses } from '../../testing/mermaid-verdict';
import { dice } from '../../testing/random';
import { randomEdit } from '../../testing/random-edits';
import { samples } from '../../testing/samples';
import { sequenceSamples } from '../../testing/sequence-samples';
import { styledSamples } from '../../testing/styled-samples';
import { harmedLines } from '../../testing/untouched';
import { edit, travel } from '../state/edit';
import '../state/every-language';
import { editor, setEditor } from '../state/store';

vi.mock('../state/findings', () => ({ checkOnce: () => undefined }));

const files = Object.entries({ ...sequenceSamples, ...styledSamples, ...samples });

/** As a file is saved after it has passed through several editors. */
const worn = (text) => `\uFEFF${text.replace(/\n/g, (_, offset) => (offset % 3 ? '\n' : '\r\n'))}`;

/** Makes an edit in the editor and undoes it. Gives the reason if it is refused. */
function tryEdit(source, edited) {
  setEditor({ source, text: source.text, error: undefined });
  if (!edit(() => edited)) return editor().notice.text;
  const { source: after, text } = editor();
  expect(mermaidRefuses(after), text).toBeUndefined();
  expect(harmedLines(source, carrySettings(source.document, edited), text), text).toEqual([]);
  expect(text.startsWith('\uFEFF')).toBe(source.text.startsWith('\uFEFF'));
  if (text !== source.text) travel('undo');
  expect(editor().text).toBe(source.text);
}

test('any canvas edit leaves the rest of the file alone, keeps it valid, and can be undone', () => {
  const sources = files.flatMap(([, text]) => [readSource(text), readSource(worn(text))]);
  fc.assert(
    fc.property(dice, (newRoll) => {
      const roll = newRoll();
      for (let count = 0; count < 3; count++) {
        const source = roll.pick(sources);
        const edited = attempt(() => randomEdit(roll, source.document));
        expect((edited && tryEdit(source, edited)) ?? '').toMatch(/^$|has no|cannot be added|in that order/);
      }
    }),
  );
});

test.each(files)('so does every fix and every Accept in %s', (_, text) => {
  const source = readSource(worn(text));
  const audit = new Audit(source.document);
  for (const finding of audit.findings) {
    expect(tryEdit(source, accept(source.document, finding, 'known'))).toBeUndefined();
    // The editor does not offer a fix that needs what the language lacks.
    for (const { document } of fixesFor(audit, finding)) expect(tryEdit(source, document) ?? '').toMatch(/^$|has no/);
  }
});
