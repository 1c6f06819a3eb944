import { expect, test } from 'vitest';
import { withAcceptance } from '../../model/acceptances';
import * as edits from '../../model/chart-edits';
import { replaceDiagram } from '../../model/document-edits';
import { wrapInFragment } from '../../model/fragment-edits';
import { rowsOf } from '../../model/rows';
import { mermaidRefuses } from '../../testing/mermaid-verdict';
import { styledSamples } from '../../testing/styled-samples';
import { convert, readSource, updateSource } from '..';

const { pay, shop, call, created, implicit, xu } = styledSamples;

const row = (chart, text) => rowsOf(chart).find((one) => (one.label ?? one.operand?.guard) === text).id;
const lifeline = (chart, name) => chart.lifelines.find((one) => one.name === name);
const remove = (text) => (chart) => edits.removeFromChart(chart, [lifeline(chart, text)?.id ?? row(chart, text)]);
const relabel = (text, label) => (chart) => edits.relabel(chart, row(chart, text), label);
const rename = (from, to) => (chart) => edits.renameLifeline(chart, from, to);
const place = (name, at) => (chart) =>
  edits.placeLifeline(chart, lifeline(chart, name) ?? edits.newLifeline(chart), at);
const send = (from, to, at) => (chart) =>
  edits.insertRows(chart, at, edits.newMessage(lifeline(chart, from).id, lifeline(chart, to).id, 'new'));

function edited(text, change) {
  const source = readSource(text);
  return updateSource(source, replaceDiagram(source.document, change(source.document.diagrams[0]))).text;
}

/** Each case has its text, the edit, and then pairs of what goes and what comes. Nothing else may change. */
const cases = {
  'a note that loses its message': [pay, remove('row'), 'Auth <-- DB : row\n', ''],
  'a return that loses its call': [
    '@startuml\nA -> B ++ : ask\nB -> C : log\nreturn done\n@enduml\n',
    remove('ask'),
    'A -> B ++ : ask\n',
    'participant A\n',
    'return done',
    'B --> A -- : done',
  ],
  'a guard with colours': [pay, relabel('valid', 'fine'), '#LightGreen valid', '#LightGreen fine'],
  'the label of a return': [pay, relabel('token', 'key'), 'return token', 'return key'],
  'a note of several lines': [implicit, relabel('why', 'one\ntwo'), '  why', '  one\n  two'],
  'a rename beside styles': [pay, rename('Auth', 'Gate'), /Auth/g, 'Gate'],
  'a rename with a link line': [created, rename('A', 'App'), /\bA\b|(?<=x)A/g, 'App'],
  'a rename that needs an alias': [created, rename('A', 'a:b'), 'participant A', 'participant A as a:b'],
  'a rename with a hidden arrow': [implicit, rename('D', 'Disk'), /\bD\b/g, 'Disk'],
  'a rename where a message declares': [implicit, rename('Big one', 'Small'), 'Big one', 'Small'],
  'a rename of a name that repeats its code': [
    '@startuml\nparticipant A as A #red\nA -> B : x\n@enduml\n',
    rename('A', 'two words'),
    'A as A',
    '"two words"',
    'A -> B',
    '"two words" -> B',
  ],
  'a rename of a name that is its code in bold': [
    '@startuml\nparticipant "<b>A</b>" as A\nA -> B : x\n@enduml\n',
    rename('A', 'Shop'),
    '"<b>A</b>" as A',
    'Shop',
    'A -> B',
    'Shop -> B',
  ],
  'a rename of a quoted code': [
    '@startuml\nqueue "Jobs"\n"Jobs" -> B : x\n@enduml\n',
    rename('Jobs', 'two words'),
    'queue "Jobs"',
    'queue "two words" as Jobs',
  ],
  'a rename of a name in brackets': [
    '@startuml\nparticipant a [\n  Shop\n  ----\n  front\n]\na -> B : x\n@enduml\n',
    (chart) => rename(chart.lifelines[0].name, 'Till')(chart),
    /a \[[^]*\]/,
    '"Till" as a',
  ],
  'a rename of the first of two namesakes': [
    `sequenceDiagram\nparticipant p as Node\nparticipant q as Node\n${'p->>q: x\n'.repeat(12)}`,
    rename('Node', 'Leader'),
    'p as Node',
    'p as Leader',
    'q as Node',
    'q as Node (q)',
  ],
  'a new lifeline among those that a box declares again': [
    '@startuml\nactor A\nactor B\nbox Both\nparticipant A\nparticipant B\nend box\nA -> B : x\n@enduml\n',
    place('new', 1),
    'participant A\n',
    'participant A\nparticipant C\n',
  ],
  'a new lifeline between two boxes in a box': [
    '@startuml\nbox All\nbox One\nactor A\nend box\nbox Two\nactor B\nend box\nend box\nA -> B : x\n@enduml\n',
    place('new', 1),
    'box Two',
    'participant C\nbox Two',
  ],
  'a move with order': [
    pay,
    place('Web app', 0),
    'participant "Web app" as Web order 10\n',
    '',
    'actor User',
    'participant "Web app" as Web order 0\nactor User',
  ],
  'a new lifeline with order': [pay, place('A', 4), 'end box\n', 'end box\nparticipant A order 30\n'],
  'a first message': [shop, send('Customer', 'Orders', 0), '    U->>+W', '    U->>O: new\n    U->>+W'],
  'a head dragged into another box': [
    shop,
    place('Orders', 4),
    '        participant O as Orders\n',
    '',
    '        participant S',
    '        participant O as Orders\n        participant S',
  ],
  'a deleted lifeline’s note': [
    'sequenceDiagram\nA->>B: x\nNote over C: mine\nlink C: Docs @ https://example.org\n',
    remove('C'),
    /Note.*/s,
    '',
  ],
  'a rename in a box with markup': [
    '@startuml\nbox <size:12>Our <b>shop</b></size> #red\nparticipant A\nend box\nA -> B : x\n@enduml\n',
    rename('A', 'Till'),
    /\bA\b/g,
    'Till',
  ],
  'a style before the shaft': ['@startuml\nA [#102030]-> B : x\n@enduml\n', relabel('x', 'y'), ': x', ': y'],
  'a single sign at the edge': ['@startuml\n[-> A + : x\nA -> B\n@enduml\n', relabel('x', 'y'), ': x', ': y'],
  'an arc’s own arrow': [call, relabel('Trying', 'Wait'), 'Trying', 'Wait'],
  'a rounded box': [call, relabel('lookup', 'find'), 'lookup', 'find'],
  'a shared row': [call, relabel('one', 'first'), '"one"', '"first"'],
  'the last of a row': [call, remove('two'), ', b => c [label="two"];', ';'],
  'a lost message': [call, relabel('lost', 'gone'), '"lost"', '"gone"'],
  'an entity among comments': [call, rename('Proxy', 'Relay'), 'Proxy', 'Relay'],
  'a fragment in xù': [
    xu,
    (chart) => wrapInFragment(chart, [row(chart, 'ask')], 'loop'),
    '  a => b [label="ask"];\n',
    '  a loop b {\n  a => b [label="ask"];\n  };\n',
  ],
  'mixed line ends': [
    '\uFEFFsequenceDiagram\nA->>B: x\r\nB->>A: y\n',
    send('A', 'B', 2),
    'x\r\n',
    'x\r\nA->>B: new\r\n',
  ],
  'a quoted diagram': [
    '> ```mermaid\n> sequenceDiagram\n>   A->>B: x\n> ```\n',
    send('A', 'B', 2),
    'x\n',
    'x\n>   A->>B: new\n',
  ],
  'a line beside a macro': [
    '@startuml\n!procedure $ping()\nA -> B : ping\nB -> A : pong\n!endprocedure\n$ping()\nA -> B : x\n@enduml\n',
    relabel('x', 'y'),
    ': x',
    ': y',
  ],
};

test.each(Object.entries(cases))('%s', (_, [text, change, ...pairs]) => {
  let expected = text;
  for (let at = 0; at < pairs.length; at += 2) expected = expected.replace(pairs[at], pairs[at + 1]);
  expect(edited(text, change)).toBe(expected);
});

test.each([relabel('ping', 'x'), remove('pong'), remove('A'), send('A', 'B', 2)])(
  'an edit inside expanded text is refused with the reason',
  (change) => expect(() => edited(cases['a line beside a macro'][0], change)).toThrow('a macro'),
);

test.each([pay, shop, call, implicit])('every element can take an acceptance', (text) => {
  const source = readSource(text);
  const [chart] = source.document.diagrams;
  for (const { id } of [chart, ...chart.lifelines, ...rowsOf(chart).filter((one) => one.id > 0)]) {
    const document = withAcceptance(source.document, { element: id, check: 'race', reason: 'known' });
    const { acceptances } = readSource(updateSource(source, document).text).document;
    expect(acceptances.map(({ isStray }) => isStray)).toEqual([undefined]);
  }
});

const messages = (text) =>
  readSource(text).document.diagrams.flatMap((chart) =>
    rowsOf(chart).flatMap(({ kind, label, outside }) => (kind === 'send' ? `${label} ${outside?.kind}` : [])),
  );

test.each([
  ...Object.values(styledSamples),
  'sequenceDiagram\nTerminal->>Mainframe: ask\nMainframe->>Terminal: answer',
  'sequenceDiagram\nparticipant A',
  '@startuml\nloop each\nA -> B : item\nelse none left\nA -> B : done\nend\n@enduml',
  '@startuml\nparticipant C\nnote over C : soon\ncreate C\nA -> C : new\n@enduml',
  "msc M;\n/* mscope: buffer 'O\nS' per-sender */\nA: out x to 'O\nS';\n'O\nS': in x from A;\nendmsc;",
])('an export is valid and has every message: %#', (text) => {
  for (const language of ['mermaid', 'plantuml', 'mscgen', 'z120']) {
    const written = convert(readSource(text), language).text;
    expect(messages(written), written).toEqual(messages(text));
    expect(mermaidRefuses(readSource(written)), written).toBeUndefined();
  }
});

test.each([
  [pay, 'plantuml', ['<b>POST</b> /login', 'box "Internal" #add8e6', 'alt#ffd700 #90ee90 valid', '-[#0000ff]>']],
  [pay, 'mermaid', ['box rgb(173, 216, 230) Internal']],
  [call, 'plantuml', ['<color:#ff0000>INVITE</color>', 'b ->x a : lost']],
  [call, 'mermaid', ['%% mscope: lost\n  b-xa: lost']],
  [pay, 'mscgen', ['linecolor="#0000ff"']],
  ['sequenceDiagram\nA->>+B: ask\nB-->>-A: answer\nactivate B\nB->>A: push', 'plantuml', ['B --> A : answer\n  B ->']],
])('an export keeps what its language can say: %#', (text, language, parts) => {
  for (const part of parts) expect(convert(readSource(text), language).text).toContain(part);
});
