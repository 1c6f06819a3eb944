import { expect, test } from 'vitest';
import { convert, readSource, updateSource } from '../formats';
import { assumptionIds } from './assumptions';
import { replaceDiagram } from './document-edits';
import { withReply, withTrigger } from './omissions';
import { answerTo, readingOf } from './reading';
import { withAnswer, withReading } from './reading-edits';
import { rowsOf } from './rows';

const texts = {
  z120: 'msc M;\nA: instance;\nB: instance;\nA: out x to B;\nB: in x from A;\nA: endinstance;\nB: endinstance;\nendmsc;\n',
  mermaid: 'sequenceDiagram\n  A->>B: x\n',
  plantuml: '@startuml\nA -> B: x\n@enduml\n',
  mscgen: 'msc {\n  A, B;\n  A -> B [label="x"];\n}\n',
};
const languages = Object.keys(texts);
const edited = (source, change) => updateSource(source, change(source.document, source.document.diagrams[0]));
const readingsIn = (text) => {
  const { document } = readSource(text);
  return document.diagrams.map((diagram) => readingOf(document, diagram));
};
const answersIn = (text, id) => {
  const { document } = readSource(text);
  return document.diagrams.map((diagram) => answerTo(document, diagram, id));
};
const block = (setting = '') => `\`\`\`mermaid\nsequenceDiagram\n${setting}\nA->>B: x\n\`\`\`\n`;

test.each(languages)('%s takes the other reading, and gives it back', (language) => {
  const [usual, other] = language === 'z120' ? ['exact', 'sketch'] : ['sketch', 'exact'];
  expect(readingsIn(texts[language])).toEqual([usual]);
  const changed = edited(readSource(texts[language]), (document, chart) => withReading(document, other, chart));
  expect(readingsIn(changed.text)).toEqual([other]);
  expect(edited(changed, (document, chart) => withReading(document, usual, chart)).text).not.toContain('reading');
});

test.each(languages)('%s holds each answer, changes it and takes it back', (language) => {
  for (const id of assumptionIds) {
    let source = readSource(texts[language]);
    for (const isSo of [true, false, undefined]) {
      source = edited(source, (document, chart) => withAnswer(document, chart, id, isSo));
      expect(answersIn(source.text, id)).toEqual([isSo]);
    }
  }
});

test.each(languages)('conversion from %s keeps the reading and the answers', (language) => {
  for (const reading of ['exact', 'sketch']) {
    const source = edited(readSource(texts[language]), (document, chart) =>
      withAnswer(withReading(document, reading, chart), chart, 'later', false),
    );
    for (const to of languages) {
      const { text } = convert(source, to);
      expect([readingsIn(text), answersIn(text, 'later')]).toEqual([[reading], [false]]);
    }
  }
});

test('a diagram’s own setting outranks the file’s, also after conversion', () => {
  const text = `<!-- mscope: reading exact -->\n<!-- mscope: assume later -->\n${block()}${block('%% mscope: Reading SKETCH\n%% mscope: doubt later')}`;
  for (const one of [text, convert(readSource(text), 'z120').text, convert(readSource(text), 'plantuml').text]) {
    expect(readingsIn(one)).toEqual(['exact', 'sketch']);
    expect(answersIn(one, 'later')).toEqual([true, false]);
  }
  const everywhere = withReading(readSource(text).document, 'exact');
  expect(everywhere.diagrams.map((diagram) => readingOf(everywhere, diagram))).toEqual(['exact', 'exact']);
  const takenBack = edited(readSource(text), (document, chart) => withAnswer(document, chart, 'later'));
  expect(answersIn(takenBack.text, 'later')).toEqual([undefined, false]);
});

test.each(['reading loose', 'assume magic', 'doubt'])('“%s” is an error', (setting) =>
  expect(() => readSource(`sequenceDiagram\n%% mscope: ${setting}\nA->>B: x`)).toThrow(/one of/),
);

test.each([
  [withReply, 'A->>B: x; A->>C: y', 'A->>B: x; B-->>A: done; A->>C: y'],
  [withReply, 'A->>B: x; B->>D: v; D-->>B: w; A->>C: y', 'A->>B: x; B->>D: v; D-->>B: w; B-->>A: done; A->>C: y'],
  [withReply, 'opt; A->>B: x; end; B->>C: y', 'opt; A->>B: x; B-->>A: done; end; B->>C: y'],
  [withTrigger, 'C->>B: y; A->>B: x', 'C->>B: y; B->>A: trigger; A->>B: x'],
])('what was left out is drawn in its place (%#)', (draw, before, after) => {
  const mermaid = (body) => `sequenceDiagram\n${body.replaceAll('; ', '\n')}\n`;
  const { text } = edited(readSource(mermaid(before)), (document, chart) =>
    replaceDiagram(document, draw(chart, rowsOf(chart).find(({ label }) => label === 'x').id).chart),
  );
  expect(text.replace(/^ +/gm, '')).toBe(mermaid(after));
});
