import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { insertRows, moveRows, newMessage, relabel, removeFromChart } from '../../model/chart-edits';
import { renameDiagram, renameLifelineIn, replaceDiagram } from '../../model/document-edits';
import { rowsOf, withParts } from '../../model/rows';
import { withChannels } from '../../model/setting-edits';
import { attempt } from '../../model/well-formed';
import { withoutIds } from '../../testing/build';
import { dice } from '../../testing/random';
import { randomEdit } from '../../testing/random-edits';
import { eventSample, graphSample, instanceSample, samples } from '../../testing/samples';
import { readSource, sourceFor, updateSource } from '..';

/** The lines that an edit takes away and adds. */
function changes(text, edit, diagram = 0) {
  const source = readSource(text);
  const chart = source.document.diagrams[diagram];
  const edited = edit(chart, source.document);
  const after = updateSource(source, edited.diagrams ? edited : replaceDiagram(source.document, edited)).text.split(
    '\n',
  );
  const removed = text.split('\n').filter((line) => !after.includes(line) || !after.splice(after.indexOf(line), 1));
  return [...removed.map((line) => `-${line}`), ...after.map((line) => `+${line}`)];
}

const labelled = (chart, label) => rowsOf(chart).find((row) => row.label === label).id;
const addMessage = (at) => (chart) =>
  insertRows(chart, at, newMessage(chart.lifelines[0].id, chart.lifelines[1].id, 'new'));

describe('an edit changes only its own lines', () => {
  it.each(samples)('saves an unchanged document as it was', (text) => {
    const source = readSource(text);
    expect(
      updateSource(source, {
        ...source.document,
        diagrams: source.document.diagrams.map((diagram) => ({ ...diagram })),
      }).text,
    ).toBe(text);
  });

  it('adds a message in the author’s style', () => {
    expect(changes(eventSample, addMessage(2))).toEqual(['+  A: out new to B;', '+  B: in new from A;']);
    expect(changes(eventSample, addMessage(4), 1)).toEqual(['+out new to C;', '+in new from B;']);
    expect(changes(instanceSample, addMessage(1))).toEqual([
      '+        out new to Server;',
      '+        in new from Client;',
    ]);
  });

  it('relabels, keeping a comment on the line', () => {
    expect(changes(eventSample, (chart) => relabel(chart, labelled(chart, 'two words'), 'one'))).toEqual([
      "-    B: out 'two words' to A; // keep: trailing",
      "-    A: in 'two words' from B;",
      '+    B: out one to A; // keep: trailing',
      '+    A: in one from B;',
    ]);
  });

  it('deletes, keeping the comment above', () => {
    expect(changes(eventSample, (chart) => removeFromChart(chart, [labelled(chart, 'hello')]))).toEqual([
      '-  A: out hello to B;',
      '-  B: in hello from A;',
    ]);
  });

  it('moves a line without rewriting any', () => {
    expect(changes(eventSample, (chart) => moveRows(chart, withParts(chart, [labelled(chart, 'hello')]), 6))).toEqual(
      [],
    );
  });

  it('follows a renamed lifeline into its gate, and a renamed diagram into references', () => {
    expect(
      changes(instanceSample, (chart, document) => renameLifelineIn(document, [chart.id], 'Client', 'User')),
    ).toContain('+      gate out start to User;');
    expect(changes(graphSample, (chart, document) => renameDiagram(document, chart.id, 'Uno'), 2)).toContain(
      '+L1: (loop <1,inf> Uno) seq (L2 alt L1); // keep: the old notation',
    );
  });

  it('writes the channels as an annotation', () => {
    expect(changes(graphSample, (_, document) => withChannels(document, 'async'))).toEqual([
      '+/* mscope: channels async */',
    ]);
  });

  it('keeps CRLF', () => {
    const source = readSource(eventSample.replaceAll('\n', '\r\n'));
    expect(
      updateSource(source, replaceDiagram(source.document, addMessage(0)(source.document.diagrams[0]))).text,
    ).not.toMatch(/[^\r]\n/);
  });
});

/** What the user drew, without the tags and event names that the printer may add. */
const drawn = (document) =>
  JSON.parse(
    JSON.stringify(document, (key, value) =>
      key === 'tag'
        ? undefined
        : key === 'expression'
          ? withoutIds(value)
          : value?.lifeline && value.kind
            ? { ...value, name: undefined }
            : key === 'orderings'
              ? value.toSorted((one, other) => one.id - other.id)
              : value,
    ),
  );

it('says every random edit, keeps ids and comments, and reads back the same', () => {
  fc.assert(
    fc.property(fc.constantFrom(...samples), dice, (sample, rolls) => {
      const roll = rolls();
      let source = readSource(sample);
      for (let count = 0; count < 12; count++) {
        const edited = attempt(() => randomEdit(roll, source.document));
        if (!edited) continue;
        const before = source.text;
        source = updateSource(source, edited);
        expect(drawn(source.document), `${before}\n=>\n${source.text}`).toEqual(drawn(edited));
        expect(withoutIds(readSource(source.text).document), source.text).toEqual(withoutIds(source.document));
        expect(source.text.match(/keep: [\w ]+\w/g).sort(), source.text).toEqual(
          sample.match(/keep: [\w ]+\w/g).sort(),
        );
      }
      const fresh = sourceFor(source.document);
      expect(sourceFor(readSource(fresh.text).document).text).toBe(fresh.text);
    }),
  );
});

it('writes a chart anew, with its comments, where its layout cannot hold an edit', () => {
  const source = readSource("msc M;\n/* why */\nA: out x to B;\nB: in x from A;\nA: action 'a';\nendmsc;\n");
  const [chart] = source.document.diagrams;
  const { document, text } = updateSource(
    source,
    replaceDiagram(source.document, removeFromChart(chart, [labelled(chart, 'x')])),
  );
  expect(document.diagrams[0].lifelines.map(({ name }) => name)).toEqual(['A', 'B']);
  expect(text).toContain('/* why */');
});
