import type { Letter } from '../automata/alphabet';
import { buildNfa, cyclesOf, wayToEnd } from '../automata/automaton';
import { minimalDfa } from '../automata/dfa';
import { Monitor } from '../automata/machines';
import { search, StateSpace, type System } from '../automata/search';
import { distinct } from '../basics/collections';
import { abridged, listed, quoted } from '../basics/wording';
import type { Id } from '../model/ids';
import { GaveUp, ifDecided, type Budget } from '../semantics/budget';
import { undecidingLoop } from '../semantics/walks/graph-class';
import type { Witness } from '../semantics/witness';
import { lifelinesUsed, LinkChartBuilder } from './drawing';
import type { LinkAlphabet, LinkLetter, LinkRuns } from './links';
import { litPath, type LitPath } from './lit-path';
import { isEmpty } from './runs';
import { Specification, specificationsOf, type Follower, type Side } from './specification';

/** A run of the first diagram, and how far the second follows it. */
export interface ComparedRun {
  readonly witness: Witness;
  /** Its way through the second's graph, as far as it fits. */
  readonly path: LitPath | undefined;
}

/** Null stands for “not decided”. */
export interface Comparison {
  readonly intersects: boolean | null;
  readonly included: boolean | null;
  readonly shared?: ComparedRun;
  readonly missing?: ComparedRun & { readonly element: Id | undefined; readonly expected: readonly string[] };
  /** Why something is not decided, with the nodes of the second's loop that is the reason. */
  readonly undecided?: { readonly reason: string; readonly loop: readonly Id[] };
}

/** Outside the decidable classes, a run may get this many rounds of a loop ahead of the second diagram's other lifelines. */
const mostLead = 6;

interface Search {
  shared?: number[];
  /** A complete run, and how many of its events the other side follows. */
  missing?: { word: number[]; fits: number };
  stop?: string;
}

/** Reads every run of one side into the monitor of the other, until it has seen what is wanted. */
function follow(
  { alphabet: { keys }, nfa }: LinkRuns,
  { monitor, symbols }: Follower,
  lead: number,
  wantsMissing: boolean,
  budget: Budget,
): Search {
  const result: Search = {};
  const translated = keys.map((key) => symbols.get(key));
  const space = new StateSpace(2);
  const wordTo = (index: number): number[] =>
    space
      .pathTo(index)
      .map((step) => space.move(step))
      .filter((symbol) => symbol >= 0);
  const next = new Int32Array(2);
  const system: System<true> = {
    initial: Int32Array.of(0, 0),
    expand([own, other], emit, index) {
      if (nfa.finals[own] && monitor.isWhole(other)) result.shared ??= wordTo(index);
      else if (nfa.finals[own]) result.missing ??= { word: wordTo(index), fits: wordTo(index).length };
      for (const { label, to } of nfa.arcs[own]) {
        const symbol = translated[label ?? -1];
        next[0] = to;
        next[1] = label === undefined ? other : symbol === undefined ? Monitor.outside : monitor.step(other, symbol);
        if (next[1] === Monitor.outside)
          result.missing ??= { word: [...wordTo(index), label ?? 0, ...wayToEnd(nfa, to)], fits: wordTo(index).length };
        else if (lead === Infinity || monitor.lead(next[1]) <= lead) emit(next, label ?? -1);
        else result.stop = `the search followed only runs that get at most ${lead} rounds ahead`;
      }
      return (result.shared && (result.missing !== undefined || !wantsMissing)) || undefined;
    },
  };
  try {
    search(system, budget, space).next();
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    result.stop = error.message;
  }
  return result;
}

/** Whether the second has each of the first's linearisations just as it is, which needs no reordering and so always ends. */
function followsLiterally(first: LinkRuns, second: LinkRuns, budget: Budget): boolean {
  const { arcs, finals } = minimalDfa(second.nfa, budget);
  const product = buildNfa<readonly [number, number], never>(
    [0, 0],
    String,
    ([own, other], add) => {
      for (const { label, to } of other < 0 ? [] : first.nfa.arcs[own])
        add(undefined, [
          to,
          label === undefined
            ? other
            : (arcs[other].find((arc) => second.alphabet.keys[arc.label ?? 0] === first.alphabet.keys[label])?.to ??
              -1),
        ]);
      return other < 0 || (first.nfa.finals[own] && !finals[other]);
    },
    budget,
  );
  return !product.finals.includes(true);
}

export const spellLetter = ({ kind, label, peer }: Letter, names: readonly string[]): string =>
  kind === 'action'
    ? `do ${quoted(label)}`
    : `${kind} ${quoted(label)}${peer < 0 ? '' : ` ${kind === 'send' ? 'to' : 'from'} ${names[peer]}`}`;

class Comparer {
  private readonly follower: Follower;

  constructor(
    private readonly first: Specification,
    private readonly second: Specification,
    private readonly budget: Budget,
  ) {
    this.follower = second.follower();
  }

  /** The loop of a side that puts it outside the classes of Theorems 6 and 7. */
  private static obstacle({ flow, side }: Specification): ReturnType<typeof undecidingLoop> {
    return undecidingLoop(flow, side.hiding !== undefined);
  }

  run(): Comparison {
    const { first, second, budget } = this;
    // The flow has an end, but its orders may all be cyclic or cut short.
    if (isEmpty(first.runs.nfa)) throw new GaveUp(first.cut ?? `${first.side.diagram.name} has no run that ends`);
    const share = (): Budget => budget.share(budget.limit / 4);
    const obstacle = cyclesOf(first.runs.nfa).length > 0 ? Comparer.obstacle(second) : undefined;
    const found = follow(first.runs, this.follower, obstacle ? mostLead : Infinity, true, budget);
    // What one side lacks because it was cut short proves nothing.
    const isClosed = !found.stop && !first.cut;
    const missing = second.cut ? undefined : found.missing;
    let included = missing ? false : (isClosed && !found.missing) || null;
    let intersects = found.shared ? true : isClosed && !second.cut ? false : null;
    let shared: ComparedRun | undefined;
    if (included === null && !first.cut && ifDecided(() => followsLiterally(first.runs, second.runs, share())))
      included = true;
    if (intersects === null) {
      const spare = share();
      const reverse = ifDecided(() => new Specification(first.side, first.byOrder, spare).follower());
      const back =
        reverse &&
        ifDecided(() => follow(second.runs, reverse, Comparer.obstacle(first) ? mostLead : Infinity, false, spare));
      if (back?.shared)
        [intersects, shared] = [
          true,
          { witness: drawRun(second.runs.alphabet, back.shared, 'Both have this run.'), path: undefined },
        ];
      else if (back && !back.stop && !first.cut && !second.cut) intersects = false;
    }
    const bound = found.stop ?? first.cut ?? second.cut;
    const reason = obstacle ? `${obstacle.sentence}, and ${bound}` : `${bound}`;
    // Drawing lifts the budget, so it comes after every search.
    return {
      intersects,
      included,
      shared: found.shared ? this.drawShared(found.shared) : shared,
      missing: missing && this.drawMissing(missing.word, missing.fits),
      undecided: intersects === null || included === null ? { reason, loop: obstacle?.nodes ?? [] } : undefined,
    };
  }

  private symbolsFor(word: readonly number[]): number[] {
    return word.map((symbol) => this.follower.symbols.get(this.first.runs.alphabet.keys[symbol]) ?? 0);
  }

  private pathOf(word: readonly number[], isWhole: boolean): LitPath | undefined {
    this.budget.lift();
    return this.second.side.diagram.kind === 'graph' && this.second.isDirect
      ? litPath(this.follower.monitor.entriesOn(this.symbolsFor(word), isWhole))
      : undefined;
  }

  private drawShared(word: readonly number[]): ComparedRun {
    return { witness: drawRun(this.first.runs.alphabet, word, 'Both have this run.'), path: this.pathOf(word, true) };
  }

  private drawMissing(word: readonly number[], fits: number): Comparison['missing'] {
    const {
      first,
      second,
      follower: { monitor, letters },
    } = this;
    const path = this.pathOf(word.slice(0, fits), false);
    const state = this.symbolsFor(word.slice(0, fits)).reduce((at, symbol) => monitor.step(at, symbol), 0);
    const misfit = first.runs.alphabet.letters[word[fits]] as LinkLetter | undefined;
    const { names } = second.flow.lifelineTable;
    const who = misfit && first.flow.lifelineTable.names[misfit.lifeline];
    const options = (lifeline: number): string[] =>
      lifeline < 0
        ? []
        : distinct(monitor.expected(state, lifeline).map((symbol) => spellLetter(letters[symbol], names)));
    const expected = who
      ? options(names.indexOf(who))
      : names.flatMap((name, lifeline) => options(lifeline).map((option) => `${name} to ${option}`));
    const deed = misfit && spellLetter(misfit, first.flow.lifelineTable.names);
    const { name } = second.side.diagram;
    const instead = expected.includes(deed ?? '')
      ? `has that event there, but ${first.byOrder ? 'with other causes or effects' : 'paired with another send'}`
      : expected.length > 0
        ? `expects it to ${listed(abridged(expected), 'or')}`
        : `expects nothing more of ${who}`;
    const caption = misfit
      ? `${who} goes on to ${deed}, where ${name} ${instead}.`
      : `The run ends, where ${name} still expects ${listed(abridged(expected), 'or')}.`;
    return {
      witness: drawRun(first.runs.alphabet, word, caption, word.length > 0 ? [Math.min(fits, word.length - 1)] : []),
      path,
      expected,
      element: (misfit ?? first.runs.alphabet.letters[word[fits - 1]])?.source.step.id,
    };
  }
}

/** `marked` are indexes in the word. */
export function drawRun(
  alphabet: LinkAlphabet,
  word: readonly number[],
  caption: string,
  marked: readonly number[] = [],
): Witness {
  const chartBuilder = new LinkChartBuilder(alphabet);
  const { chart, rows } = chartBuilder.draw('Run', word, lifelinesUsed(alphabet, word));
  return {
    chart,
    caption,
    sources: chartBuilder.sources,
    marks: { subject: marked.map((index) => rows[index]) },
    subject: undefined,
  };
}

/** Whether two diagrams share a complete run, and whether the second has each of the first's (Theorems 6 and 7). */
export function compare(first: Side, second: Side, budget: Budget): Comparison {
  try {
    return new Comparer(...specificationsOf(first, second, budget), budget).run();
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    return { intersects: null, included: null, undecided: { reason: error.message, loop: [] } };
  }
}
