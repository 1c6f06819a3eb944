/**
 * Decides whether runs are made of finitely many atoms, an atom being a piece that cannot be cut without cutting a link.
 * Atoms grow without bound exactly if two events of one lifeline, any number of its events apart, can lie in one atom. An
 * automaton marks two such events, so the question is whether it can loop between the marks.
 *
 * Invariant: for each open link and for the second mark, a state knows what can be reached from there in the connection
 * graph, which has an edge down each lifeline and both ways along each link. The marks are joined once the second reaches
 * the first.
 *
 *   runs     A sends x to B, A sends any number of y to B, B takes them all and only then takes x
 *   marks    A's send of x, and its last send of y
 *   result   every round of y passes under x, so the atom grows: an unbounded crossing
 *
 * Source: Genest, Hélouët and Muscholl, “High-Level Message Sequence Charts and Projections”,
 * Theorems 3 and 4.
 */
import { buildNfa, cyclesOf, labelsOn, shortestWay, trimmed, wayToEnd, type Arc } from '../automata/automaton';
import { bit, meets } from '../basics/bits';
import { distinct } from '../basics/collections';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import { union } from '../semantics/walks/paths';
import type { LinkLetter, LinkRuns } from './links';

/** A run whose largest atom grows with each repetition of `round`. */
export interface Growth {
  readonly reason: 'unbounded-crossing' | 'crown';
  readonly stem: readonly number[];
  readonly round: readonly number[];
  readonly tail: readonly number[];
  /** Of a crossing, the link that every round passes under. */
  readonly channel: number | undefined;
}

/** Where a run stands to the two marked events. `joined` means that they are known to lie in one atom. */
type Phase = 'before' | 'between' | 'after' | 'joined';

/**
 * What can still be reached in the connection graph from each point where a later event can enter it. A set holds
 * a bit for the first marked event, one for the last event of each lifeline, and one for the send of each open link.
 */
interface GrowthState {
  readonly state: number;
  readonly phase: Phase;
  readonly lifeline: number;
  readonly links: readonly { readonly channel: number; readonly sees: bigint }[];
  readonly second: bigint;
}

const firstMark = 1n;

const afterMark = (phase: Phase): Phase => (phase === 'before' ? 'between' : 'after');

function see(growth: GrowthState, letter: LinkLetter, state: number, marks: boolean, lifelines: number): GrowthState {
  const { links } = growth;
  const linkBit = (index: number): bigint => bit(1 + lifelines + index);
  const closed = letter.ins.map(
    ({ channel, overtakes }) => links.findIndex((link) => link.channel === channel) + overtakes,
  );
  const own = bit(1 + letter.lifeline);
  const entrances = closed.map(linkBit).reduce(union, own);
  const sees = [
    ...closed.map((index) => links[index].sees),
    ...letter.outs.map((_, index) => linkBit(links.length + index)),
  ].reduce(union, marks && growth.phase === 'before' ? own | firstMark : own);
  const extended = (set: bigint): bigint => (meets(set, entrances) ? set | sees : set);
  const all = [
    ...links.map((link) => ({ ...link, sees: extended(link.sees) })),
    ...letter.outs.map((channel) => ({ channel, sees })),
  ];
  const kept = [...all.keys()]
    .filter((index) => !closed.includes(index))
    .sort((one, other) => all[one].channel - all[other].channel);
  const renumbered = (set: bigint): bigint =>
    kept.reduce(
      (result, old, index) => (meets(set, linkBit(old)) ? result | linkBit(index) : result),
      set & (linkBit(0) - 1n),
    );
  const second = marks && growth.phase === 'between' ? sees : extended(growth.second);
  return {
    state,
    phase: meets(second, firstMark) ? 'joined' : marks ? afterMark(growth.phase) : growth.phase,
    lifeline: marks ? letter.lifeline : growth.lifeline,
    links: kept.map((index) => ({ channel: all[index].channel, sees: renumbered(all[index].sees) })),
    second: renumbered(second),
  };
}

/** A run whose atoms grow without bound, or nothing if the runs are finitely generated. */
export function findGrowth({ alphabet: { letters, names }, nfa }: LinkRuns, budget: Budget): Growth | undefined {
  if (cyclesOf(nfa).length === 0) return undefined;
  const built = buildNfa<GrowthState, number>(
    { state: 0, phase: 'before', lifeline: -1, links: [], second: 0n },
    ({ state, phase, lifeline, links, second }) =>
      `${state} ${phase} ${lifeline} ${second} ${links.map(({ channel, sees }) => `${channel}.${sees}`)}`,
    (growth, add) => {
      budget.spend(growth.links.length * costs.record);
      for (const { label = 0, to } of growth.phase === 'joined' ? [] : nfa.arcs[growth.state]) {
        const mayMark =
          growth.phase === 'before' || (growth.phase === 'between' && letters[label].lifeline === growth.lifeline);
        for (const marks of mayMark ? [false, true] : [false]) {
          const next = see(growth, letters[label], to, marks, names.length);
          if (
            next.phase === 'before' ||
            next.phase === 'joined' ||
            next.links.some(({ sees }) => meets(sees, firstMark))
          )
            add(label, next);
        }
      }
      return growth.phase === 'joined';
    },
    budget,
  );
  const { states } = built;
  const useful = trimmed(built);

  /** A cycle between the marks with an event of the marked lifeline, during which the oldest link of `channel` stays open. */
  function growthAlong(channel: number | undefined): Growth | undefined {
    const isAllowed = (from: number, { label = 0 }: Arc<number>): boolean =>
      channel === undefined ||
      (states[from].links.some((link) => link.channel === channel) &&
        letters[label].ins.every((one) => one.channel !== channel || one.overtakes > 0));
    const arcs = useful.arcs.map((own, from) =>
      states[from].phase === 'between' ? own.filter((arc) => isAllowed(from, arc)) : [],
    );
    const componentOf = new Map(
      cyclesOf({ arcs }, arcs.keys()).flatMap((component) => component.map((state) => [state, component])),
    );
    for (const [from, own] of arcs.entries()) {
      const arc = own.find(
        ({ label = 0, to }) =>
          componentOf.has(from) &&
          componentOf.get(to) === componentOf.get(from) &&
          letters[label].lifeline === states[from].lifeline,
      );
      if (!arc) continue;
      const closing = shortestWay(useful, from, (state) => useful.finals[state]) ?? [];
      return {
        reason: channel === undefined ? 'crown' : 'unbounded-crossing',
        channel,
        stem: labelsOn(shortestWay(useful, 0, (state) => state === from)),
        round: labelsOn([arc, ...(shortestWay({ arcs }, arc.to, (state) => state === from) ?? [])]),
        tail: [...labelsOn(closing), ...wayToEnd(nfa, states[closing[closing.length - 1].to].state)],
      };
    }
    return undefined;
  }

  const crown = growthAlong(undefined);
  for (const channel of crown ? distinct(states.flatMap(({ links }) => links.map((link) => link.channel))) : []) {
    const crossing = growthAlong(channel);
    if (crossing) return crossing;
  }
  return crown;
}
