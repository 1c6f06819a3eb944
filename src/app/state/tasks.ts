import { wrap, type Remote } from 'comlink';
import { useCallback, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Reply } from '../../semantics/reply';
import { acknowledgementMs } from '../../worker/analysis-worker';
import type { Runner, Tasks } from '../../worker/tasks';

export type AnswerOf<Name extends keyof Tasks> = NonNullable<ReturnType<Tasks[Name]>>;

interface TaskWorker {
  readonly worker: Worker;
  readonly remote: Remote<Runner>;
}

function spawn(): TaskWorker {
  const worker = new Worker(new URL('../../worker/tasks.ts', import.meta.url), { type: 'module' });
  return { worker, remote: wrap<Runner>(worker) };
}

/** One worker stays loaded and warm between tasks. */
let idle: TaskWorker | undefined;

export const prepareTasks = (): void => void (idle ??= spawn());

/** A task that is no longer wanted may run this long in all, which is cheaper than a new worker. */
const graceMs = 60;

export function runTask<Name extends keyof Tasks>(
  name: Name,
  values: Parameters<Tasks[Name]>,
  signal: AbortSignal,
  onProgress?: (spent: number, partial?: AnswerOf<Name>) => void,
): Promise<Reply<AnswerOf<Name>>> {
  const [runner, wasIdle] = [idle ?? spawn(), idle !== undefined];
  idle = undefined;
  return new Promise((resolve) => {
    const [running, started] = [new AbortController(), performance.now()];
    const finish = (outcome: Reply<unknown> | Promise<Reply<unknown>>, isUsable: boolean): void => {
      if (running.signal.aborted) return;
      running.abort();
      if (isUsable && !idle) idle = runner;
      else runner.worker.terminate();
      clearTimeout(watchdog);
      resolve(outcome as Reply<AnswerOf<Name>>);
    };
    // A worker that was killed while it idled says nothing.
    const watchdog = wasIdle
      ? setTimeout(() => finish(runTask(name, values, signal, onProgress), false), acknowledgementMs)
      : undefined;
    signal.addEventListener(
      'abort',
      () => setTimeout(() => finish({ reason: 'it was cancelled' }, false), started + graceMs - performance.now()),
      running,
    );
    runner.worker.addEventListener('error', () => finish({ reason: 'its worker failed' }, false), running);
    runner.worker.addEventListener(
      'message',
      ({ data: { spent, partial } }: MessageEvent<{ spent?: number; partial?: AnswerOf<Name> }>) => {
        clearTimeout(watchdog);
        if (spent && !signal.aborted) onProgress?.(spent, partial);
      },
      running,
    );
    runner.remote.run(name, values).then(
      (outcome) => finish(outcome, true),
      (error: unknown) => finish({ reason: String(error) }, false),
    );
  });
}

export type Pending<Answer> = Reply<Answer> | { readonly answer?: undefined; readonly reason?: undefined };

/**
 * Waits for some work, which starts again whenever `work` changes. `last` is the latest answer to any version of it,
 * to show meanwhile.
 */
export function useWork<Answer>(
  work: (signal: AbortSignal) => Promise<Reply<Answer>>,
): Pending<Answer> & { readonly last: Answer | undefined } {
  const [done, setDone] = useState<{ work: unknown; outcome: Reply<Answer> }>();
  useEffect(() => {
    const wanted = new AbortController();
    // Work that ends at once is then shown in the same frame as what asked for it.
    const settle = (outcome: Reply<Answer>): void => {
      if (!wanted.signal.aborted) flushSync(() => setDone({ work, outcome }));
    };
    work(wanted.signal).then(settle, (error: unknown) =>
      settle({ reason: error instanceof Error ? error.message : String(error) }),
    );
    return () => wanted.abort();
  }, [work]);
  return { ...(done?.work === work ? done.outcome : {}), last: done?.outcome.answer };
}

/** The values must keep their identities while the question is the same. */
export function useTask<Name extends keyof Tasks>(
  name: Name,
  ...values: Parameters<Tasks[Name]>
): ReturnType<typeof useWork<AnswerOf<Name>>> {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the list is the values
  return useWork(useCallback((signal) => runTask(name, values, signal), [name, ...values]));
}
