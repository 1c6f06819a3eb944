import { sequence } from '@mermaid-js/diagram-sequence';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowsOf } from '../../model/rows';
import { dice } from '../../testing/random';
import { readSource } from '..';
import { decode } from './text';

const ids = ['A', 'b2', 'Bäcker', 'web-app', 'Order Service', 'C#', 'x', 'api.v1', 'endpoint', '用户', 'links'];
const arrows = ['>>', '>', 'x', 'X', ')', '|\\', '|/', '\\\\', '//']
  .flatMap((head) => [`-${head}`, `--${head}`])
  .concat(
    ['/|', '\\|', '//', '\\\\'].flatMap((head) => [`${head}-`, `${head}--`]),
    '<<->>',
    '<<-->>',
  );
const labels = [
  '',
  'go',
  'a: b',
  'x -> y',
  'GET /a?b=1',
  'no #5',
  'semi#59; colon',
  'wrap: long',
  '50% off',
  'end',
  'a<br/>b',
];

function randomDiagram(roll) {
  const gap = () => roll.pick(['', '', ' ', '\t']);
  const id = () => roll.pick(ids.slice(0, -1));
  const label = () => roll.pick(labels);
  const message = () => {
    const arrow = roll.pick(arrows);
    const joint = roll.pick([arrow, arrow, `${arrow}${gap()}+`, `()${gap()}${arrow}`, `${arrow}${gap()}()`]);
    // Mermaid refuses a hyphen in a sender, unless the arrow begins with one too.
    const sender = roll.pick(ids.filter((one) => joint.startsWith('-') || !one.includes('-')));
    return `${sender}${gap()}${joint}${gap()}${id()}${gap()}:${gap()}${label()}`;
  };
  const declaration = () =>
    roll.pick([
      () => `${roll.pick(['participant', 'actor', 'PARTICIPANT'])} ${id()}`,
      () => `participant A as ${roll.pick(['Alice', 'The first'])}`,
      () => `participant b2@{ "type": "queue", "alias": "Bob's, too" }${roll.pick(['', ' as Bob', ' as b2'])}`,
      () => 'actor x@{\n  type: database\n}',
    ])();
  const block = (depth, first, further) => [
    `${first} ${label()}`,
    ...statements(depth - 1),
    ...(further ? [`${further} ${label()}`, ...statements(depth - 1)] : []),
    'end',
  ];
  const statements = (depth) =>
    Array.from({ length: roll.pick([1, 2, 3]) }, () =>
      roll.pick([
        message,
        message,
        message,
        declaration,
        () => `Note ${roll.pick(['left of', 'right of', 'over', `over ${id()},`])} ${id()}: ${label()}`,
        () => roll.pick(['%% A->>Z: no\n', '% A->>Z: no\n', '# A->>Z: no\n', 'autonumber', 'accDescr {\nA->>Z: no\n}']),
        () => `link ${id()}: Home @ https://example.com`,
        () =>
          depth > 0
            ? block(depth, ...roll.pick([['loop'], ['alt', 'else'], ['par', 'and'], ['critical', 'option']]))
            : [],
      ])(),
    ).flat();
  const lines = ['sequenceDiagram\n', ...statements(2), 'A->>b2: last'];
  // A comment would swallow what follows on its line.
  return lines.map((line) => line + (/#|}$/.test(line) ? '\n' : roll.pick(['\n', '\n  ', '\r\n', ';', '; ']))).join('');
}

const messagesIn = (statements) =>
  statements.flatMap((one) =>
    one.kind === 'message' ? [one] : messagesIn(one.sections?.flatMap((section) => section.statements) ?? []),
  );

test('mscope and Mermaid agree on the participants and messages of generated diagrams', () => {
  fc.assert(
    fc.property(dice, (newRoll) => {
      const text = randomDiagram(newRoll());
      const { model, diagnostics } = sequence.parse(text, { config: {} });
      expect(
        diagnostics.filter(({ severity }) => severity === 'error'),
        text,
      ).toEqual([]);
      const [chart] = readSource(text).document.diagrams;
      const codes = new Map(chart.lifelines.map(({ id, name, alias }) => [id, alias ?? name]));
      expect(
        chart.lifelines.map(({ id, name }) => [codes.get(id), name]),
        text,
      ).toEqual(model.participants.map(({ id, label }) => [id, label]));
      // Mermaid hides what follows a “#”, and mscope shows it.
      const sent = rowsOf(chart).flatMap((row, index, rows) =>
        row.kind === 'send'
          ? [[codes.get(row.lifeline), codes.get(rows[index + 1].lifeline), row.label.replace(/ #.*/, '')]]
          : [],
      );
      expect(sent, text).toEqual(
        messagesIn(model.statements).map(({ from, to, arrow, text: label }) => [
          ...(arrow.includes('reverse') ? [to, from] : [from, to]),
          decode(label).text,
        ]),
      );
    }),
  );
});
