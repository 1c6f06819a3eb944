import { outlookOf, type Outlook } from '../../automata/beliefs';
import { beliefAfter, branchOf, drawExecution, type ExecutedEvent, executedEvents } from '../../automata/execution';
import { Monitor } from '../../automata/machines';
import type { Network, Standing } from '../../automata/network';
import { cached, distinct, groupBy } from '../../basics/collections';
import { abridged, listed, quoted } from '../../basics/wording';
import type { Id } from '../../model/ids';
import type { Occurrence } from '../../semantics/occurrence';
import type { Witness } from '../../semantics/witness';

export const occurrenceIn = (network: Network, { lifeline, kind, label, sources }: ExecutedEvent): Occurrence => ({
  id: sources[0].step.id,
  lifeline: network.flow.lifelineTable.names[lifeline],
  kind,
  label,
});

/** An execution, told and drawn. */
export interface Account {
  readonly standing: Standing;
  readonly state: Int32Array;
  readonly events: readonly ExecutedEvent[];
  /** The first event that no specified run allows, else the last one. */
  readonly culprit: ExecutedEvent | undefined;
  /** Other lifelines' latest events, where those are in another branch than the culprit. */
  readonly dissent: readonly ExecutedEvent[];
  readonly sentence: string;
  witness(): Witness;
}

const verbs = { send: 'sends', receive: 'takes', action: 'does' } as const;
const mostNamed = 3;

/** What keeps each lifeline from going on, if anything. */
function troublesIn(network: Network, state: Int32Array): Map<number, string> {
  const troubles = new Map<number, string>();
  network.machines.forEach(({ lifeline, isFinal, symbols }, machine) => {
    const [waiting] = network.inbox(state, machine);
    const [wanted] = symbols(network.machineState(state, machine));
    if (waiting !== undefined) troubles.set(lifeline, `cannot take ${quoted(network.letter(waiting).label)}`);
    else if (!isFinal(network.machineState(state, machine)) && wanted !== undefined) {
      const { kind, label } = network.letter(wanted);
      troubles.set(lifeline, `waits ${kind === 'send' ? 'to send' : 'for'} ${quoted(label)}`);
    }
  });
  return troubles;
}

/** The branches that a lifeline, as it stops, expects the others to take without it. */
function expectationOf({ root: { diagram } }: Network, outlook: Outlook | undefined, own: string | undefined): string {
  const branches = distinct((outlook?.leftToOthers ?? []).map((source) => branchOf(source, diagram.name)));
  return listed(branches.filter((branch) => branch !== diagram.name && branch !== own).slice(0, mostNamed));
}

/** `keepsOrder` draws the events in the order of the moves, as a simulation needs. */
export function accountOf(network: Network, moves: readonly number[], keepsOrder = false): Account | undefined {
  const replayed = network.replay(moves);
  if (!replayed) return undefined;
  const { state, standing, allowed } = replayed;
  const events = executedEvents(network, moves);
  const allowedCount = moves.slice(0, allowed).flatMap((move) => network.events(move)).length;
  const culpritIndex = standing === 'unspecified' ? allowedCount : events.length - 1;
  const culprit = events[culpritIndex] as ExecutedEvent | undefined;
  const own = culprit && beliefAfter(network, culprit);
  const latest = [...new Map(events.slice(0, culpritIndex).map((event) => [event.lifeline, event])).values()].sort(
    (one, other) => events.indexOf(other) - events.indexOf(one),
  );
  const elsewhere = latest.filter(
    (event) => event.lifeline !== culprit?.lifeline && beliefAfter(network, event) !== own,
  );
  // Of those, prefer the events without which the culprit would have been allowed.
  const isAtOdds = (left: ExecutedEvent): boolean =>
    events
      .slice(0, culpritIndex + 1)
      .reduce((at, event) => (event === left ? at : network.monitor.step(at, event.symbol)), 0) !== Monitor.outside;
  const atOdds = standing === 'unspecified' ? elsewhere.filter(isAtOdds) : [];
  const dissent = (atOdds.length > 0 ? atOdds : elsewhere).slice(0, mostNamed);

  const nameOf = ({ lifeline }: ExecutedEvent): string => network.flow.lifelineTable.names[lifeline];
  const isAtTop = (event: ExecutedEvent): boolean => beliefAfter(network, event) === network.root.diagram.name;
  const others = distinct(
    dissent.filter((event) => !isAtTop(event)).map((event) => `${nameOf(event)} is in ${beliefAfter(network, event)}`),
  );
  const { names } = network.flow.lifelineTable;
  const histories = groupBy(events, ({ lifeline }) => lifeline);
  const sides = network.machines
    .map(({ lifeline }) => {
      const history = histories.get(lifeline) ?? [];
      const last = history.at(-1);
      return { lifeline, history, place: last && !isAtTop(last) ? beliefAfter(network, last) : undefined };
    })
    .sort((one, other) => one.lifeline - other.lifeline);
  type Side = (typeof sides)[number];
  const outlookFor = cached(({ lifeline, history }: Side) =>
    outlookOf(
      network.root,
      lifeline,
      history.map(({ symbol }) => symbol),
      network.alphabet,
    ),
  );
  const expectationFor = (side: Side): string => expectationOf(network, outlookFor(side), side.place);
  const troubles = standing === 'stuck' ? troublesIn(network, state) : new Map<number, string>();
  const remarkOn = (side: Side): string => {
    const place = side.place && `believes it is in ${side.place}`;
    if (standing !== 'ended-early') return [place, troubles.get(side.lifeline)].filter(Boolean).join(', and ');
    const expected = expectationFor(side);
    const rest = expected
      ? `the others go on with ${expected}`
      : side.history.length > 0
        ? 'its part is over'
        : 'it has no part';
    return `${place ? `${place}, and that` : 'believes'} ${rest}`;
  };
  const disagreement = (): string => {
    const camps = [...groupBy(sides, (side) => expectationFor(side) || (side.place ?? ''))].filter(
      ([branch]) => branch,
    );
    const claims = camps.slice(0, mostNamed).map(([branch, camp]) => {
      const who = listed(abridged(camp.map(({ lifeline }) => names[lifeline])));
      return `${who} ${camp.length > 1 ? 'believe' : 'believes'} the run takes ${branch}`;
    });
    return claims.length > 0 ? ` ${claims.join('; ')}.` : '';
  };
  const sentences: Record<Standing, () => string> = {
    running: () => 'So far this is the beginning of a drawn run.',
    complete: () => 'This is a whole drawn run.',
    stuck: () =>
      `The run gets stuck: ${listed([...troubles].slice(0, mostNamed).map(([lifeline, trouble]) => `${names[lifeline]} ${trouble}`))}.`,
    unspecified: () => {
      const event = culprit as ExecutedEvent;
      const act = `${nameOf(event)} ${verbs[event.kind]} ${quoted(event.label)}${isAtTop(event) ? '' : ` as in ${own}`}`;
      return `${act}${others.length > 0 ? `, while ${listed(others)}` : ''}. Each lifeline follows its own part, yet no drawn run goes like this.`;
    },
    'ended-early': () =>
      `Every lifeline can stop ${culprit ? `once ${nameOf(culprit)} ${verbs[culprit.kind]} ${quoted(culprit.label)}` : 'without doing anything'}, yet no drawn run ends there.${disagreement()}`,
  };
  const sentence = sentences[standing]();
  const isFault = standing !== 'running' && standing !== 'complete';
  return {
    standing,
    state,
    events,
    culprit,
    dissent,
    sentence,
    witness() {
      const { chart, rows, sources } = drawExecution(
        network,
        events,
        keepsOrder ? 0 : standing === 'unspecified' ? culpritIndex : events.length,
        new Map(sides.map((side) => [side.lifeline, remarkOn(side)] as const).filter(([, remark]) => remark)),
      );
      const marks = {
        subject: isFault && culprit ? [rows[culpritIndex]] : [],
        rivals: isFault ? dissent.map((event) => rows[events.indexOf(event)]) : [],
      };
      const rowOf = new Map(events.map((event, index) => [event, rows[index]]));
      const nodes = new Map(
        (network.root.diagram.kind === 'graph' ? sides : []).flatMap((side) =>
          (outlookFor(side)?.nodes ?? []).map((ids, index) => [rowOf.get(side.history[index]) as Id, ids] as const),
        ),
      );
      return { chart, sources, nodes, marks, caption: sentence, subject: network.root.diagram.id };
    },
  };
}
