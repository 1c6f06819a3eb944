import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Budget } from '../semantics/budget';
import { arcOn, labelsOn, shortestWay, Table, tabulate, trimmed } from './automaton';
import { minimalDfa, refused, Subsets } from './dfa';
import { regexOf, regexText } from './regex';

const automata = fc.integer({ min: 1, max: 5 }).chain((size) => {
  const perState = (value) => fc.array(value, { minLength: size, maxLength: size });
  const arc = fc.record({ label: fc.constantFrom(0, 1, 0, 1, undefined), to: fc.nat(size - 1) });
  return fc
    .tuple(perState(fc.boolean()), perState(fc.array(arc, { maxLength: 4 })))
    .map(([finals, arcs]) => new Table(finals, arcs));
});

const wordsUpTo = (length) =>
  length === 0
    ? [[]]
    : [
        [],
        ...wordsUpTo(length - 1).flatMap((word) => [
          [0, ...word],
          [1, ...word],
        ]),
      ];
const words = wordsUpTo(6);

/** Tries every path. */
function accepts(automaton, word, state = 0, passed = []) {
  if (word.length === 0 && automaton.isFinal(state)) return true;
  return automaton
    .arcsFrom(state)
    .some(({ label, to }) =>
      label === undefined
        ? !passed.includes(to) && accepts(automaton, word, to, [...passed, to])
        : label === word[0] && accepts(automaton, word.slice(1), to),
    );
}
const languageOf = (automaton) => words.filter((word) => accepts(automaton, word));
const forAll = (test) => fc.assert(fc.property(automata, test));
const minimal = (nfa) => minimalDfa(nfa, new Budget(Infinity));

const subsetsOf = ({ finals, arcs }) =>
  new Subsets(
    {
      keyOf: String,
      isFinal: (state) => finals[state],
      from(states, add, only) {
        for (const state of states)
          for (const { label, to } of arcs[state]) if (label === (only ?? label)) add(label, to, state);
      },
    },
    [0],
  );

it('keeps the language when it trims, determinises and minimises', () =>
  forAll((nfa) => {
    expect(languageOf(trimmed(nfa))).toEqual(languageOf(nfa));
    expect(languageOf(minimal(nfa))).toEqual(languageOf(nfa));
  }));

it('leaves no label twice on a state, and no two states that accept the same words', () =>
  forAll((nfa) => {
    const dfa = minimal(nfa);
    const differ = (one, other, seen) => {
      if (seen.has(`${one} ${other}`)) return false;
      seen.add(`${one} ${other}`);
      const after = (state, label) => dfa.arcs[state]?.find((arc) => arc.label === label)?.to;
      return (
        !dfa.finals[one] !== !dfa.finals[other] ||
        [0, 1].some((label) => differ(after(one, label), after(other, label), seen))
      );
    };
    dfa.arcs.forEach((own, state) => {
      expect(new Set(labelsOn(own)).size).toBe(own.length);
      for (let other = 0; other < state; other++) expect(differ(state, other, new Set())).toBe(true);
    });
  }));

it('is in the set of all states that a word leads to, by single steps as by whole rows', () =>
  forAll(({ finals, arcs }) => {
    const nfa = new Table(
      finals,
      arcs.map((own) => own.filter(({ label }) => label !== undefined)),
    );
    const subsets = subsetsOf(nfa);
    for (const word of wordsUpTo(4)) {
      let [set, states] = [0, [0]];
      for (const label of word) {
        const movers = states.filter((state) => labelsOn(nfa.arcs[state]).includes(label));
        states = states.flatMap((state) => nfa.arcs[state].flatMap((arc) => (arc.label === label ? arc.to : [])));
        const [next, arc] = [subsets.next(set, label), arcOn(subsets, set, label)];
        expect(next).toBe(arc?.to ?? refused);
        expect(new Set(arc?.sources)).toEqual(new Set(movers));
        expect(new Set(subsets.sets[next])).toEqual(new Set(states));
        if (next === refused) break;
        set = next;
      }
    }
  }));

it('builds no more of an endless automaton than it is asked for', () => {
  const counter = new Subsets(
    { keyOf: String, isFinal: () => true, from: ([count], add) => add('tick', count + 1, undefined) },
    [0],
  );
  expect(tabulate(counter, 10)).toBeUndefined();
  expect(counter.sets).toHaveLength(11);
});

it('finds an arc among few or many', () => {
  for (const length of [3, 30]) {
    const arcs = Array.from({ length }, (_, label) => ({ label, to: 0 }));
    const table = new Table([true], [arcs]);
    expect(arcs.map(({ label }) => arcOn(table, 0, label))).toEqual(arcs);
    expect(arcOn(table, 0, length)).toBeUndefined();
  }
});

it('finds a shortest accepted word', () =>
  forAll((nfa) => {
    const dfa = minimal(nfa);
    const way = shortestWay(dfa, 0, (state) => dfa.isFinal(state));
    expect(way?.length ?? Infinity).toBe(Math.min(...languageOf(nfa).map(({ length }) => length)));
    expect(accepts(nfa, labelsOn(way))).toBe(way !== undefined);
  }));

it('writes an expression of the same language', () =>
  forAll((nfa) => {
    const regex = regexOf(minimal(nfa));
    const pattern = regex && new RegExp(`^(${regexText(regex, { seq: '', alt: '|', empty: '()', spell: String })})$`);
    expect(words.filter((word) => pattern?.test(word.join('')))).toEqual(languageOf(nfa));
  }));
