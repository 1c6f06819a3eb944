import { getOrAdd, lazily } from '../basics/collections';
import { Interner } from '../basics/interner';
import type { Faults, RuleTerms } from '../model/event-rules';
import type { Budget } from '../semantics/budget';
import type { Flow } from '../semantics/lowering/flow';
import type { Unit } from '../semantics/lowering/unit';
import { planFaults, type FaultPlan, type MessageName, type SingleFault } from './fault-plan';
import { watchHangs, type Hang } from './hangs';
import { Network } from './network';
import { verdictOn, type RuleVerdict } from './rule-search';
import { shorteningStates, shortest } from './shortening';
import { Executions, type Watch, type Watcher } from './watching';

export interface Unhandled {
  readonly found: readonly {
    readonly message: MessageName;
    readonly moves: () => number[];
    readonly busy?: Hang['busy'];
  }[];
  /** Why there may be more. */
  readonly undecided?: string;
}

/** Each question is searched when it is asked. Moves go by their ids in `network`. */
export interface FaultSearch {
  readonly network: Network;
  /** For questions of the caller's own. */
  readonly executions: Executions;
  verdictOn(rule: RuleTerms): RuleVerdict;
  losses(): Unhandled;
  duplicates(): Unhandled;
  /** The same automata, with one fault in place of all others. */
  withOnly(fault: SingleFault): FaultSearch;
}

/** A state of these searches costs far more than one of a walk, so each gets this share of the budget. */
const budgetShare = 1 / 5;

/** The message that a send or a receive is an end of. */
export function messageOf(network: Network, symbol: number): MessageName {
  const { names } = network.flow.lifelineTable;
  const { kind, lifeline, peer, label } = network.letter(symbol);
  const [from, to] = kind === 'send' ? [lifeline, peer] : [peer, lifeline];
  return { from: names[from], to: names[to], label };
}

const countOf = (values: readonly number[], wanted: number): number =>
  values.filter((value) => value === wanted).length;

const isProperPart = (part: readonly number[], whole: readonly number[]): boolean =>
  part.length < whole.length && part.every((value) => countOf(part, value) <= countOf(whole, value));

/** Faults are to blame for leaving a lifeline stuck in a state if no fewer of them can leave it there. */
function unhandledLosses(executions: Executions): Unhandled {
  const { network } = executions;
  const faultLists = new Interner<readonly number[]>();
  faultLists.numberOf('', () => []);
  /** By place, and then by the faults' moves, the first hang. */
  const hangs = new Map<string, Map<readonly number[], Hang>>();
  const step: Watcher['step'] = (watched, { kind, id }) => {
    if (kind !== 'lose' && kind !== 'duplicate') return watched;
    const faults = [...faultLists.values[watched], id].sort((one, other) => one - other);
    return faultLists.numberOf(faults.join(), () => faults);
  };
  const { undecided, runTo } = watchHangs(executions, { step }, (hang) => {
    const byFaults = getOrAdd(hangs, hang.place, () => new Map<readonly number[], Hang>());
    getOrAdd(byFaults, faultLists.values[hang.watched], () => hang);
  });
  const blamed = new Map<number, Hang>();
  for (const byFaults of hangs.values()) {
    const lists = [...byFaults.keys()];
    for (const [faults, hang] of byFaults)
      if (!lists.some((fewer) => isProperPart(fewer, faults)))
        for (const { kind, symbol } of faults.flatMap((id) => network.moveWithId(id) ?? []))
          if (kind === 'lose' && hang.index < (blamed.get(symbol)?.index ?? Infinity)) blamed.set(symbol, hang);
  }
  const found = [...blamed].map(([symbol, { index, busy }]) => ({
    message: messageOf(network, symbol),
    moves: () => runTo(index),
    busy,
  }));
  return { found, undecided };
}

/**
 * For each receive, a run that ends with its last possible taking, duplicated. It stops once it has `count` of them.
 * With `only`, that one's first taking.
 */
function deadCopies(
  executions: Executions,
  watch: (watcher: Watcher) => Watch,
  { count = 1, only }: { readonly count?: number; readonly only?: number },
): { runs: Map<number, () => number[]>; undecided?: string } {
  const found = new Map<number, readonly [index: number, move: number]>();
  const { undecided, runTo } = watch({
    step: (watched, { events }) => (events.at(-1) === only ? 1 : watched),
    visit({ state, index, watched, enabled }) {
      if (watched === 1) return 'turn back';
      for (const move of enabled) {
        const taken = move.events[move.events.length - 1];
        if ((only ?? taken) === taken && executions.leavesDeadCopy(state, move))
          getOrAdd(found, taken, () => [index, move.id] as const);
      }
      return found.size >= count ? 'stop' : 'go on';
    },
  });
  return {
    runs: new Map([...found].map(([taken, [index, move]]) => [taken, () => [...runTo(index), move]])),
    undecided,
  };
}

/**
 * A design that draws a second taking has provided for the copy, and need not draw a third. The channels can duplicate
 * `count` messages.
 */
function unhandledDuplicates(executions: Executions, count: number): Unhandled {
  const { network } = executions;
  const reduced = (watcher: Watcher): Watch => executions.watch(watcher);
  const plain = (watcher: Watcher): Watch => executions.watchAll(watcher, shorteningStates);
  const takesAgain = (moves: readonly number[], taken: number): boolean =>
    moves.filter((id) => network.events(id).includes(taken)).length > 1;
  const all = deadCopies(executions, reduced, { count });
  // One search of every order shortens the runs of all the messages.
  const shortRuns = lazily(() => deadCopies(executions, plain, { count: all.runs.size }).runs);
  const shortRun = (taken: number): number[] | undefined => {
    const moves = shortRuns().get(taken)?.();
    return moves && takesAgain(moves, taken)
      ? deadCopies(executions, plain, { only: taken }).runs.get(taken)?.()
      : moves;
  };
  let { undecided } = all;
  const found = [...all.runs].flatMap(([taken, run]) => {
    let moves: number[] | undefined = run();
    if (takesAgain(moves, taken)) {
      const first = deadCopies(executions, reduced, { only: taken });
      moves = first.runs.get(taken)?.();
      if (!moves) undecided ??= first.undecided;
    }
    const known = moves;
    if (!known) return [];
    const shows = (fewer: readonly number[]): boolean => fewer.at(-1) === known.at(-1);
    return { message: messageOf(network, taken), moves: () => shortest(network, known, () => shortRun(taken), shows) };
  });
  return { found, undecided };
}

/** `flow` must be lowered exactly. Throws `GaveUp` if the lifelines' automata are too large. */
export function searchWithFaults(
  flow: Flow,
  root: Unit,
  { faults, only }: { readonly faults?: Faults; readonly only?: SingleFault },
  budget: Budget,
): FaultSearch {
  const limit = Math.ceil(budget.limit * budgetShare);
  const automata = budget.share(limit);
  const under = (plan: FaultPlan, like?: Executions): FaultSearch => {
    const network = new Network(flow, root, automata, plan, like?.network);
    const executions = new Executions(network, automata, budget, limit, like);
    const countProneTo = (fault: SingleFault['kind']): number =>
      plan.most === 0
        ? 0
        : network.alphabet.letters.filter(
            (letter) => letter.kind === 'send' && letter.peer >= 0 && plan.allows(letter, fault),
          ).length;
    return {
      network,
      executions,
      verdictOn: (rule) => verdictOn(executions, rule),
      losses: () => (countProneTo('lose') > 0 ? unhandledLosses(executions) : { found: [] }),
      duplicates() {
        const count = countProneTo('duplicate');
        return count > 0 ? unhandledDuplicates(executions, count) : { found: [] };
      },
      withOnly: (fault) => under(planFaults(flow, root, faults, fault), executions),
    };
  };
  return under(planFaults(flow, root, faults, only));
}
