import { describe, expect, it } from 'vitest';
import { analyse } from '../analysis/analyse';
import { assumptions } from '../analysis/assumptions';
import { checks } from '../analysis/checks';
import { readSource } from '../formats';
import { graphText } from '../testing/build';

const chosen = checks.filter(({ id }) => /^(broken-rule|unhandled-|unknown-name)/.test(id));
const diagram = (lines) =>
  `sequenceDiagram\n${lines.replaceAll('; ', '\n').replace(/^(rule|faults|lost)/gm, '%% mscope: $1')}\n`;
const analysed = (text, budget?) => analyse(readSource(text).document, { checks: chosen, budget });
const check = (lines, budget?) => analysed(diagram(lines), budget);
const said = ({ findings, incomplete }) => [
  ...findings.map(({ message }) => message),
  ...incomplete.map(({ reason }) => reason),
];

function witnessOf({ findings: [{ fingerprint }], witness }) {
  const { chart, marks } = witness(fingerprint);
  const markOn = (id) => (marks.subject.includes(id) ? ' !' : marks.rivals.includes(id) ? ' ?' : '');
  return chart.items.map(
    ({ id, kind, label, outside }) => `${kind} ${label}${outside ? ` (${outside.kind})` : ''}${markOn(id)}`,
  );
}

describe('a rule', () => {
  it('needs a search even without a choice, since lifelines do not wait for each other', () => {
    const result = check('rule A does "x" before B does "y"; A->>A: x; B->>B: y');
    expect(result.needsSearch).toBe(true);
    expect(witnessOf(result)).toEqual(['action y !']);
  });

  it('is broken by a copy, which its witness draws', () => {
    const result = check(
      'faults duplicate; rule B does "pay" at most 1; A->>B: m; B->>B: pay; alt; B->>B: close; else; A->>B: m; B->>B: pay; end',
    );
    expect(witnessOf(result)).toEqual(['send m', 'receive m', 'action pay ?', 'receive m (found)', 'action pay !']);
  });

  it('is an error where a pattern matches no event', () => {
    const { findings } = check('rule never A sends "m" then Z does "*" without B sends "m"; A->>B: m');
    expect(findings).toMatchObject([{ severity: 'error', details: { isUnmatched: true } }]);
    expect(findings[0].message).toContain('Z does "*" (there is no such lifeline) or B sends "m"');
  });

  it('is not decided by a search that runs out of budget, or of rounds', () => {
    const long = check(`rule A sends "m" at most 90; ${'A->>B: m; B->>A: n; '.repeat(80)}`, 1000);
    const endless = check(
      'rule A sends "go" at most 1; A->>B: hi; C->>B: go; loop; A->>B: m; end; A->>C: go; faults C -> B lose',
    );
    for (const { incomplete } of [long, endless])
      expect(incomplete).toContainEqual(expect.objectContaining({ check: 'broken-rule', gaveUp: true }));
  });

  it('is decided in a loop that resends what nobody takes any more', () => {
    expect(
      said(check('rule B does "pay" at most 1; faults at most 0; loop; lost; A-xB: m; end; A->>B: m; B->>B: pay')),
    ).toEqual([]);
  });

  it('is decided under choices that nest deeply over many lifelines', () => {
    const tell = (word) => [...'BCDEFGHI'].map((name) => `A->>${name}: ${word}`).join('; ');
    const nested = (depth) => (depth ? `alt; ${tell(`no${depth}`)}; else; ${nested(depth - 1)}; end` : tell('yes'));
    expect(said(check(`rule B receives "*" at most 1; ${nested(12)}`))).toEqual([]);
  });

  it('is not decided where the order has a cycle', () => {
    const text =
      'msc M;\n/* mscope: rule A sends "x" at most 1 */\nA: instance; B: instance; A: in y from B; A: out x to B; B: in x from A; B: out y to A; A: endinstance; B: endinstance; endmsc;';
    expect(said(analysed(text))).toEqual(['its order has a cycle']);
  });

  it('that leads to an event is broken by a loop only if the event can no longer come', () => {
    const rule = '/* mscope: rule A sends "ask" leads to A receives "answer" */\n';
    const graph = (exits) =>
      rule +
      graphText({
        initial: 'Ask',
        Ask: ['A>B:ask', 'Work Answer'],
        Work: ['B>C:ping C>B:pong', exits],
        Answer: ['B>A:answer', 'end'],
      });
    expect(said(analysed(graph('Work Answer')))).toEqual([]);
    expect(said(analysed(graph('Work')))).toEqual([expect.stringContaining('the run goes on for ever')]);
  });
});

describe('a loss', () => {
  it('is drawn, with who waits for it', () => {
    expect(witnessOf(check('faults lose; A->>B: m'))).toEqual(['send m (lost) !', 'note waits in vain for “m”']);
  });

  it('that is only drawn costs no search', () => {
    const result = check('A->>B: m; lost; B-xA: n; B->>A: n');
    expect([result.needsSearch, said(result)]).toEqual([false, []]);
  });

  it('is not blamed for a wait that another loss causes', () => {
    const { findings } = check('faults lose; faults at most 2; A->>B: m; opt; C->>D: hint; end');
    expect(findings.map(({ details }) => details)).toEqual([{ from: 'A', to: 'B', label: 'm' }]);
  });

  it('on a channel that names no lifeline is reported', () => {
    expect(check('faults A -> Z lose; A->>B: m').findings).toMatchObject([{ check: 'unknown-name' }]);
  });

  it('is among the assumptions', () => {
    expect(assumptions(readSource(diagram('faults A -> B lose; faults at most 2; A->>B: m')).document)).toContain(
      'a message from A to B can be lost, with at most 2 faults in a run',
    );
  });
});

it('a duplicate is told with what its receiver did the first time', () => {
  expect(said(check('faults Q -> W duplicate; Q->>W: order; W->>W: charge; W->>D: ship'))).toEqual([
    expect.stringContaining('The first time, it does “charge” and sends “ship”.'),
  ]);
});
