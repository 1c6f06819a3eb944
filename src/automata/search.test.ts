import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Budget, GaveUp } from '../semantics/budget';
import { search, StateSpace } from './search';

/** A graph as a system. A move is the node that it leads to. */
const systemOf = (edges, faulty) => ({
  initial: Int32Array.of(0),
  expand([node], emit) {
    if (faulty.includes(node)) return node;
    for (const next of edges[node]) emit(Int32Array.of(next), next);
    return undefined;
  },
});

function distances(edges, faulty) {
  const found = new Map([[0, 0]]);
  for (const [node, distance] of found)
    for (const next of faulty.includes(node) ? [] : edges[node]) if (!found.has(next)) found.set(next, distance + 1);
  return found;
}

const node = fc.nat(11);
const graphs = fc.array(fc.array(node, { maxLength: 3 }), { minLength: 12, maxLength: 12 });

it('yields each reachable fault once, nearest first, with a shortest way to it', () => {
  fc.assert(
    fc.property(graphs, fc.array(node, { maxLength: 4 }), (edges, faulty) => {
      const expected = [...distances(edges, faulty)].filter(([one]) => faulty.includes(one));
      const faults = [...search(systemOf(edges, faulty), new Budget(Infinity))];
      expect(faults.map(({ verdict, moves }) => [verdict, moves().length])).toEqual(expected);
      for (const { verdict, moves } of faults) {
        const way = [0, ...moves()];
        expect(way.at(-1)).toBe(verdict);
        way.slice(1).forEach((next, index) => expect(edges[way[index]]).toContain(next));
      }
    }),
  );
});

it('gives up on an endless system', () => {
  const counter = { initial: Int32Array.of(0), expand: ([count], emit) => void emit(Int32Array.of(count + 1), 0) };
  expect(() => [...search(counter, new Budget(500))]).toThrow(GaveUp);
});

it('keeps every state and its first parent while the table grows', () => {
  const space = new StateSpace(3);
  const states = Array.from({ length: 2000 }, (_, index) => Int32Array.of(index % 7, -index, index << 20));
  const numbers = [...states.keys()];
  expect(states.map((state, index) => space.add(state, index >> 1, index))).toEqual(numbers);
  expect(states.map((state) => space.add(state, 0, 0))).toEqual(numbers);
  expect(states.map((state) => space.indexOf(state))).toEqual(numbers);
  expect(space.read(1999)).toEqual(states[1999]);
  expect(space.pathTo(12)).toEqual([0, 1, 3, 6, 12]);
  expect(space.indexOf(Int32Array.of(1, 1, 1))).toBe(-1);
});
