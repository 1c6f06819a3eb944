/**
 * Regroups finitely generated runs into atoms, the pieces that cannot be cut without cutting a link. It takes a run's
 * first event, then always the next event of the lifeline that the latest open link waits for.
 *
 * Invariant: an atom is given out only when all its links are closed and every atom before it has been given out.
 *
 *   letters   A sends x, A sends y, B takes x, B takes y
 *   taken as  A sends x, B takes x, A sends y, B takes y
 *   atoms     the message x, then the message y
 *
 * Source: Genest, Hélouët and Muscholl, “High-Level Message Sequence Charts and Projections”,
 * Proposition 1 and Theorem 5.
 */
import { minimalDfa } from '../automata/dfa';
import { buildNfa, type Nfa } from '../automata/automaton';
import { keyOf, Residuals, type Residual } from '../automata/residuals';
import { getOrAdd } from '../basics/collections';
import { components } from '../basics/components';
import { Interner } from '../basics/interner';
import type { Diagram } from '../model/document';
import { GaveUp, type Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import { LetterFlow } from './letter-flow';
import { resolveLinks, type LinkLetter, type LinkRuns, type ResolvedLink } from './links';

/** The atoms of some letters (Proposition 1), each after those that it needs, as lists of indexes. */
export function atomsIn(
  letters: readonly LinkLetter[],
  links: readonly ResolvedLink[],
): { atoms: number[][]; needs: number[][] } {
  const last = new Map<number, number>();
  const needs = letters.map(({ lifeline }, index): number[] => {
    const previous = last.get(lifeline);
    last.set(lifeline, index);
    return previous === undefined ? [] : [previous];
  });
  for (const { from, to } of links) {
    if (from < 0 || to < 0) continue;
    needs[from].push(to);
    needs[to].push(from);
  }
  return {
    needs,
    atoms: components(letters.keys(), (index) => needs[index]).map((atom) => atom.sort((one, other) => one - other)),
  };
}

/** Runs as words of atoms. */
export interface AtomRuns {
  readonly atoms: readonly (readonly number[])[];
  readonly nfa: Nfa<number>;
}

interface Gathering {
  readonly residual: Residual;
  /** The letters taken whose atoms are not yet whole. */
  readonly held: readonly number[];
  /** Whole atoms that are still to be given out. */
  readonly ready: readonly number[];
}

/** Past this many separate stretches of a run left behind, the construction is taken not to end. */
const mostGaps = 24;

/**
 * Throws `GaveUp` where it leaves ever more of a run behind, as it must where one loop feeds both sides of a link: no
 * graph can count its rounds.
 */
export function atomRuns(runs: LinkRuns, diagram: Diagram, budget: Budget): AtomRuns {
  const { letters, channels } = runs.alphabet;
  const flow = new LetterFlow(runs, diagram);
  const residuals = new Residuals(flow, flow.lifelines, budget);
  const atoms = new Interner<readonly number[]>();
  const settled = new Map<string, Omit<Gathering, 'residual'> & { awaited: number | undefined }>();

  const settle = (symbols: readonly number[]): Omit<Gathering, 'residual'> & { awaited: number | undefined } =>
    getOrAdd(settled, symbols.join(), () => {
      budget.spend(symbols.length * costs.step);
      const taken = symbols.map((symbol) => letters[symbol]);
      const links = resolveLinks(taken);
      const { atoms: parts, needs } = atomsIn(taken, links);
      const loose = links
        .filter(({ from, to }) => from < 0 || to < 0)
        .sort((one, other) => Math.max(one.from, one.to) - Math.max(other.from, other.to));
      const open = new Set(loose.map(({ from, to }) => Math.max(from, to)));
      const ready = parts.flatMap((part) => {
        if (part.some((index) => open.has(index) || needs[index].some((other) => open.has(other))))
          return (part.forEach((index) => open.add(index)), []);
        const atom = part
          .toSorted((one, other) => taken[one].lifeline - taken[other].lifeline)
          .map((index) => symbols[index]);
        return atoms.numberOf(atom.join(), () => atom);
      });
      const latest = loose.at(-1);
      return {
        ready,
        held: symbols.filter((_, index) => open.has(index)),
        awaited: latest && channels[latest.channel][latest.to < 0 ? 'to' : 'from'],
      };
    });

  const nfa = buildNfa<Gathering, number>(
    { residual: residuals.start(flow.root), held: [], ready: [] },
    ({ residual, held, ready }) => `${keyOf(residual)} ${held} ${ready}`,
    ({ residual, held, ready }, add) => {
      if (ready.length > 0) return (add(ready[0], { residual, held, ready: ready.slice(1) }), false);
      if (residual.length > mostGaps)
        throw new GaveUp('one loop feeds both sides of a link, and no graph can count its rounds');
      const { awaited } = settle(held);
      const moves = awaited === undefined ? residuals.firstMoves(residual) : residuals.moves(residual, awaited);
      budget.spend(moves.length * residual.length * costs.record);
      for (const { event, next } of moves)
        add(undefined, { ...settle([...held, event.symbol]), residual: withoutRepeatedLoops(next) });
      return held.length === 0 && residuals.isWhole(residual);
    },
    budget,
  );
  return { atoms: atoms.values, nfa: minimalDfa(nfa, budget) };
}

/** Any number of rounds, twice in a row, is any number of rounds. */
const withoutRepeatedLoops = (residual: Residual): Residual =>
  residual.filter(
    (piece, index) =>
      piece !== residual[index - 1] || piece.kind !== 'gap' || piece.after.next[0] !== piece.before.previous[0],
  );
