import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { preprocess } from '.';
import { dice } from '../../../testing/random';
import { includeKept, includePath } from '../../includes';

function run(text, files = {}) {
  const lines = [...text.matchAll(/.+/g)].map(({ 0: line, index }) => ({
    text: line,
    start: index,
    end: index + line.length,
  }));
  const result = preprocess(lines, { include: includeKept(files) });
  const at = ({ start, end }) => text.slice(start, end);
  return { ...result, given: lines, at, texts: result.lines.map((line) => line.text) };
}

function expanded(text, files) {
  const { errors, texts } = run(text, files);
  expect(errors).toEqual([]);
  return texts.join('\n');
}

const unread = (text, files) => run(text, files).lines.flatMap((line) => (line.isUnread ? line.text : []));
const faults = (text, files) => {
  const { errors, at } = run(text, files);
  return errors.map((error) => `${at(error)} | ${error.message}`);
};

describe('expansion', () => {
  test.each([
    ['!define S Shop\nS SX xS a\\nS', 'Shop SX xS a\\nShop'],
    ['!define m(a,b="hi there") a##1 : b\nm(A)\nm(A, "x, y")\nm(A, f(1,2))', 'A1 : hi there\nA1 : x, y\nA1 : f(1,2)'],
    ['!definelong ask(x)\nx -> B\nB -> x\n!enddefinelong\nask(A)', 'A -> B\nB -> A'],
    ['!define X\n!ifdef Y || (X && !Y)\na\n!endif\n!undef X\n!ifndef X\nb\n!else\nc\n!endif', 'a\nb'],
    ['!$a = 7\n!$a ?= 9\n!b = $a * 2 + 1 - 10 / 4\nx$a $ab $a##px b', 'x7 $ab 7px 13'],
    ['!if "10" < "9" && 10 < 9\na\n!elseif "7" == 7\nb\n!else\nc\n!endif', 'b'],
    ['!$j = {\n"l": [1, {"k": "}"}]\n}\n!$i = 1\nx $j.l[$i].k %size($j.l) $j.constructor.', 'x } 2 .'],
    ['!foreach $p in %splitstr("a~b", "~")\n!foreach $q in [1, 2]\nx $p$q\n!endfor\n!endfor', 'x a1\nx a2\nx b1\nx b2'],
    ['!$i = 0\n!while $i < 2\nn$i\n!$i = $i + 1\n!endwhile', 'n0\nn1'],
    ['!function $f($n)\n!if $n < 2\n!return 1\n!endif\n!return $n * $f($n - 1)\n!endfunction\nx $f(5)', 'x 120'],
    ['!function $twice($x) !return $x * 2\nx %call_user_func("$twice", 2)', 'x 4'],
    [
      '!$g = 1\n!procedure $p($a=1, $b=2)\n!$g = 5\n!$l = 6\nx $a $b\n!end procedure\n$p($b=3)\nx $g $l',
      'x 1 3\nx 5 $l',
    ],
    ['!procedure $p($a)\none\n!endprocedure\n!procedure $p($a, $b)\ntwo\n!endprocedure\n$p(1)\n$p(1, 2)', 'one\ntwo'],
    ['x %substr("abcdef", 1, 2) %strpos("abc", "c") %upper("a") %dec2hex(255) %eval("1+2") 9%', 'x bc 2 A ff 3 9%'],
    ["!$a = 1\n/'\n!$a = 2\n'/\n' $a\nx $a", "/'\n!$a = 2\n'/\n' $a\nx 1"],
  ])('%j', (text, result) => expect(expanded(text)).toBe(result));

  test('a line that nothing changes is the very same, and any other leads back to its call', () => {
    const text = '!procedure $p()\na\nb\n!endprocedure\nplain\n$p()\n!if 0\nno\n!endif\n!include x';
    const { lines, given, consumed, at } = run(text, { x: 'c' });
    expect(lines[0]).toBe(given[4]);
    expect(lines.slice(1).map((line) => [line.text, at(line), line.isExpanded])).toEqual([
      ['a', '$p()', true],
      ['b', '$p()', true],
      ['c', '!include x', true],
    ]);
    expect(consumed.map(at).join(' ')).toBe('!procedure $p() a b !endprocedure !if 0 no !endif');
  });

  test('C4’s sequence macros are participants, boxes and messages', () =>
    expect(
      expanded(
        '!include <C4/C4_Sequence>\nSHOW_INDEX()\nSystem_Boundary(b, "Shop")\nContainerDb(db, "Orders, old", "SQL")\nBoundary_End()\nRel(a, db, reads, "TCP", $index=Index(), $rel="-->")',
      ),
    ).toBe('box "Shop"\nparticipant "Orders, old" as db\nend box\na --> db : reads\\n[TCP]'));
});

describe('includes', () => {
  const files = {
    'lib/a': '\uFEFFa \\\r\ngoes on\r\n!include b\r\n',
    'lib/b': "' comment\nb\n!include ../lib/a",
    two: 'prose\n@startuml(id=ONE)\none\n@enduml\n@startuml(id=TWO)\ntwo\n@enduml',
    parts: 'out\n!startsub P\np\n!endsub\n!startsub Q\nq\n!endsub\n!startsub P\nr\n!endsub',
  };
  test.each([
    ['!$d = "lib"\n!include $d/a', 'a goes on\nb'],
    ['!include two\n!include two!1\n!include two!TWO', 'one\ntwo\ntwo'],
    ['!include_many two\n!include_many two\n!include_once two', 'one\none'],
    ['!includesub parts!P', 'p\nr'],
    ['!startsub L\nl\n!endsub\n!includesub L', 'l\nl'],
  ])('%j', (text, result) => expect(expanded(text, files)).toBe(result));

  test('only what could hold messages is unread', () => {
    expect(
      unread('!theme plain\n!include <office/users>\n!include house.skin\n!include https://example.org/theme.puml'),
    ).toEqual([]);
    const lines = ['!include gone.iuml', '!include https://example.org/login.puml', 'Login(a)', '$who -> B : x'];
    expect(unread([...lines, 'A -> B : $5 f(x)', 'loop(3)', 'END'].join('\n'))).toEqual(lines);
    expect(run('!include a', { a: '!include gone' }).missing).toEqual(['gone']);
  });

  test('a library of another kind of diagram is told from C4’s sequences', () => {
    expect(run('!include <C4/C4_Container>').isOtherKind).toBe(true);
    expect(run('!include <C4/C4_Container>\n!include lib/C4_Sequence.puml').isOtherKind).toBe(false);
  });

  test('paths are seen from the document', () =>
    expect([includePath('../../x', 'a/b'), includePath('.\\c', '../a/b'), includePath('/x', 'a/b')]).toEqual([
      '../x',
      '../a/c',
      '/x',
    ]));
});

describe('what cannot be known', () => {
  test.each([
    '!if %getenv("HOME") == ""\n!endif',
    '!$a = %file_exists("x")\n!$b = $a\n!if $b\n!endif',
    '!foreach $x in %load_json("x.json")\n!endfor',
    '!procedure $p($a)\n!if $a\n!endif\n!endprocedure\n$p(%getenv("X"))',
    '!function $f()\n!if %random()\n!endif\n!return 1\n!endfunction\n!$a = $f()',
  ])('a decision is unread in %j', (text) => expect(unread(text)).toHaveLength(1));

  test('a label may use it', () =>
    expect(run('!$d = %date()\nA -> B : $d [%getenv("HOME")]').lines).toEqual([
      expect.not.objectContaining({ isUnread: true }),
    ]));
});

describe('faults', () => {
  test('each is at its cause, and reading goes on', () =>
    expect(faults('!$a = (1\n!endif\n!include x\n!$b = 1 / 0\n!while 1', { x: 'a\n!$c = $f()' })).toEqual([
      '!$a = (1 | “)” is missing at the end of this line.',
      '!endif | This “!endif” belongs to nothing.',
      '!include x | In x, line 2: There is no function or procedure “$f”.',
      '!$b = 1 / 0 | This divides by zero.',
      '!while 1 | This has no “!endwhile”.',
    ]));

  const chain = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [index, `!include ${index + 1}`]));
  test.each([
    ['an endless loop', '!while 1\n!endwhile'],
    ['endless recursion', '!procedure $p()\n$p()\n!endprocedure\n$p()'],
    ['a doubling text', '!$a = "x"\n!while 1\n!$a = $a + $a\n!endwhile'],
    ['doubling JSON', '!$a = [1]\n!while 1\n!$a = %json_add($a, $a)\n!endwhile'],
    ['deep brackets', `!$a = ${'('.repeat(9000)}`],
    ['deep conditions', '!if 1\n'.repeat(9000)],
    ['deep JSON', `!$a = ${'['.repeat(9000)}`],
    ['deep includes', '!include 0'],
  ])('%s meets a limit', (_, text) => expect(faults(text, chain)).toEqual([expect.stringContaining('limit')]));
});

test('whole numbers are worked out as JavaScript does it', () =>
  fc.assert(
    fc.property(dice, (start) => {
      const roll = start();
      const term = (depth) => {
        if (depth === 0) return String(roll(9));
        const text = `${term(depth - 1)} ${roll.pick(['+', '-', '*', '<', '>=', '==', '!='])} ${term(roll(depth))}`;
        return roll(3) === 0 ? `(${text})` : text;
      };
      const expression = term(3);
      expect(expanded(`!$a = ${expression}\nx $a`)).toBe(`x ${Number(runInNewContext(expression))}`);
    }),
  ));
