import { beliefAfter, drawExecution, type ExecutedEvent, executedEvents } from '../../automata/execution';
import { Monitor } from '../../automata/machines';
import type { Network, Standing } from '../../automata/network';
import { distinct } from '../../basics/collections';
import { listed, quoted } from '../../basics/wording';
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

function stuckSentence(network: Network, state: Int32Array): string {
  const { names } = network.flow.lifelineTable;
  const troubles = network.machines.flatMap(({ lifeline, isFinal, symbols }, machine) => {
    const [waiting] = network.inbox(state, machine);
    const [wanted] = symbols(network.machineState(state, machine));
    if (waiting !== undefined) return `${names[lifeline]} cannot take ${quoted(network.letter(waiting).label)}`;
    if (isFinal(network.machineState(state, machine)) || wanted === undefined) return [];
    return `${names[lifeline]} waits ${network.letter(wanted).kind === 'send' ? 'to send' : 'for'} ${quoted(network.letter(wanted).label)}`;
  });
  return `The run gets stuck: ${listed(troubles.slice(0, mostNamed))}.`;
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
  const sentences: Record<Standing, () => string> = {
    running: () => 'So far this is the beginning of a drawn run.',
    complete: () => 'This is a whole drawn run.',
    stuck: () => stuckSentence(network, state),
    unspecified: () => {
      const event = culprit as ExecutedEvent;
      const act = `${nameOf(event)} ${verbs[event.kind]} ${quoted(event.label)}${isAtTop(event) ? '' : ` as in ${own}`}`;
      return `${act}${others.length > 0 ? `, while ${listed(others)}` : ''}. Each lifeline follows its own part, yet no drawn run goes like this.`;
    },
    'ended-early': () =>
      `Every lifeline can stop ${culprit ? `once ${nameOf(culprit)} ${verbs[culprit.kind]} ${quoted(culprit.label)}` : 'without doing anything'}, yet no drawn run ends there.`,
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
      );
      const marks = {
        subject: isFault && culprit ? [rows[culpritIndex]] : [],
        rivals: isFault ? dissent.map((event) => rows[events.indexOf(event)]) : [],
      };
      return { chart, sources, marks, caption: sentence, subject: network.root.diagram.id };
    },
  };
}
