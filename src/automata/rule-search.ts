import { addTo, getOrAdd, reachable } from '../basics/collections';
import type { RuleTerms } from '../model/event-rules';
import type { Network, NetworkMove } from './network';
import type { Demands } from './reduction';
import { parts, RuleMonitor } from './rule-monitors';
import { shortest } from './shortening';
import type { Executions, Watch, Watcher } from './watching';

export type RuleVerdict =
  | { readonly status: 'holds' }
  | { readonly status: 'undecided'; readonly reason: string }
  | { readonly status: 'broken'; moves(): number[] };

/** Two events can change places unseen if they play the same parts in a rule, or one of them plays none. */
function rivalFinder(network: Network, monitor: RuleMonitor): Demands['rivalsOf'] {
  const prospects = new Map<number, ((state: number) => boolean)[]>();
  return (state, { events }) => {
    const rivals: number[] = [];
    for (const symbol of events) {
      const played = monitor.partsOf(symbol);
      if (played === 0) continue;
      const differs = (other: number): boolean => ![0, played].includes(monitor.partsOf(other));
      getOrAdd(prospects, played, () => network.machines.map((player) => player.prospectOf(differs))).forEach(
        (canCome, machine) => canCome(network.machineState(state, machine)) && rivals.push(machine),
      );
    }
    return rivals;
  };
}

/** Finds the states that wait for an event which can no longer come, although the execution goes on for ever. */
class Hopes {
  private readonly waiting: number[] = [];
  private readonly earlier = new Map<number, number[]>();
  private readonly fulfilling: number[] = [];
  private lastVisited = 0;

  constructor(private readonly monitor: RuleMonitor) {}

  visit(index: number, watched: number): void {
    this.lastVisited = index;
    if (this.monitor.isWaiting(watched)) this.waiting.push(index);
  }

  onMove(from: number, { events }: NetworkMove, to: number | undefined): void {
    if (this.waiting.at(-1) !== from) return;
    if (to === undefined || events.some((symbol) => this.monitor.partsOf(symbol) & parts.second))
      this.fulfilling.push(from);
    else addTo(this.earlier, to, from);
  }

  /** Where the search was cut short, anything may come after the last state that it visited. */
  firstHopeless(isWhole: boolean): number | undefined {
    const open = isWhole ? [] : [this.lastVisited, ...[...this.earlier.keys()].filter((to) => to > this.lastVisited)];
    const hopeful = reachable([...this.fulfilling, ...open], (state) => this.earlier.get(state) ?? []);
    return this.waiting.find((state) => !hopeful.has(state));
  }
}

function breach(
  { network, hasLoop }: Executions,
  monitor: RuleMonitor,
  watch: (watcher: Watcher) => Watch,
): { moves?: number[]; undecided?: string } {
  const hopes = hasLoop && monitor.rule.form === 'leads-to' ? new Hopes(monitor) : undefined;
  let found: number | undefined;
  const { undecided, runTo } = watch({
    step: (watched, { events }) => monitor.after(events, watched),
    rivalsOf: rivalFinder(network, monitor),
    onMove: (from, move, to) => hopes?.onMove(from, move, to),
    visit({ state, index, watched, enabled }) {
      hopes?.visit(index, watched);
      if (watched === RuleMonitor.broken || (monitor.isWaiting(watched) && network.canEnd(state, enabled)))
        found = index;
      return found !== undefined ? 'stop' : monitor.isSafe(watched) ? 'turn back' : 'go on';
    },
  });
  found ??= hopes?.firstHopeless(undecided === undefined);
  return { moves: found === undefined ? undefined : runTo(found), undecided };
}

/** Each rule has a search of its own, which need keep the order of its events alone. */
export function verdictOn(executions: Executions, rule: RuleTerms): RuleVerdict {
  const { network } = executions;
  const monitor = new RuleMonitor(network, rule);
  const { moves, undecided } = breach(executions, monitor, (watcher) => executions.watch(watcher));
  if (!moves) return undecided === undefined ? { status: 'holds' } : { status: 'undecided', reason: undecided };
  const breaks = (ids: readonly number[]): boolean =>
    monitor.after(ids.flatMap((id) => network.events(id))) === RuleMonitor.broken;
  const plain = (states: number): number[] | undefined =>
    breach(executions, monitor, (watcher) => executions.watchAll(watcher, states)).moves;
  const hasEnded = !breaks(moves) && network.canEnd(network.stateAfter(moves) as Int32Array);
  return { status: 'broken', moves: () => (hasEnded ? moves : shortest(network, moves, plain, breaks)) };
}
