import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSource } from '../../formats';
import { analyseText, graphText } from '../../testing/build';
import { dice, lifelineNames } from '../../testing/random';
import { lowerAll } from './flow';

/** A run is a list of messages and `{ parallel }`. Two are alike when they order the same events alike. */
function signature(run) {
  const pairs = [];
  const follow = (items, start) =>
    items.reduce((past, item) => {
      if (item.parallel) return [...new Set(item.parallel.flatMap((operand) => follow(operand, past)))];
      const ends = [`${item.from}!${item.label}`, `${item.to}?${item.label}`];
      for (const end of ends)
        pairs.push(end, ...past.filter((earlier) => earlier[0] === end[0]).map((earlier) => `${earlier}<${end}`));
      return [...past, ...ends];
    }, start);
  follow(run, []);
  return pairs.sort().join();
}

const product = (lists) =>
  lists.reduce((all, list) => all.flatMap((one) => list.map((other) => [...one, other])), [[]]);

function runsFrom(node) {
  const { block, calls = [], next, unit } = node;
  const name = (lifeline) => block.lifelineTable.names[lifeline];
  const sends = block?.steps
    .filter(({ kind }) => kind === 'send')
    .map(({ lifeline, peer, label }) => ({ from: name(lifeline), to: name(peer), label }));
  const own = sends
    ? [sends]
    : product(calls.map(({ entry }) => runsFrom(entry))).map((parallel) => (calls.length > 0 ? [{ parallel }] : []));
  return node === unit.exit ? [[]] : product([own, next.flatMap(runsFrom)]).map((parts) => parts.flat());
}

/** Definition 3.9: every proper subset that holds all that its messages follow. */
const prefixesOf = (run) =>
  product(run.map(() => [true, false]))
    .filter((kept) => kept.includes(false))
    .filter((kept) =>
      run.every(
        (late, at) =>
          !kept[at] ||
          run
            .slice(0, at)
            .every((early, index) => kept[index] || new Set([early.from, early.to, late.from, late.to]).size === 4),
      ),
    )
    .map((kept) => run.filter((_, at) => kept[at]));

/** Builds a random choreography backwards, with its runs by the paper's definitions. */
function randomChoreography(roll) {
  const nodes = {};
  let count = 0;
  const add = (...node) => {
    nodes[`N${++count}`] = node;
    return `N${count}`;
  };
  const messages = (least = 1) =>
    Array.from({ length: least + roll(2) }, () => {
      const from = roll(4);
      return { from: lifelineNames[from], to: lifelineNames[(from + 1 + roll(3)) % 4], label: `m${++count}` };
    });
  const text = (list) => list.map(({ from, to, label }) => `${from}>${to}:${label}`).join(' ');
  const then = (...lists) => product(lists).map((parts) => parts.flat());
  const build = (depth, next) => {
    const kind =
      depth === 0
        ? 'chart'
        : roll.pick(['chart', 'bound', 'seq', 'alt', 'fork', 'interrupt', 'armed', 'invoke', 'ends']);
    const inner = (after = next) => build(depth - 1, after);
    const [one, other] = [messages(), messages()];
    if (kind === 'chart') return [add(text(one), next), [one]];
    if (kind === 'bound') {
      const { from, to } = one[0];
      const swap = (name) => ({ [from]: to, [to]: from })[name] ?? name;
      return [
        add(text(one), next, `bind ${from} = ${to}, ${to} = ${from}`),
        [one.map((message) => ({ ...message, from: swap(message.from), to: swap(message.to) }))],
      ];
    }
    if (kind === 'seq') {
      const [second, later] = inner();
      const [first, earlier] = inner(second);
      return [first, then(earlier, later)];
    }
    if (kind === 'invoke') {
      const [activity, back] = [add(), add()];
      const [invoked, runs] = inner(back);
      const last = one[one.length - 1];
      const rest = [{ from: last.to, to: last.from, label: `m${++count}` }];
      nodes[activity] = [
        `${text([last])} ${last.to}: condition held; ${text(rest)}`,
        `${next} ${invoked}`,
        `edge ${invoked} invokes held`,
      ];
      nodes[back] = [null, activity, `edge ${activity} resumes held`];
      return [activity, then([[last]], runs, [rest])];
    }
    const after = kind === 'fork' ? add(null, next, 'join') : next;
    const [left, leftRuns] = inner(after);
    if (kind === 'interrupt') {
      const region = `region R${++count}`;
      const first = add(
        text(one),
        `${add(text(other), next, region)} ${left}`,
        region,
        `edge ${left} interrupts ${region}`,
      );
      return [first, [[...one, ...other], ...then(prefixesOf([...one, ...other]), leftRuns)]];
    }
    if (kind === 'armed') {
      const [fixed] = one;
      const body = `${text([fixed])} ${fixed.to}: condition armed; ${text(other)}`;
      return [
        add(body, `${next} ${left}`, `edge ${left} interrupts from armed`),
        [[fixed, ...other], ...then([[fixed]], prefixesOf(other), leftRuns)],
      ];
    }
    const [right, rightRuns] = inner(after);
    if (kind === 'alt') return [add(null, `${left} ${right}`), [...leftRuns, ...rightRuns]];
    if (kind === 'fork')
      return [add(null, `${left} ${right}`, 'fork'), product([leftRuns, rightRuns]).map((parallel) => [{ parallel }])];
    const tail = messages(0);
    const body = `A, B, C, D: alt begin; ${text(one)} A: condition good; alt; ${text(other)} A: condition bad; alt end; ${text(tail)}`;
    const node = add(body, `${left} ${right}`, `edge ${left} ends good`, `edge ${right} ends bad`);
    return [node, [...then([one], [tail], leftRuns), ...then([other], [tail], rightRuns)]];
  };
  const [initial, runs] = build(2, 'end');
  return { text: graphText({ initial, ...nodes }), runs };
}

const signatures = (runs) => [...new Set(runs.map(signature))].sort();
const rootOf = (text) => {
  const [{ roots, gap }] = lowerAll(readSource(text).document);
  expect(gap, text).toBeUndefined();
  return roots[0];
};

it('lowers forks, interruptions, pins and bindings to the runs that the paper defines', () =>
  fc.assert(
    fc.property(dice, (rolls) => {
      const { text, runs } = randomChoreography(rolls());
      expect(signatures(runsFrom(rootOf(text).entry)), text).toEqual(signatures(runs));
    }),
  ));

it('has a witness or none for every finding of a random choreography, and finishes its quick checks', () =>
  fc.assert(
    fc.property(dice, (rolls) => {
      const { text } = randomChoreography(rolls());
      const analysis = analyseText(text);
      expect(
        analysis.incomplete.filter(({ gaveUp }) => gaveUp),
        text,
      ).toEqual([]);
      for (const { fingerprint, hasWitness } of analysis.findings)
        expect(analysis.witness(fingerprint) !== undefined).toBe(hasWitness);
    }),
    { numRuns: 100 },
  ));

it('interrupts each branch of a fork at a place of its own', () => {
  const text = graphText({
    initial: 'F1',
    F1: [null, 'N1 N2', 'fork', 'region Both'],
    N1: ['A>B:x', 'J1 N3', 'region Both', 'edge N3 interrupts region Both'],
    N2: ['C>D:y', 'J1'],
    J1: [null, 'end', 'join'],
    N3: ['A>C:halt', 'end'],
  });
  const labels = (run) => run.flatMap((item) => (item.parallel ? item.parallel.flatMap(labels) : item.label));
  expect([...new Set(runsFrom(rootOf(text).entry).map((run) => labels(run).join(' ')))].sort()).toEqual([
    'halt',
    'x halt',
    'x y',
    'x y halt',
    'y halt',
  ]);
});

describe('a graph with no meaning', () => {
  const fault = (nodes) => {
    const { findings, incomplete } = analyseText(graphText(nodes));
    expect(incomplete.some(({ gaveUp }) => gaveUp)).toBe(false);
    return findings
      .filter(({ check }) => check === 'malformed-graph')
      .map(({ title, message }) => `${title}: ${message}`)
      .join();
  };
  const fork = {
    initial: 'F1',
    F1: [null, 'N1 N2', 'fork'],
    N1: ['A>B:x', 'J1'],
    N2: ['C>D:y', 'J1'],
    J1: [null, 'end', 'join'],
  };

  it('is not one whose branches meet at a join, or all end', () => {
    expect(fault(fork)).toBe('');
    expect(fault({ ...fork, N1: ['A>B:x', 'end'], N2: ['C>D:y', 'end'] })).toBe('');
  });

  it('gets a message at the node where forks do not nest', () => {
    expect(fault({ ...fork, N2: ['C>D:y', 'end'] })).toMatch(/^Fault at F1: .* One leads to J1, and one to Done/);
    expect(fault({ ...fork, N2: ['C>D:y', 'N1'] })).toMatch(/^Fault at N1: N1 lies in two branches of F1/);
    expect(fault({ ...fork, initial: 'F1 N2' })).toMatch(/^Fault at N2: N2 lies both inside and outside/);
    expect(fault({ ...fork, F1: [null, 'N1 N2'] })).toMatch(/^Fault at J1: .* without passing its fork/);
    expect(fault({ ...fork, N2: ['C>D:y', 'F1'] })).toMatch(/^Fault at F1/);
  });

  it('gets a message for a pin or binding that does not fit', () => {
    const held = 'A>B:x B: condition held; B>A:y';
    const one = (...remarks) => fault({ initial: 'N1', N1: [held, 'N2 end', ...remarks], N2: ['B>C:z', 'end'] });
    expect(one('edge N2 invokes gone')).toMatch(/no such condition/);
    expect(one('edge N2 invokes held')).toMatch(/no edge resumes it/);
    expect(one('edge N2 resumes held')).toMatch(/none suspends it/);
    expect(one('bind X = A')).toMatch(/X, which is no lifeline/);
    expect(one('bind A = B')).toMatch(/B would play both A and B/);
    expect(
      fault({
        initial: 'N1',
        N1: ['A, B: opt begin; A>B:x B: condition held; opt end;', 'end', 'edge Done ends held'],
      }),
    ).toMatch(/without passing an end predicate/);
  });
});
