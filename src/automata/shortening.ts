import type { Network, NetworkMove } from './network';

/** The states that a search of every order may spend on looking for a shorter run. */
export const shorteningStates = 30_000;

/** The run without the last moves of each machine that play no part in what it `shows`. */
export function withoutIdleMoves(
  network: Network,
  moves: readonly number[],
  shows: (moves: readonly number[]) => boolean,
): number[] {
  const kept = [...moves];
  const needed = new Set<number>();
  for (let index = kept.length - 1; index >= 0; index--) {
    const { machine } = network.moveWithId(kept[index]) as NetworkMove;
    if (needed.has(machine)) continue;
    if (shows(kept.toSpliced(index, 1))) kept.splice(index, 1);
    else needed.add(machine);
  }
  return kept;
}

/**
 * A reduced search runs independent events in a fixed order, which can lengthen a run. `plain` tries every order.
 * Each fault that plays no part in what the run `shows` is then undone, since it would be taken for a cause.
 */
export function shortest(
  network: Network,
  moves: readonly number[],
  plain: (states: number) => number[] | undefined,
  shows: (moves: readonly number[]) => boolean,
): number[] {
  const willDo = (other: readonly number[]): boolean => shows(other) && network.stateAfter(other) !== undefined;
  let run = plain(shorteningStates) ?? withoutIdleMoves(network, moves, willDo);
  for (const [index, id] of run.entries()) {
    const usual = network.moveBy((network.moveWithId(id) as NetworkMove).symbol).id;
    if (usual !== id && willDo(run.with(index, usual))) run = run.with(index, usual);
  }
  return run;
}
