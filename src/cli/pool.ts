// Runs one task on many items with every core, and gives the results in the items' order.
//
// Each thread, the main one too, takes the next free item from a counter in shared memory, so none waits for another.
// A result is kept until all before it have been given. What fails in another thread is run again in the main one when
// its turn comes, so a call ends just as it would on one core.

import type { Crew } from './crew';
import { attempt, type Attempt, type Task } from './task';

/** A thread must load and warm up its own code, so it pays only with this much ahead of it. */
const share = { items: 200, milliseconds: 700 };
/** In milliseconds. The first items say little about the rest, since the code is still cold. */
const leastSample = 700;

/** `jobs` is the number of threads. By default more are started only once the work proves long. */
export async function* inOrder<Item, Shared, Result>(
  task: Task<Item, Shared, Result>,
  items: readonly Item[],
  shared: Shared,
  jobs?: number,
): AsyncGenerator<Result> {
  const work = { items, shared, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const attempts = new Map<number, Attempt<Result>>();
  const start = Date.now();
  const threadsWanted = (done: number): number => {
    const [spent, left] = [Date.now() - start, items.length - done];
    const ahead = spent < leastSample || done === 0 ? 0 : (spent / done) * left;
    return Math.min(jobs ?? Math.floor(Math.max(left / share.items, ahead / share.milliseconds)), left);
  };
  let crew: Crew<Result> | undefined;
  try {
    for (let next = 0; next < items.length; next++) {
      const threads = threadsWanted(next);
      if (threads > 1) {
        crew ??= new (await import('./crew')).Crew(task.name, work, attempts, jobs);
        crew.growTo(threads - 1);
      }
      for (crew?.collect(); !attempts.has(next); crew?.collect()) {
        const index = Atomics.add(work.taken, 0, 1);
        if (index === next) break;
        if (index < items.length) attempts.set(index, await attempt(task, work, index));
        else if (crew?.isAtWork) await crew.news();
        else break;
      }
      yield attempts.get(next)?.result ?? (await task.run(items[next], shared, true));
      attempts.delete(next);
    }
  } finally {
    crew?.stop();
  }
}
