import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyse } from '../analysis/analyse';
import { protocolOf } from '../analysis/derived-protocol';
import { Alphabet } from '../automata/alphabet';
import { findDoom, goalHint } from '../automata/doom';
import { deriveMachine } from '../automata/machines';
import { search, StateSpace } from '../automata/search';
import { distinct, getOrAdd, reachable } from '../basics/collections';
import { readSource, updateSource } from '../formats';
import { positionFinder } from '../formats/source';
import { eventsIn, eventWord } from '../model/protocol';
import { lifelineNamesUnder } from '../model/references';
import { countMessages } from '../model/rows';
import { withContract } from '../model/setting-edits';
import { Budget } from '../semantics/budget';
import { lowerExactly } from '../semantics/lowering/flow';
import { analyseText, chartText, graphText, messagesOf, withoutIds } from '../testing/build';
import { dice, randomGraph } from '../testing/random';
import { automatonOf } from './automaton';
import { verdictsOn } from './explore';

// The oracle: partial derivatives of whole components, and their plain product.
const done = { kind: 'seq', parts: [] };
const mayEnd = ({ kind, parts }) =>
  kind !== 'event' && (kind === 'star' || parts[kind === 'alt' || kind === 'some' ? 'some' : 'every'](mayEnd));
const seq = (...parts) => ({ kind: 'seq', parts: parts.flatMap((part) => (part.kind === 'seq' ? part.parts : part)) });

function steps(term) {
  const { kind, parts } = term;
  if (kind === 'event') return [[eventWord(term), done]];
  if (kind === 'alt') return parts.flatMap(steps);
  if (kind === 'star') return steps(parts[0]).map(([word, rest]) => [word, seq(rest, term)]);
  if (kind === 'par')
    return parts.flatMap((part, at) =>
      steps(part).map(([word, rest]) => [word, { kind, parts: parts.with(at, rest) }]),
    );
  if (parts.length === 0) return [];
  const [first, others] = [parts[0], parts.length === 2 ? parts[1] : { kind, parts: parts.slice(1) }];
  if (kind === 'some') return steps({ kind: 'alt', parts: [first, others, { kind: 'par', parts: [first, others] }] });
  return [...steps(first).map(([word, rest]) => [word, seq(rest, others)]), ...(mayEnd(first) ? steps(others) : [])];
}

const keyOf = (value) => JSON.stringify(value, (key, inner) => (key === 'id' ? undefined : inner));
const after = (terms, word) =>
  [
    ...new Map(
      terms
        .flatMap(steps)
        .filter(([other]) => other === word)
        .map(([, rest]) => [keyOf(rest), rest]),
    ),
  ]
    .sort()
    .map(([, rest]) => rest);

function bruteForce({ components }) {
  const sign = (at, emits) => (emits !== components[at].isFrame ? '!' : '?');
  const nodes = new Map();
  const reach = (state, depth) => getOrAdd(nodes, keyOf(state), () => ({ state, depth, next: [] }));
  reach(
    components.map(({ term }) => [term]),
    0,
  );
  for (const node of nodes.values()) {
    fc.pre(nodes.size < 400);
    const { state, depth } = node;
    const emits = state.flatMap((terms, at) =>
      distinct(terms.flatMap(steps).map(([word]) => word))
        .filter((word) => word[0] === sign(at, true))
        .map((word) => [at, word]),
    );
    const moves = emits.map(([at, word]) =>
      state.flatMap((terms, other) => {
        const rest = other === at ? [] : after(terms, sign(other, false) + word.slice(1));
        return rest.length > 0 ? [state.with(at, after(state[at], word)).with(other, rest)] : [];
      }),
    );
    node.isFinal = state.every((terms) => terms.some(mayEnd));
    node.isBad = moves.some(({ length }) => length === 0);
    node.isStuck = emits.length === 0 && !node.isFinal;
    if (!node.isBad) node.next = moves.flat().map((next) => reach(next, depth + 1));
  }
  const all = [...nodes.values()];
  const isEndless = (node) => {
    const ahead = reachable(node.next, ({ next }) => next);
    return ahead.has(node) && [...ahead].every(({ isFinal, isBad }) => !isFinal && !isBad);
  };
  return {
    bad: all.find(({ isBad }) => isBad)?.depth,
    stuck: all.find(({ isStuck }) => isStuck)?.depth,
    endless: all.find(isEndless)?.depth,
  };
}

function randomTerm(roll, word, depth) {
  const operator = depth === 0 ? '' : roll.pick(['', ';', ';', '+', '|', '||', '*', '*']);
  const part = () => randomTerm(roll, word, depth - 1);
  return operator === '' ? word() : operator === '*' ? `(${part()})*` : `(${part()} ${operator} ${part()})`;
}

const swapped = (text) => text.replace(/[!?]/g, (sign) => (sign === '!' ? '?' : '!'));

/** Pairs that mostly fit, so that not every system fails at once. */
function randomSystem(roll) {
  const threads = [[], [], [], []];
  for (let pair = 0, count = 1 + roll(3); pair < count; pair++) {
    const scope = roll(3) ? pair : 0;
    const sign = roll.pick(['!', '!', '?']);
    const word = () =>
      roll(12)
        ? `${roll(6) ? sign : swapped(sign)}i${scope}.${roll.pick(['a', 'b', 'c'])}${roll(3) ? '^' : ''}`
        : 'NULL';
    const term = randomTerm(roll, word, 2);
    const from = roll(4);
    const tolerant = `(${['a', 'b', 'c'].map((name) => `?i${scope}.${name}^`).join(' + ')})*`;
    threads[from].push(roll(5) ? term : `${term} ; ?never^`);
    threads[(from + 1 + roll(3)) % 4].push(
      roll.pick([swapped(term), swapped(term), `${swapped(term)}*`, tolerant, `${swapped(term)} ; ${swapped(word())}`]),
    );
  }
  const isFrame = roll(4) === 0;
  return threads
    .flatMap((terms, at) => {
      const text = terms.map((term) => `(${term})`).join(roll(3) ? ' | ' : ' ; ');
      return terms.length === 0
        ? []
        : at === 0 && isFrame
          ? `frame F = ${swapped(text)}`
          : `component C${at} = ${text}`;
    })
    .join('\n');
}

const systemOf = (text) => readSource(text).document.protocols;
const found = (text) => analyseText(text).findings.map(({ check }) => check);

it('gives the verdicts of a brute-force product, each with a shortest trace', () => {
  const seen = new Set();
  fc.assert(
    fc.property(dice, (rolls) => {
      const text = randomSystem(rolls());
      const expected = bruteForce(systemOf(text));
      const { refusals, stuck, endless, stops } = verdictsOn(systemOf(text), new Budget(1e6));
      const actual = {
        bad: refusals[0] && refusals[0].length - 1,
        stuck: stuck?.length,
        endless: endless?.stem.length,
      };
      expect(stops).toEqual([]);
      // Nothing is followed past a refusal, so which other errors show beside one is open.
      // The oracle's automata are not minimal, so it may enter a loop later.
      if (actual.endless < expected.endless) expected.endless = actual.endless;
      if (expected.bad === undefined) expect(actual, text).toEqual(expected);
      else expect(actual.bad, text).toBe(expected.bad);
      seen.add(
        Object.keys(expected)
          .filter((kind) => expected[kind] !== undefined)
          .join(),
      );
      const analysis = analyseText(text);
      for (const { fingerprint, details } of analysis.findings.filter(({ hasWitness }) => hasWitness))
        expect(countMessages(analysis.witness(fingerprint).chart)).toBe(details.events.length);
    }),
  );
  expect([...seen]).toEqual(expect.arrayContaining(['', 'bad', 'stuck', 'endless', 'stuck,endless']));
});

it('builds the same language on the fly as in explicit subtrees', () =>
  fc.assert(
    fc.property(dice, (rolls) => {
      const roll = rolls();
      const { term } = systemOf(`component C = ${randomTerm(roll, () => roll.pick(['!a^', '!b^', '?a^', 'NULL']), 3)}`)
        .components[0];
      for (const automaton of [true, false].map((minimal) => automatonOf(term, new Budget(Infinity), minimal))) {
        const compare = (state, terms, depth) => {
          expect(automaton.isFinal(state)).toBe(terms.some(mayEnd));
          expect(
            automaton
              .arcsFrom(state)
              .map(({ label }) => label)
              .sort(),
          ).toEqual(distinct(terms.flatMap(steps).map(([word]) => word)).sort());
          for (const { label: word, to } of depth > 0 ? automaton.arcsFrom(state) : [])
            compare(to, after(terms, word), depth - 1);
        };
        compare(0, [term], 3);
      }
    }),
  ));

it('remembers no history in a state, so the spearhead has the states of its minimal automaton', () => {
  const { term } = systemOf('component C = (!a.open ; (!a.read + !a.write) ; !a.close)').components[0];
  for (const minimal of [true, false]) {
    const automaton = automatonOf(term, new Budget(Infinity), minimal);
    expect(reachable([0], (state) => automaton.arcsFrom(state).map(({ to }) => to)).size).toBe(8);
  }
});

it('finds what can reach no goal in random graphs', () =>
  fc.assert(
    fc.property(dice, (rolls) => {
      const roll = rolls();
      const next = Array.from({ length: 12 }, () => Array.from({ length: roll(4) }, () => roll(12)));
      const space = new StateSpace(1);
      const expand = ([node], emit) => void next[node].forEach((other) => emit(Int32Array.of(other), 0));
      expect([...search({ initial: Int32Array.of(0), expand }, new Budget(99), space)]).toEqual([]);
      const successorsOf = (index) => next[space.read(index)[0]].map((node) => space.indexOf(Int32Array.of(node)));
      const hints = Int32Array.from({ length: space.size }, (_, index) =>
        roll(8) ? (roll.pick([...successorsOf(index)]) ?? index) : goalHint,
      );
      const doomed = [...hints.keys()].filter((index) =>
        [...reachable([index], successorsOf)].every((other) => hints[other] !== goalHint),
      );
      expect(findDoom(space, hints, successorsOf)).toEqual({
        state: doomed[0],
        loop: doomed.find((index) => reachable(successorsOf(index), successorsOf).has(index)),
      });
    }),
  ));

it('never multiplies out independent operands or groups', () => {
  const each = (text) => Array.from({ length: 40 }, (_, index) => text.replaceAll('#', index));
  const text = `component Server = ${each('(?s#.a ; ?s#.b)*').join(' | ')}\n${each('component C# = (!s#.a ; !s#.b)*').join('\n')}`;
  expect(analyse(readSource(text).document, { budget: 5000 })).toMatchObject({ findings: [], incomplete: [] });
});

it('builds a large operand on the fly, and says when it is not finished', () => {
  const calls = (sign) => `(${Array.from({ length: 8 }, (_, index) => `${sign}s.m${index}`).join(' | ')})*`;
  const { document } = readSource(`component A = ${calls('!')}\ncomponent B = ${calls('?')}`);
  expect(analyse(document)).toMatchObject({ findings: [], incomplete: [] });
  expect(analyse(document, { budget: 1000 }).incomplete.map(({ gaveUp }) => gaveUp)).toEqual([true, true, true]);
});

it('names an event that nobody accepts, or that two do, but not a method that nobody calls', () => {
  expect(found('component A = ?s.x + NULL\ncomponent B = NULL')).toEqual([]);
  expect(messagesOf('unaccepted-event', 'component A = ?s.x\ncomponent B = !s.X^')).toEqual([
    expect.stringContaining('s.x^ differs only in letter case'),
  ]);
  expect(found('component A = !x^\ncomponent B = ?x^*\ncomponent C = ?x^*')).toEqual(['ambiguous-event']);
});

describe('reading', () => {
  const shape = (text) => withoutIds(systemOf(text).components);

  it('binds * tightest, then ;, then +, then | and ||, and expands calls', () => {
    expect(shape('component C = !a^ ; !b^* + !c^ | !d^ || !e^')).toEqual(
      shape('component C = (((!a^ ; (!b^)*) + !c^) | !d^) || !e^'),
    );
    expect(eventsIn(systemOf('component C = ?i.m{!j.n}').components[0].term).map(eventWord)).toEqual([
      '?i.m^',
      '!j.n^',
      '?j.n$',
      '!i.m$',
    ]);
  });

  it('takes files as people save them', () => {
    const clean = shape('component Žena = !s.čti + NULL\nframe F = NULL');
    expect(
      shape(
        '\uFEFFThe shop, as agreed.\r\n\r\n```\r\n# hers\r\nCOMPONENT Žena =\r\n  !s.c\u030Cti # twice?\r\n  + null\r\n\r\nFrame F = NULL\r\n```\r\nThat is all.\r\n',
      ),
    ).toEqual(clean);
  });

  it.each([
    ['component A = !x ;\ncomponent B = ?x', 2, 1, /Expected an event/],
    ['component A = !x\n  ?y', 2, 3, /Expected “;”/],
    ['component A = (open)', 1, 16, /“open\)”/],
    ['component A = ?x{!y', 1, 20, /“}”/],
    ['component A = NULL\ncomponnet B = !x', 2, 1, /next “component/],
    ['component A = NULL\ncomponent A = NULL', 2, 1, /two protocols/],
    ['frame A = NULL\nframe B = NULL', 2, 1, /at most one frame/],
    [`component A = ${'('.repeat(200)}`, 1, 115, /nest at most/],
  ])('places the error in %j', (text, line, column, message) => {
    let error;
    try {
      readSource(text);
    } catch (thrown) {
      error = thrown;
    }
    expect([positionFinder(text)(error.offset), error.message]).toEqual([
      { line, column },
      expect.stringMatching(message),
    ]);
  });
});

describe('a lifeline’s contract', () => {
  const breaches = (contract, text) => messagesOf('broken-contract', `/* mscope: contract B = ${contract} */\n${text}`);
  const session = graphText({
    initial: 'N1',
    N1: ["A>B:open B: action 'log';", 'N2 N3'],
    N2: ['A>B:read B>A:bytes', 'N2 N3 end'],
    N3: ['A>B:close', 'end'],
  });

  it('holds, or is broken by an event or by stopping early', () => {
    expect(breaches('?open ; (?A.read ; !bytes)* ; (?close + NULL)', session)).toEqual([]);
    expect(breaches('?open ; (?read ; !bytes)* ; ?close', session)).toEqual([
      'B can send “bytes” and stop where its contract expects ?read or ?close.',
    ]);
    expect(breaches('?open ; ?read ; !bytes ; (?close + NULL)', session)).toEqual([
      'B can receive “close” where its contract expects ?read.',
    ]);
    expect(breaches('?x ; ?y', chartText('B: concurrent; A>B:x C>B:y B: endconcurrent;'))).toHaveLength(1);
  });

  it('is kept by the protocol derived from it, which is saved, and which is a component too', () =>
    fc.assert(
      fc.property(dice, (rolls) => {
        const source = readSource(graphText(randomGraph(rolls())).replace(/ (n\dm\d) /g, " '$1 (a; b)' "));
        const [graph] = source.document.diagrams;
        for (const lifeline of lifelineNamesUnder(source.document, graph)) {
          const { text } = updateSource(
            source,
            withContract(source.document, lifeline, protocolOf(source.document, graph, lifeline, 'contract')),
          );
          expect(
            analyseText(text, 'broken-contract').findings.filter(({ fingerprint }) => fingerprint.includes('/Main/')),
            text,
          ).toEqual([]);
          const lifelineTable = lowerExactly(source.document, graph);
          const machine = deriveMachine(
            lifelineTable.roots[0],
            lifelineTable.lifelineTable.indexOf(lifeline),
            new Alphabet(),
            new Budget(1e6),
          );
          const { term } = systemOf(protocolOf(source.document, graph, lifeline, 'component')).components[0];
          expect(automatonOf(term, new Budget(1e6)).size).toBeLessThanOrEqual(machine.finals.length);
        }
      }),
      { numRuns: 60 },
    ));
});
