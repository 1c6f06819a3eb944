import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { accept } from '../../analysis/acceptances';
import { analyse } from '../../analysis/analyse';
import { layoutChart } from '../../layout/chart';
import { newLifeline, placeLifeline, relabel } from '../../model/chart-edits';
import { rowsOf } from '../../model/rows';
import { Refusal } from '../../model/well-formed';
import { analyseText, chartText, racePairs, withoutIds } from '../../testing/build';
import { dice, programText, randomProgram } from '../../testing/random';
import { randomEdit } from '../../testing/random-edits';
import { sequenceSamples as samples } from '../../testing/sequence-samples';
import { convert, readSource, updateSource } from '..';
import { positionFinder, ReadError } from '../source';

const arrows = (text) =>
  readSource(text).document.diagrams.flatMap((chart) => {
    const rows = rowsOf(chart);
    const name = (id) => chart.lifelines.find((lifeline) => lifeline.id === id).name;
    const receiver = ({ partner }) => rows.find(({ id }) => id === partner).lifeline;
    return rows
      .filter((row) => row.kind === 'send' && (row.partner ?? row.outside.addressee))
      .map((row) => `${name(row.lifeline)}>${row.outside?.addressee ?? name(receiver(row))} ${row.label}`);
  });

function errorOf(text) {
  try {
    readSource(text);
  } catch (error) {
    return { message: error.message, ...positionFinder(text)(error.offset) };
  }
}

describe('reading', () => {
  const checkout = [
    'Zoë>Shop order #1',
    'Shop>Bank pay\nnow',
    'Bank>Shop ok',
    'Bank>Shop no',
    'Shop>Shop log',
    'Shop>Zoë done',
  ];
  test('Mermaid', () => expect(arrows(samples.mermaid)).toEqual(checkout));
  test('PlantUML', () => expect(arrows(samples.plantuml)).toEqual(checkout));
  test('mscgen, with a broadcast', () =>
    expect(arrows(samples.mscgen)).toEqual(['Zoë>b order', 'c>b ok', 'b>Zoë all', 'b>c all', 'b>b log']));
  test('every sequence diagram of a Markdown file, and no other', () =>
    expect(arrows(samples.markdown)).toEqual(['A>B x', 'C>B y', 'A>B z']));

  test.each(Object.keys(samples))('%s reads the same with a BOM, CRLF and blank lines', (name) => {
    const saved = `\uFEFF${samples[name].replaceAll('\n', '\r\n\r\n')}`;
    expect(arrows(saved)).toEqual(arrows(samples[name]));
  });

  test('an error in Markdown has its line in that file', () =>
    expect(errorOf('# T\n\n```mermaid\nsequenceDiagram\n  A->>B: x\n  end\n```\n')).toMatchObject({
      line: 6,
      column: 3,
    }));

  test('PlantUML may leave a group open, and repeat its head', () =>
    expect(arrows('@startuml\n@startuml\nalt a\nA -> B: x\n@enduml\n')).toEqual(['A>B x']));

  test('PlantUML’s slanted arrows and multicasts', () =>
    expect(arrows('@startuml\nA ->(10) B: x\nA (10)<- B: y\nA -> B & C: z\n@enduml')).toEqual([
      'A>B x',
      'B>A y',
      'A>B z',
      'A>C z',
    ]));

  test('a PlantUML message may have a link, or follow a comment', () =>
    expect(arrows("@startuml\nA -> B [[page]] : x\n/' why '/ B -> A: y\n@enduml")).toEqual(['A>B x', 'B>A y']));

  test('a Mermaid participant’s name may begin with “Box”', () =>
    expect(arrows('sequenceDiagram\nBox Office->>B: x')).toEqual(['Box Office>B x']));

  test('an unknown line does not hide a PlantUML sequence diagram', () =>
    expect(errorOf('@startuml\nA -> B (odd) : x\nactivate B\n@enduml')).toMatchObject({ line: 2 }));

  test('an empty fence is no diagram', () =>
    expect(readSource(`${samples.markdown}~~~plantuml\n~~~\n`).document.diagrams).toHaveLength(2));

  test('an include has a finding', () =>
    expect(analyseText('@startuml\n!include more.puml\nA -> B: x\n@enduml').findings).toMatchObject([
      { check: 'unread-statement' },
    ]));

  test('an activation does not leak into the next branch', () => {
    const text = 'sequenceDiagram\nalt\nA->>+B: x\nelse\nA->>B: y\nend';
    const { bars, rows } = layoutChart(readSource(text).document.diagrams[0]);
    expect(bars).toMatchObject([{ bottom: rows.find(({ row }) => row.kind === 'operand').y }]);
  });

  test('a damaged file is read or refused, and what is read can be checked and laid out', () =>
    fc.assert(
      fc.property(dice, (newRoll) => {
        const roll = newRoll();
        let text = roll.pick(Object.values(samples));
        for (let cuts = 1 + roll(3); cuts > 0; cuts--) {
          const [at, from] = [roll(text.length), roll(text.length)];
          text = text.slice(0, at) + text.slice(from, from + roll(3) * roll(9)) + text.slice(at + roll(9));
        }
        try {
          const { document } = readSource(text);
          analyse(document);
          for (const chart of document.diagrams) expect(layoutChart(chart).bounds.right).not.toBeNaN();
        } catch (error) {
          if (!(error instanceof ReadError)) throw error;
          expect(error.offset).toBeLessThanOrEqual(text.length);
        }
      }),
    ));
});

describe('editing', () => {
  test('a new lifeline spells out a broadcast, and changes no other message', () => {
    const source = readSource(samples.mscgen);
    const [chart] = source.document.diagrams;
    const diagrams = [placeLifeline(chart, { ...newLifeline(chart), name: 'd' }, 3)];
    expect(updateSource(source, { ...source.document, diagrams }).text).toContain(
      'b << c [label="ok", arcskip="1"];\n  |||;\n  b -> a [label="all"];\n  b -> c [label="all"];',
    );
  });

  test('an edit beside a broadcast leaves it as it is', () => {
    const source = readSource(samples.mscgen);
    const [chart] = source.document.diagrams;
    const diagrams = [relabel(chart, chart.items[0].id, 'buy')];
    expect(updateSource(source, { ...source.document, diagrams }).text).toBe(
      samples.mscgen.replace('"order"', '"buy"'),
    );
  });

  test.each(Object.keys(samples))('an edit of %s is refused, or reads back as it was drawn', (name) =>
    fc.assert(
      fc.property(dice, (newRoll) => {
        const roll = newRoll();
        let source = readSource(samples[name]);
        for (let step = 0; step < 4; step++) {
          try {
            const edited = randomEdit(roll, source.document);
            source = updateSource(source, edited);
            expect(racePairs(analyse(source.document))).toHaveLength(racePairs(analyse(edited)).length);
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
          }
          expect(withoutIds(readSource(source.text).document)).toEqual(withoutIds(source.document));
        }
      }),
    ),
  );

  test.each([
    ['```mermaid\nsequenceDiagram\n  A->>B: x\n  C->>B: y\n```\n', "  %% mscope: accept race before 'x': any order\n"],
    ['@startuml\nA -> B: x\nC -> B: y\n@enduml\n', "' mscope: accept race before 'x': any order\n"],
    [
      'msc {\n  A, B, C;\n  A->B [label="x"];\n  C->B [label="y"];\n}\n',
      "  # mscope: accept race before 'x': any order\n",
    ],
    [
      'msc M;\nA: out x to B;\nB: in x from A;\nC: out y to B;\nB: in y from C;\nendmsc;\n',
      "/* mscope: accept race before 'x': any order */\n",
    ],
  ])('accepting a finding adds one comment to %j', (text, comment) => {
    const source = readSource(text);
    const accepted = updateSource(
      source,
      accept(source.document, analyse(source.document).findings[0], 'any order'),
    ).text;
    expect(accepted.replace(comment, '')).toBe(text);
    expect(analyseText(accepted)).toMatchObject({ findings: [], accepted: [{ check: 'race', reason: 'any order' }] });
  });
});

describe('converting', () => {
  const verdict = (text) => {
    const results = analyseText(text);
    return [racePairs(results), results.findings.map(({ check, severity }) => `${check} ${severity}`).sort()];
  };

  test.each(['mermaid', 'plantuml'])('a chart checks the same in %s', (language) =>
    fc.assert(
      fc.property(dice, (newRoll) => {
        const text = chartText(programText(randomProgram(newRoll(), undefined, 1)));
        const written = convert(readSource(text), language);
        expect(written.lost).toEqual([]);
        expect(verdict(written.text)).toEqual(verdict(text));
      }),
    ),
  );

  test('activations that touch become one in PlantUML', () => {
    const source = readSource('sequenceDiagram\nA->>+B: x\ndeactivate B\nactivate B\nB->>A: y');
    expect(convert(source, 'plantuml').text).toContain('A -> B ++ : x\n  B -> A : y');
  });

  test.each(['z120', 'mermaid', 'plantuml', 'mscgen'])('labels stay text in %s', (language) => {
    for (const label of ['<script>alert(1)</script>', ']]>', 'a; b # c %% d', '"q" \\t **b** &amp; */', 'end', '```']) {
      const source = readSource('sequenceDiagram\nA->>B: x');
      const [chart] = source.document.diagrams;
      const diagrams = [{ ...chart, items: chart.items.map((item) => ({ ...item, label })) }];
      expect(arrows(convert(updateSource(source, { ...source.document, diagrams }), language).text)).toEqual([
        `A>B ${label}`,
      ]);
    }
  });
});
