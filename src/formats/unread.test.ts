import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countMessages } from '../model/rows';
import { readSource } from '.';
import { NoDiagram, positionFinder, ReadError } from './source';

/** The messages of each diagram or the line of the error, and the lines that are passed over. */
function outcome(text) {
  const lineAt = ({ offset }) => positionFinder(text)(offset).line;
  try {
    const { document, passedOver = [], errors } = readSource(text);
    if (errors) return { error: lineAt(errors[0]) };
    return { messages: document.diagrams.map(countMessages), passedOver: passedOver.map(lineAt) };
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    return error instanceof NoDiagram ? { passedOver: error.passedOver.map(lineAt) } : { error: lineAt(error) };
  }
}

const fence = (info, body) => `\`\`\`${info}\n${body}\n\`\`\`\n`;
const uml = (body) => `@startuml\n${body}\n@enduml\n`;
const z120 = 'msc M;\nA: instance;\nA: out x to env;\nA: endinstance;\nendmsc;\n';
const mermaid = 'sequenceDiagram\nA->>B: x';
const asUtf16 = (text) => new TextDecoder().decode(Buffer.from(`\uFEFF${text}`, 'utf16le'));

describe('what was meant as part of a diagram is an error at its line', () => {
  test.each([
    ['a hyphen in a PlantUML name', uml('A -> B : x\nB -> Audio-Service : y'), 3],
    ['an arrow with no head', uml('A -> B : x\nB - C : y'), 3],
    ['a label with no colon', uml('A -> B : x\nB -> C (later) on'), 3],
    ['a name that begins like a keyword of other diagrams', uml('state-store -> B : x'), 2],
    ['a name that begins like styling', uml('A -> B : x\nheader-parser -> B : y'), 3],
    ['a misspelled head in a fence', fence('mermaid', 'sequenceDiagam\nA->B: x'), 2],
    ['a head of two words', fence('mermaid', 'sequence diagram\nA->>B: x'), 2],
    ['no head in a fence', fence('mermaid', 'A->>B: x'), 2],
    ['a misspelled head in a plain fence', fence('', 'seqenceDiagram\ntitle T\nA->>B: x'), 2],
    ['a misspelled head beside a good diagram', fence('mermaid', mermaid) + fence('mermaid', 'sequence\nA->>B: x'), 6],
    ['a misspelled @startuml', '@startunl\nA -> B : x\n@enduml', 1],
    ['no @ before startuml', 'startuml\nA -> B : x\n@enduml', 1],
    ['a misspelled second @startuml', `${uml('A -> B')}@statuml\nA -> B : x\n@enduml`, 4],
    ['a misspelled mscgen head', fence('mscgen', 'mcs {\na, b;\na => b;\n}'), 2],
    ['a misspelled Z.120 head', z120.replace('msc M', 'mcs M'), 1],
    ['a message above @startuml', `A -> B : x\n${uml('A -> B')}`, 1],
    ['a message below @enduml', `${uml('A -> B')}B -> C : y`, 4],
    ['an arc after the brace', 'msc {\na, b;\n}\na => b [label="x"];\n}', 4],
    ['an arc on the line of the brace', 'msc { a, b; } a -> b;', 1],
    ['an event below endmsc', `${z120}A: out y to env;`, 6],
    ['an event with no instance below endmsc', `${z120}Some prose.\nin y from B;`, 7],
    ['an event between diagrams', `${z120}A: action 'y';\n${z120.replace('M', 'N')}`, 6],
    ['Mermaid below Z.120', `${z120}${mermaid}`, 7],
    ['protocols below Z.120', `${z120}component A = !a.b`, 6],
    ['a Mermaid message with no colon', `${mermaid}\nA->>B two`, 3],
    ['a directive that is never closed', `${mermaid}\n%%{init: {\nB->>C: y`, 3],
    ['a description that is never closed', `${mermaid}\naccDescr {\nB->>C: y`, 3],
    ['events without signs', 'component A = !f.open\n  f.read ; f.close', 2],
    ['plain events without signs', 'component A = !open\nread + close', 2],
    ['a first event without its sign', '# Files\ncomponent A = f.open', 2],
    ['a diagram in UTF-16', asUtf16(mermaid), 1],
  ])('%s', (_, text, line) => {
    expect(outcome(text)).toEqual({ error: line });
    expect(outcome(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual({ error: line });
  });

  test.each([
    ['Z.120', z120, 'msc M'],
    ['PlantUML', uml('Alice -> Bob : hello\nBob -> Alice : bye'), '@startuml'],
    ['mscgen', 'msc {\na, b;\na => b [label="x"];\n}\n', 'msc {'],
  ])('%s that is cut short anywhere below its head', (_, text, head) => {
    for (let end = head.length; end < text.trimEnd().length; end++)
      expect(outcome(text.slice(0, end)), text.slice(0, end)).toHaveProperty('error');
  });

  test('Mermaid that is cut short inside a name', () =>
    expect(outcome('sequenceDiagram\nA->>Bank: x\nA->>Ba')).toEqual({ error: 3 }));
});

describe('a text with no sequence diagram is no error', () => {
  test.each([
    ['prose that begins like PlantUML', 'Each file has\n@startuml at its top, and\n@enduml at its foot.', [2]],
    ['a list of kinds', 'Kinds:\n* flowchart\n* sequenceDiagram\n* gantt', [3]],
    ['prose that begins like Z.120', 'MSC is a notation; it is old.\nEnd each with `endmsc;`.', []],
    ['code that begins like a protocol', `# UI\n${fence('js', 'component Button = styled.div')}`, [3]],
    ['an example message', `Write it so:\n${fence('text', 'A->>B: hello')}`, [3]],
    ['Latin-1', 'Caf\uFFFD notes', []],
    ['UTF-16', asUtf16('# Readme'), []],
    ['a class diagram in Latin-1', uml('class Caf\uFFFD'), [1]],
    ['a flowchart', fence('mermaid', 'flowchart LR\nA --> B'), [2]],
    ['a state diagram with front matter', '---\ntitle: T\n---\nstateDiagram-v2\nA --> B: go', [4]],
    ['a flowchart in a tag', '<div class="mermaid">\ngraph TD\nA-->B\n</div>', [2]],
    ['ZenUML', fence('mermaid', 'zenuml\nA->B: x'), [2]],
    ['a mind map', fence('plantuml', '@startmindmap\n* root\n@endmindmap'), [2]],
    ['classes with short arrows', uml('A -> B : uses\nA <|-- C'), [1]],
    ['classes with cardinalities', uml('Order "1" --> "*" Item'), [1]],
    ['classes with plain links', uml('A --> B : uses\nA ..> C'), [1]],
    ['states', uml('Idle : waiting\n[*] --> Idle'), [1]],
    ['use cases', uml('actor User\nUser -> (Log in)'), [1]],
    ['components', uml('Web -> [Store] : reads'), [1]],
    ['activities', uml('start\n:work;\nstop'), [1]],
  ])('%s', (_, text, passedOver) => expect(outcome(text)).toEqual({ passedOver }));
});

test.each([
  ["' Signing in\n\n  actor User\nUser -> Shop : hello", 16, 'only statements with no head'],
  ['Each file has\n@startuml at its top.', 0, 'There is no sequence diagram here. '],
])('%j is refused with the place and the cause', (text, offset, cause) => {
  expect(() => readSource(text)).toThrow(cause);
  expect(() => readSource(text)).toThrow(expect.objectContaining({ offset }));
});

describe('what stands around a diagram', () => {
  test.each([
    ['prose with an arrow', `Note that A -> B is slow.\n${uml('A -> B')}in short, it works;`],
    ['comments', `${uml('A -> B')}' B -> C : later\n/'\nC -> D : later\n'/`],
    ['comments below Z.120', `${z120}To do.\n/*\nA: out y to env;\n*/\n// A: out z to env;`],
    ['a tag on the line of the head', `<div class="mermaid">${mermaid}\n</div>`],
    ['a directive on the line of the head', `%%{init: {}}%% ${mermaid}`],
    ['a sentence that begins like Z.120', `MSC is a notation; it is old.\n${fence('mermaid', mermaid)}`],
  ])('%s changes nothing', (_, text) => expect(outcome(text)).toEqual({ messages: [1], passedOver: [] }));

  test('another kind of diagram is listed', () =>
    expect(outcome(fence('mermaid', 'pie\n"a": 1') + fence('mermaid', mermaid))).toEqual({
      messages: [1],
      passedOver: [2],
    }));

  test('prose between protocols is no event', () =>
    expect(readSource('component A = !a.b\nSee a.b; it is used below.\ncomponent B = ?a.b').statements).toHaveLength(
      4,
    ));
});

test('a participant may be named like a Mermaid menu', () =>
  expect(outcome(`${mermaid}\nDetails Page->>B: y`).messages).toEqual([2]));

test.each([
  ['Mermaid', fence('mermaid', 'sequenceDiagram\nAudio->>Bank: one\nBank->>Card: two\nCard->>Audio: three')],
  ['PlantUML', fence('plantuml', 'Audio -> Bank : one\nBank -> Card : two\nCard -> Audio : three')],
  ['PlantUML with a head', uml('Audio -> Bank : one\nBank -> Card : two\nCard -> Audio : three')],
])('no slip of one letter in %s loses a message in silence', (_, text) => {
  const slips = [fc.nat(text.length - 1), fc.constantFrom('', ...'x- .>;}'), fc.nat(1)];
  fc.assert(
    fc.property(...slips, (at, typed, removed) => {
      const damaged = text.slice(0, at) + typed + text.slice(at + removed);
      // Two lines that are joined are one message with a long label.
      fc.pre(removed === 0 || text[at] !== '\n');
      const { error, messages = [], passedOver } = outcome(damaged);
      expect(error !== undefined || messages[0] === 3 || passedOver.length > 0, damaged).toBe(true);
    }),
    { numRuns: 1000 },
  );
});
