/**
 * Searches a diagram's runs for one that holds a whole run of a scenario. Each event is either passed over, or matched and
 * fed to the scenario's monitor.
 *
 * Invariant: an attempt's matched events are the beginning of a run of the scenario, and each of its open links knows how
 * far its start has got. An event may close a link only if the link has reached it.
 *
 *   scenario   A sends x to B, then B sends z to C
 *   run        A sends x to B, B sends y to A, B sends z to C
 *   result     found, with both ends of y passed over
 */
import type { Letter } from '../automata/alphabet';
import { Monitor } from '../automata/machines';
import { bit, meets, minus } from '../basics/bits';
import { addIfNew, getOrAdd, groupBy } from '../basics/collections';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import { union } from '../semantics/walks/paths';
import { flightAfter, type Flying, type RunEvent } from './occurrences';
import type { Runs } from './runs';
import type { Follower } from './specification';

/** A link of the scenario whose start is matched. `reach` has the lifelines, and above those the ties, that it has got to. */
interface OpenLink {
  readonly channel: number;
  readonly reach: bigint;
}

/** A beginning of a run, with some of its events matched to the scenario's. */
export interface Attempt {
  readonly state: number;
  readonly followed: number;
  readonly flying: readonly Flying[];
  /** By channel, and then oldest first. */
  readonly open: readonly OpenLink[];
  readonly event?: RunEvent;
  readonly isMatched: boolean;
  readonly previous?: Attempt;
}

export interface Matching {
  /** Whether a link of the scenario may be any causal chain, and not only one message. */
  readonly byOrder: boolean;
  /** A text that is the same for the events that can match, or nothing for one that cannot. */
  lookOfOwn(letter: Letter): string;
  lookOfOther(event: RunEvent): string | undefined;
}

/** The attempts that have matched most go first, so a long scenario that is there is found at once. */
export function findWithin(
  { monitor, links, symbols }: Follower,
  { nfa: { arcs }, flow }: Runs,
  { byOrder, lookOfOwn, lookOfOther }: Matching,
  budget: Budget,
): Attempt | undefined {
  const byLook = groupBy(
    links.letters.map((letter, index) => ({ letter, symbol: symbols.get(links.keys[index]) as number })),
    ({ letter }) => lookOfOwn(letter),
  );
  const candidates = new Map<RunEvent, NonNullable<ReturnType<typeof byLook.get>>>();

  function* successors(previous: Attempt, event: RunEvent, state: number): Generator<Attempt> {
    if (event.closes.some((tie) => tie.message && !previous.flying.some(([other]) => other === tie))) return;
    const { flying, closed, opened } = flightAfter(previous.flying, event, flow.lifelineTable.names.length);
    flying.sort(([one], [other]) => one.id - other.id);
    const own = byOrder ? bit(event.step.lifeline) : 0n;
    const [causes, effects] = [own | closed, opened.reduce(union, own)];
    const carried = (open: readonly OpenLink[]): OpenLink[] =>
      open.map(({ channel, reach }) => ({
        channel,
        reach: minus(reach, closed) | (byOrder && meets(reach, causes) ? effects : 0n),
      }));
    const common = { state, flying, event, previous };
    yield { ...common, followed: previous.followed, open: carried(previous.open), isMatched: false };
    for (const { letter, symbol } of getOrAdd(candidates, event, () => byLook.get(lookOfOther(event) ?? '') ?? [])) {
      const ended = letter.ins.map(
        ({ channel, overtakes }) => previous.open.filter((link) => link.channel === channel)[overtakes],
      );
      if (!ended.every((link) => link && meets(link.reach, causes))) continue;
      const followed = monitor.step(previous.followed, symbol);
      if (followed === Monitor.outside) continue;
      const open = [
        ...carried(previous.open.filter((link) => !ended.includes(link))),
        ...letter.outs.map((channel) => ({ channel, reach: effects })),
      ].sort((one, other) => one.channel - other.channel);
      yield { ...common, followed, open, isMatched: true };
    }
  }

  // By the number of events matched.
  const queues: { attempts: Attempt[]; done: number }[] = [];
  const seen = new Set<string>();
  const add = (attempt: Attempt, matched: number): void => {
    const { state, followed, flying, open } = attempt;
    budget.spend(costs.step);
    if (open.some(({ reach }) => reach === 0n)) return;
    const key = `${state} ${followed} ${flying.map(([{ id }, slot]) => `${id}.${slot}`)} ${open.map(({ channel, reach }) => `${channel}.${reach}`)}`;
    if (!addIfNew(seen, key)) return;
    budget.spend(costs.record + key.length * costs.keyCharacter);
    (queues[matched] ??= { attempts: [], done: 0 }).attempts.push(attempt);
  };
  add({ state: 0, followed: 0, flying: [], open: [], isMatched: false }, 0);
  while (queues.length > 0) {
    const matched = queues.length - 1;
    const queue = queues[matched];
    const attempt = queue.attempts.at(queue.done++);
    if (!attempt) {
      queues.pop();
      continue;
    }
    for (const { label: event, to } of arcs[attempt.state]) {
      if (!event) add({ ...attempt, state: to, event, isMatched: false, previous: attempt }, matched);
      for (const next of event ? successors(attempt, event, to) : []) {
        if (next.isMatched && next.open.length === 0 && monitor.isWhole(next.followed)) return next;
        add(next, matched + Number(next.isMatched));
      }
    }
  }
  return undefined;
}
