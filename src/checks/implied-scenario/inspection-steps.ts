import type { Network, NetworkMove } from '../../automata/network';
import { faultKinds, type FaultKind } from '../../model/event-rules';

// A network loses a message as it is sent, and duplicates it as it is taken. The user of a simulation decides in
// between, so a step is either a move's id or, below zero, a fault of the message that an earlier step sent.

export const faultStep = (sentAt: number, kind: FaultKind): number =>
  -1 - (sentAt * faultKinds.length + faultKinds.indexOf(kind));

export interface InFlight {
  /** The index of the step that sent it. */
  readonly sentAt: number;
  /** The receive that would take it. */
  readonly symbol: number;
  readonly isDuplicated: boolean;
}

/** The moves that some steps amount to, and the messages that they leave in flight. Nothing if one cannot be made. */
export function followSteps(
  network: Network,
  steps: readonly number[],
): { moves: number[]; flights: InFlight[] } | undefined {
  const taken = new Set(steps);
  const state = network.initial.slice();
  const moves: number[] = [];
  const flights: InFlight[] = [];
  for (const [index, step] of steps.entries()) {
    if (step < 0) continue;
    const chosen = network.moveWithId(step);
    if (!chosen) return undefined;
    let kind: NetworkMove['kind'] = chosen.kind;
    if (kind === 'send' && taken.has(faultStep(index, 'lose'))) kind = 'lose';
    if (kind === 'send' && network.letter(chosen.symbol).peer >= 0) {
      const isDuplicated = taken.has(faultStep(index, 'duplicate'));
      flights.push({ sentAt: index, symbol: network.alphabet.counterpart(chosen.symbol), isDuplicated });
    }
    const arriving = kind === 'receive' ? flights.findIndex(({ symbol }) => symbol === chosen.symbol) : -1;
    if (arriving >= 0 && flights.splice(arriving, 1)[0].isDuplicated) kind = 'duplicate';
    const move = network.allEnabled(state).find((one) => one.symbol === chosen.symbol && one.kind === kind);
    if (!move) return undefined;
    network.advance(state, move);
    moves.push(move.id);
  }
  return { moves, flights };
}
