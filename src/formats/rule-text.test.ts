import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { convert, readSource, updateSource } from '.';
import { relabelIn, renameLifelineIn } from '../model/document-edits';
import { faultsOn, joinFaults, matchesLabel, ruleText } from '../model/event-rules';
import { rowsOf } from '../model/rows';
import { addRule, removeRule, setFaults } from '../model/rule-edits';
import { partWith } from '../model/scopes';
import { carrySettings } from '../model/setting-edits';
import { locator } from './locate';

const mermaid = (...lines) => ['sequenceDiagram', ...lines.map((line) => `  ${line}`), ''].join('\n');
const saying = (...texts) => mermaid(...texts.map((text) => `%% mscope: ${text}`), 'A->>B: pay', 'B->>B: book');
const markdown = (...texts) => texts.map((text) => '```mermaid\n' + text + '```\n').join('\nProse.\n\n');
const inForce = ({ document }, index = 0) => partWith(document, document.diagrams[index]);
const rulesOf = (source, index = 0) => inForce(source, index).rules?.map(ruleText);
const edited = (source, change) =>
  updateSource(source, carrySettings(source.document, change(source.document, source.document.diagrams[0])));
const languages = ['z120', 'mermaid', 'plantuml', 'mscgen'];
const inLanguage = (text, id) => readSource(convert(readSource(text), id).text);
const once = 'B receives "pay" at most 1';

describe('reading', () => {
  it.each([
    ['RULE b Receives "pay" AT  MOST 1', once],
    ["rule 'B' receives 'pay' at most 1", once],
    ['rule B receives “pay” at most 1', once],
    [
      'rule Order Service does "a ""b""" before api-gw sends ""',
      '"Order Service" does "a ""b""" before "api-gw" sends ""',
    ],
    ['rule A sends "x" Leads To B does "y"', 'A sends "x" leads to B does "y"'],
    [
      'rule never A sends "x" then B does "y" without B does "z"',
      'never A sends "x" then B does "y" without B does "z"',
    ],
  ])('%s', (text, meant) => expect(rulesOf(readSource(saying(text)))).toEqual([meant]));

  it('joins the lines of faults', () => {
    const { faults } = inForce(readSource(saying('faults Lose', 'faults a->B duplicate', 'faults at most 2')));
    expect([faultsOn(faults, 'A', 'B'), faultsOn(faults, 'B', 'A'), faults.most]).toEqual([
      ['lose', 'duplicate'],
      ['lose'],
      2,
    ]);
  });

  it.each([
    ['rule', 'Expected a lifeline, but found the end'],
    ['rule B gets "pay" at most 1', '“sends”, “receives” or “does”, but found “gets”'],
    ['rule B receives pay at most 1', 'a label in quotes, but found “pay”'],
    ['rule B receives "pay at most 1', 'not closed'],
    ['rule B receives "pay"', '“at most”, “before” or “leads to”'],
    ['rule B receives "pay" at most -1', 'a whole number up to 1000'],
    ['rule B receives "pay" at most 1 time', 'nothing more'],
    ['rule never B receives "pay" without B does "x"', '“then” or nothing more'],
    ['faults', '“lose”, “duplicate” or “at most”'],
    ['faults A -> B drop', '“lose” or “duplicate”, but found “drop”'],
    ['faults -> B lose', 'the sender'],
  ])('refuses %s', (text, message) => expect(() => readSource(saying(text))).toThrow(message));

  it('gives each rule its line, and keeps its id while the text changes', () => {
    const source = readSource(saying(`rule ${once}`, 'rule never A does "x"'));
    const ids = (one) => inForce(one).rules.map(({ id }) => id);
    expect(ids(source).map((id) => locator(source)(id).line)).toEqual([2, 3]);
    for (const text of [`\n${source.text}`, source.text.replace('"pay"', '"pa*"')])
      expect(ids(readSource(text, source))).toEqual(ids(source));
  });

  it('applies a rule of the file to the diagrams that it is about', () => {
    const source = readSource(`<!-- mscope: rule ${once} -->\n\nProse.\n\n${markdown(saying(), mermaid('C->>D: x'))}`);
    expect([rulesOf(source, 0), rulesOf(source, 1)]).toEqual([[once], undefined]);
    expect(rulesOf(inLanguage(source.text, 'z120'))).toEqual([once]);
  });
});

describe('writing', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aÉ *"\'“\\/;%#{}<>-\n`', 'never', '*/', '-->', ' sends ') });
  const pattern = fc.record({
    lifeline: fc.oneof(
      fc.constantFrom('A', 'never', 'sends'),
      text.map((name) => `x${name}`),
    ),
    verb: fc.constantFrom('sends', 'receives', 'does'),
    label: text,
  });
  const terms = fc.oneof(
    fc.record({ form: fc.constant('at-most'), first: pattern, count: fc.nat(1000) }),
    fc.record({ form: fc.constantFrom('before', 'leads-to', 'never'), first: pattern, second: pattern }),
    fc.record({ form: fc.constant('never'), first: pattern, second: pattern, without: pattern }),
    fc.record({ form: fc.constant('never'), first: pattern }),
  );
  const kinds = fc.subarray(['lose', 'duplicate']);
  const faults = fc.record({
    channels: fc.tuple(kinds, kinds).map(([all, one]) => [{ kinds: all }, { from: 'A', to: 'B', kinds: one }]),
    most: fc.option(fc.nat(3), { nil: undefined }),
  });
  const meaning = (given) => [given?.most, ...['AB', 'BA'].map(([from, to]) => faultsOn(given, from, to))];

  it.each(languages)('keeps any rule and faults in %s, and takes them out again', (id) => {
    const plain = inLanguage(saying(), id);
    fc.assert(
      fc.property(terms, faults, faults, fc.constantFrom(...languages), (rule, first, second, other) => {
        let source = edited(plain, (document, chart) => addRule(document, chart, rule));
        const [{ id: added }] = inForce(source).rules;
        for (const one of [first, second])
          source = edited(source, (document, chart) => setFaults(document, chart, one));
        for (const read of [source, readSource(source.text), inLanguage(source.text, other)]) {
          expect(inForce(read).rules).toEqual([{ ...rule, id: expect.any(Number) }]);
          expect(meaning(inForce(read).faults)).toEqual(meaning(joinFaults([second])));
        }
        const emptied = edited(source, (document, chart) => setFaults(removeRule(document, added), chart, undefined));
        expect(emptied.text).toBe(plain.text);
      }),
    );
  });

  it('changes only the line of the edit', () => {
    const source = readSource(saying("RULE  b receives 'pay' at most 1", 'faults a->b  LOSE').replaceAll('\n', '\r\n'));
    const rule = { form: 'never', first: { lifeline: 'B', verb: 'does', label: 'x' } };
    const { text: added } = edited(source, (document, chart) => addRule(document, chart, rule));
    expect(added.replace('  %% mscope: rule never B does "x"\r\n', '')).toBe(source.text);
    expect(rulesOf(readSource(added))).toHaveLength(2);
  });

  it('removes a rule that stands above its diagram', () => {
    const source = readSource(`%% mscope: rule ${once}\n${saying()}`);
    expect(edited(source, (document) => removeRule(document, inForce(source).rules[0].id)).text).toBe(saying());
  });
});

describe('renames', () => {
  const rename = (document, chart) => renameLifelineIn(document, [chart.id], 'B', 'Big Bank');
  const relabel = (label) => (document, chart) =>
    relabelIn(document, chart, rowsOf(chart).find((row) => row.label === 'pay').id, label);

  it.each(languages)('are followed in %s', (id) => {
    const source = inLanguage(saying(`rule ${once}`, 'faults A -> B lose'), id);
    const read = readSource(edited(edited(source, rename), relabel('charge')).text);
    expect(rulesOf(read)).toEqual(['"Big Bank" receives "charge" at most 1']);
    expect(faultsOn(inForce(read).faults, 'A', 'Big Bank')).toEqual(['lose']);
  });

  it('are followed on a message that a lifeline sends to itself', () => {
    const source = readSource(mermaid('%% mscope: rule never B does "pay"', 'B->>B: pay'));
    expect(rulesOf(edited(source, relabel('charge')))).toEqual(['never B does "charge"']);
  });

  it('leave a pattern that still matches something', () => {
    const source = readSource(saying(`rule ${once}`) + '  A->>B: pay\n');
    const half = edited(source, relabel('charge'));
    expect([half, edited(half, relabel('charge'))].flatMap((one) => rulesOf(one))).toEqual([
      once,
      once.replace('pay', 'charge'),
    ]);
    expect(rulesOf(edited(readSource(saying('rule never A sends "p*"')), relabel('post')))).toEqual([
      'never A sends "p*"',
    ]);
  });

  it('in one of two diagrams leave the rule of the file on both', () => {
    const text = convert(readSource(markdown(saying(), saying())), 'z120').text.replace(
      ';',
      `;\n/* mscope: rule ${once} */`,
    );
    const read = readSource(edited(readSource(text), rename).text);
    expect(rulesOf(read, 0)).toContain(once.replace('B', '"Big Bank"'));
    expect(rulesOf(read, 1)).toContain(once);
  });
});

describe('patterns', () => {
  it('match as a regular expression would', () => {
    const word = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
    fc.assert(
      fc.property(word('a', 'B', '*', '{x}'), word('A', 'b'), (pattern, label) => {
        expect(matchesLabel(pattern, label)).toBe(
          new RegExp(`^${pattern.replace(/\*|\{x\}/g, '.*')}$`, 'i').test(label),
        );
      }),
      { numRuns: 2000 },
    );
  });

  it('take other signs as they are, and never backtrack', () => {
    expect(matchesLabel('f(x) {"a": 1}', 'F(x)\n{"a": 1}')).toBe(true);
    expect(matchesLabel('{"a": 1}', 'other')).toBe(false);
    expect(matchesLabel(`${'a*'.repeat(200)}b`, 'a'.repeat(5000))).toBe(false);
  });
});
