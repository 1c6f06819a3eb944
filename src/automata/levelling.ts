import { groupBy } from '../basics/collections';
import type { Network, NetworkMove } from './network';

/**
 * The same execution with each message taken as soon as it can be, so that its arrow is level. Each lifeline's events
 * keep their order, and so do the watched ones.
 */
export function levelled(
  network: Network,
  ids: readonly number[],
  isWatched: (symbol: number) => boolean = () => false,
): number[] {
  const watched = -1;
  const turns = ids.map((id, index) => {
    const move = network.moveWithId(id) as NetworkMove;
    const lifelines = move.events.map((symbol) => network.letter(symbol).lifeline);
    return { move, index, lines: move.events.some(isWatched) ? [...lifelines, watched] : lifelines };
  });
  const queues = groupBy(
    turns.toReversed().flatMap((turn) => turn.lines.map((line) => ({ line, turn }))),
    ({ line }) => line,
  );
  const state = network.initial.slice();
  /** A send waits, if it can, until its receiver has done all that comes before taking it. */
  const isEarly = ({ kind, symbol }: NetworkMove): boolean => {
    if (kind !== 'send') return false;
    const queue = queues.get(network.letter(symbol).peer) ?? [];
    const at = queue.findLastIndex(({ turn }) => turn.move.symbol === network.alphabet.counterpart(symbol));
    return at >= 0 && at < queue.length - 1;
  };
  let latest: number | undefined;
  const rankOf = (move: NetworkMove): number =>
    network.isDelivery(move.symbol) ? 0 : isEarly(move) ? 3 : move.machine === latest ? 1 : 2;
  return ids.map(() => {
    const [{ move, lines }] = [...queues.values()]
      .flatMap((queue) => queue.at(-1)?.turn ?? [])
      .filter((turn) => turn.lines.every((line) => queues.get(line)?.at(-1)?.turn === turn))
      .filter((turn) => network.enabled(state, turn.move.machine).includes(turn.move))
      .sort((one, other) => rankOf(one.move) - rankOf(other.move) || one.index - other.index);
    for (const line of lines) queues.get(line)?.pop();
    latest = move.machine;
    network.advance(state, move);
    return move.id;
  });
}
