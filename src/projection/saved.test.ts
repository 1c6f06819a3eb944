import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSource, writeZ120 } from '../formats';
import { subjectOf } from '../model/references';
import { Budget } from '../semantics/budget';
import { graphText } from '../testing/build';
import { dice, randomMessages } from '../testing/random';
import { compare } from './compare';
import { project } from './project';

const budget = () => new Budget(2e5);
const opened = (text, ...hidden) => {
  const { document } = readSource(text);
  return { document, diagram: subjectOf(document), hiding: { lifelines: hidden, events: [] } };
};
const rmtp2 = readFileSync('examples/multicast-acknowledgements.mpr', 'utf8');

function savedProjection({ document, diagram, hiding }) {
  const { diagrams, isCompositional } = project(document, diagram, hiding, budget());
  return { text: writeZ120({ ...document, diagrams }).text, isCompositional };
}

const inclusions = (one, other) => [compare(one, other, budget()).included, compare(other, one, budget()).included];

it.each([
  ['plain labels', rmtp2],
  ['awkward labels', rmtp2.replaceAll(' Hack ', " 'it''s (late' ").replaceAll(' Data ', ' link(1, 2) ')],
])('a saved compositional projection with %s equals its source', (_, text) => {
  const source = opened(text, 'Parent');
  const saved = savedProjection(source);
  expect(saved.isCompositional).toBe(true);
  expect(inclusions(opened(saved.text), source)).toEqual([true, true]);
  expect(inclusions(opened(saved.text.replaceAll('Retransmit', 'Other')), source)).toEqual([false, false]);
});

it('no saved compositional projection of a random loop differs from its source', () => {
  fc.assert(
    fc.property(dice, (rolls) => {
      const roll = rolls();
      const talk = () => randomMessages(roll, () => roll.pick(['x', 'y']), 2, 4);
      const text = graphText({
        initial: 'N0',
        N0: [`A>B:x ${roll(2) ? talk() : ''}`, 'N1'],
        N1: [`C>D:y D>C:y A>D:x ${roll(2) ? talk() : ''}`, 'N1 N2'],
        N2: [`B>C:y ${talk()}`, 'end'],
      });
      const source = opened(text, ...roll.pick([['B'], ['D'], ['B', 'D']]));
      const saved = savedProjection(source);
      fc.pre(saved.isCompositional);
      expect(inclusions(opened(saved.text), source), text).not.toContain(false);
      expect(compare(opened(saved.text), source, budget()).intersects, text).toBe(true);
    }),
    { numRuns: 6 },
  );
});
