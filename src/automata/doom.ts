/**
 * Finds the states of a finished search from which no goal can be reached, without storing the edges.
 *
 * Invariant: a state is marked hopeful only if it has a way to a goal, and doomed only once its whole strongly connected
 * component, and all that follows it, is known to have none.
 *
 *   edges    0 -> 1,  0 -> 2,  2 -> 3,  3 -> 3,  and 1 is the goal
 *   hopeful  0 and 1
 *   doomed   2, the first such state, and 3, the first on a cycle
 */
import { integers, type StateSpace } from './search';

export interface Doom {
  /** The first state from which no goal can be reached, and the first such state on a cycle. */
  readonly state: number | undefined;
  readonly loop: number | undefined;
}

/** As a hint, it marks a goal. */
export const goalHint = -1;

const mostSweeps = 8;

/** On the agenda, a negative entry says that the search leaves a state. This turns a state into that entry, and back. */
const flipped = (index: number): number => -1 - index;

const [unknown, hopeful, doomed, followed] = [0, 1, 2, 3];

/**
 * Finds the states that can reach no goal, without storing the edges. `hints` holds one successor of each state, and
 * following those settles nearly all. A successor that was never reached is -1, and counts as a goal.
 * Only where that ends in no goal are the real successors searched, by Gabow's method.
 */
export function findDoom(
  space: StateSpace,
  hints: Int32Array,
  successorsOf: (state: number) => readonly number[],
): Doom {
  const { size } = space;
  const status = new Uint8Array(size);
  const depths = integers(size);
  let [state, loop] = [Infinity, Infinity];
  const isHopeful = (index: number): boolean => status[index] === hopeful || hints[index] === goalHint;

  function searchFrom(start: number): void {
    const [open, bounds, agenda]: number[][] = [[], [], [start]];
    for (let index = agenda.pop(); index !== undefined; index = agenda.pop()) {
      if (index < 0) {
        if (bounds[bounds.length - 1] !== depths[flipped(index)]) continue;
        const component = open.splice((bounds.pop() as number) - 1);
        const isCycle = component.length > 1 || successorsOf(flipped(index)).includes(flipped(index));
        for (const member of component) {
          status[member] = doomed;
          state = Math.min(state, member);
          if (isCycle) loop = Math.min(loop, member);
        }
      } else if (status[index] === doomed) continue;
      else if (depths[index] > 0) while (bounds[bounds.length - 1] > depths[index]) bounds.pop();
      else {
        bounds.push((depths[index] = open.push(index)));
        const successors = successorsOf(index);
        if (successors.some((next) => next < 0 || isHopeful(next))) break;
        agenda.push(flipped(index), ...successors);
      }
    }
    // Whatever is still open leads to the state at which the search stopped.
    for (const member of open) status[member] = hopeful;
  }

  // Where goals are rare, a search would wander. So hope first spreads along the hints and up the search tree.
  let hasSpread = true;
  const giveHope = (index: number): void => {
    status[index] = hopeful;
    hasSpread = true;
  };
  for (let sweep = 0; sweep < mostSweeps && hasSpread; sweep++) {
    hasSpread = false;
    for (let index = 0; index < size; index++)
      if (status[index] === unknown && (hints[index] === goalHint || status[hints[index]] === hopeful)) giveHope(index);
    for (let index = size - 1; index >= 0; index--) {
      if (status[index] === unknown && status[hints[index]] === hopeful) giveHope(index);
      if (status[index] === hopeful) status[space.parent(index)] = hopeful;
    }
  }

  const chain: number[] = [];
  for (let first = 0; first < size; first++) {
    let last = first;
    for (; status[last] === unknown && hints[last] !== goalHint; last = hints[last]) {
      chain.push(last);
      status[last] = followed;
    }
    for (let index = chain.pop(); index !== undefined; index = chain.pop()) {
      if (status[index] !== followed) continue;
      if (isHopeful(hints[index])) status[index] = hopeful;
      else searchFrom(index);
    }
  }
  return { state: state < size ? state : undefined, loop: loop < size ? loop : undefined };
}
