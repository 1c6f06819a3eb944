import { distinct, groupBy, reachable } from '../model/collections';
import { cyclicComponents } from '../semantics/components';
import type { Network } from './network';

interface Outlook {
  /** The symbols that the state can take, by the place of their sender. */
  readonly awaited: ReadonlyMap<number, readonly number[]>;
  /** The machines that a synchronous channel ties to it. */
  readonly tied: readonly number[];
  /** Whether it can start an event that lies on a cycle. */
  readonly repeats: boolean;
}

/**
 * Partial-order reduction by stubborn sets. It is enough to try the moves of a group of machines that nobody
 * outside can give a new move, if the group cannot stay at rest: every fault is still reached. Starting
 * an event on a cycle is never reduced, so that no machine is put off for ever.
 */
export function reducer(
  network: Network,
): (state: Int32Array, enabled: readonly (readonly number[])[]) => readonly number[] {
  const { machines, places } = network;
  const peerOf = (symbol: number): number => places[network.letter(symbol).peer];
  const outlooks = machines.map(({ transitions }) => {
    const components = new Map<number, unknown>();
    for (const component of cyclicComponents(transitions.keys(), (state) => [...transitions[state].values()])) {
      for (const state of component) components.set(state, component);
    }
    const known: Outlook[] = [];
    const outlookOf = (state: number): Outlook => {
      const symbols = [...transitions[state].keys()];
      const onCycle = (symbol: number): boolean =>
        components.has(state) && components.get(state) === components.get(transitions[state].get(symbol) ?? -1);
      return {
        awaited: groupBy(
          symbols.filter((symbol) => network.isDelivery(symbol)),
          peerOf,
        ),
        tied: distinct(symbols.filter((symbol) => network.channelOf(symbol) === 'sync').map(peerOf)),
        repeats: symbols.some((symbol) => !network.isDelivery(symbol) && onCycle(symbol)),
      };
    };
    return (state: number): Outlook => (known[state] ??= outlookOf(state));
  });

  return (state, enabled) => {
    let best = enabled.flat();
    if (best.length < 2 || network.flow.cast.uses('token-ring')) return best;
    const outlookAt = (place: number): Outlook => outlooks[place](state[1 + place]);
    const influences = (place: number): number[] => {
      const inbox = network.inbox(state, place);
      const isSettled = (sender: number, symbols: readonly number[]): boolean =>
        network.channelOf(symbols[0]) === 'async'
          ? symbols.every((symbol) => inbox.includes(symbol))
          : inbox.some((symbol) => peerOf(symbol) === sender);
      const { awaited, tied } = outlookAt(place);
      return [
        ...tied,
        ...[...awaited].flatMap(([sender, symbols]) => (isSettled(sender, symbols) ? [] : sender)),
      ].filter((other) => other !== undefined);
    };
    for (let seed = 0; seed < machines.length && best.length > 1; seed++) {
      if (enabled[seed].length === 0 || enabled[seed].length >= best.length) continue;
      const group = [...reachable([seed], influences)];
      const moves = group.flatMap((place) => enabled[place]);
      const repeats = group.some(
        (place) => outlookAt(place).repeats && enabled[place].some((move) => !network.isDelivery(move)),
      );
      if (moves.length < best.length && !repeats && !group.every((place) => network.isAtRest(state, place)))
        best = moves;
    }
    return best;
  };
}
