import { describe, expect, it } from 'vitest';
import { fixesFor } from '.';
import { analyse } from '../analysis/analyse';
import { convert, readSource, updateSource } from '../formats';
import { Audit } from './verify';
import { canHold } from './writable';

const mermaid = (...lines) => ['sequenceDiagram', ...lines, ''].join('\n');
const faultChecks = ['broken-rule', 'unhandled-loss', 'unhandled-duplicate'];
const faultsIn = (text) =>
  analyse(readSource(text).document).findings.flatMap(({ check }) => (faultChecks.includes(check) ? check : []));

function fixed(text, check) {
  const source = readSource(text);
  const audit = new Audit(source.document);
  const finding = audit.findings.find((one) => one.check === check);
  return fixesFor(audit, finding)
    .filter(({ document }) => canHold(source, document))
    .map(({ title, document }) => ({ title, text: updateSource(source, document).text }));
}

const commit = ['L->>L: decide', 'L-)M: commit', 'M->>M: apply'];
const lose = '%% mscope: faults lose';
const applied = '%% mscope: rule L does "decide" leads to M does "apply"';
const order = ['Q-)W: order', 'W-)D: ship'];

const designs = [
  ['a lost commit', 'unhandled-loss', 'acknowledge', [lose, '%% mscope: rule M does "apply" at most 1', ...commit]],
  ['a lost commit', 'broken-rule', 'acknowledge', [lose, applied, ...commit]],
  ['a lost call', 'unhandled-loss', 'time out', [lose, 'A->>+B: get', 'B->>B: work', 'B-->>-A: ok']],
  [
    'a lost reply',
    'unhandled-loss',
    '“get” again',
    ['%% mscope: faults B -> A lose', 'A->>B: get', 'B->>C: ask', 'C-->>B: told', 'B-->>A: ok'],
  ],
  ['a redelivery', 'unhandled-duplicate', 'ignore', ['%% mscope: faults Q -> W duplicate', ...order]],
  [
    'a second shipment',
    'broken-rule',
    'skip “ship”',
    ['%% mscope: rule W sends "ship" at most 1', ...order, 'opt', ...order, 'end'],
  ],
  [
    'a double charge',
    'broken-rule',
    'skip “debit”',
    [
      '%% mscope: rule Bank receives "debit" at most 1',
      ...['C->>API: pay', 'API->>Bank: debit', 'Bank-->>API: ok', 'alt', 'API-->>C: 201', 'else'],
      ...['%% mscope: lost', 'API--xC: 201', 'C->>C: timeout'],
      ...['C->>API: pay', 'API->>Bank: debit', 'Bank-->>API: ok', 'API-->>C: 201', 'end'],
    ],
  ],
];

describe.each(['mermaid', 'plantuml', 'z120'])('in %s', (language) => {
  it.each(designs)('%s with %s is repaired', (_, check, title, lines) => {
    const [fix] = fixed(convert(readSource(mermaid(...lines)), language).text, check);
    expect(fix?.title).toContain(title);
    expect(faultsIn(fix.text)).toEqual([]);
  });
});

it('retries each hop of a relay, where a rule needs both', () => {
  const rule = '%% mscope: rule A does "go" leads to C does "z"';
  const [fix] = fixed(mermaid(lose, rule, 'A->>A: go', 'A-)B: x', 'B-)C: y', 'C->>C: z'), 'broken-rule');
  expect(fix.title).toContain('each message');
  expect(faultsIn(fix.text)).not.toContain('broken-rule');
});

it('repairs one loss after another, and still allows one fault', () => {
  let text = mermaid(lose, 'A->>B: get', 'B-->>A: got', 'A->>B: put', 'B-->>A: done');
  for (let round = 0; round < 2; round++) [{ text }] = fixed(text, 'unhandled-loss');
  expect(text).toContain('mscope: faults at most 1');
  expect(faultsIn(text)).toEqual([]);
});

describe('a fix is not offered', () => {
  it('where it breaks a rule', () => {
    expect(fixed(mermaid(lose, '%% mscope: rule L sends "commit" at most 1', ...commit), 'unhandled-loss')).toEqual([]);
  });

  it('where one retry is not enough', () => {
    expect(fixed(mermaid(lose, '%% mscope: faults at most 2', applied, ...commit), 'broken-rule')).toEqual([]);
  });

  it('for a race, where the other order breaks a rule', () => {
    const race = ['S->>P: pay', 'P-->>S: ok', 'S->>S: note', 'S->>D: store', 'D-->>S: done', 'P-)S: hook'];
    const titles = (...rules) => fixed(mermaid(...rules, ...race), 'race').map(({ title }) => title);
    const ruled = titles('%% mscope: rule S sends "pay" before S sends "store"');
    expect(ruled.length).toBeLessThan(titles().length);
    expect(ruled.length).toBeGreaterThan(0);
  });
});
