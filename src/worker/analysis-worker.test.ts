import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { acknowledgementMs, AnalysisWorker } from './analysis-worker';

vi.mock('comlink', () => ({ wrap: (worker) => worker, transferHandlers: new Map() }));

class FakeWorker extends EventTarget {
  jobs = [];
  isEnded = false;
  check = (job) => new Promise((resolve) => this.jobs.push({ job, resolve }));
  terminate = () => (this.isEnded = true);
  speak = () => this.dispatchEvent(new MessageEvent('message', { data: { progress: { states: 0 } } }));
  crash = () => this.dispatchEvent(Object.assign(new Event('error'), { message: 'out of memory' }));
  async finish() {
    const { job, resolve } = this.jobs.at(-1);
    resolve(`outcome of ${job}`);
    await vi.advanceTimersByTimeAsync(0);
  }
}

let workers, heard, subject;

beforeEach(() => {
  vi.useFakeTimers();
  [workers, heard] = [[], []];
  subject = new AnalysisWorker(() => workers[workers.push(new FakeWorker()) - 1], {
    onProgress: () => undefined,
    onOutcome: (_, outcome) => heard.push(outcome),
    onFailure: (reason) => heard.push(reason),
  });
  subject.run('a');
});
afterEach(() => vi.useRealTimers());

const jobs = () => workers.map((worker) => worker.jobs.map(({ job }) => job));

test('a run that ends soon keeps its worker, and only the newest job is reported', async () => {
  workers[0].speak();
  subject.run('b');
  subject.run('c');
  await workers[0].finish();
  await workers[0].finish();
  expect([jobs(), heard]).toEqual([[['a', 'c']], ['outcome of c']]);
});

test('a long run that is superseded loses its worker, and its late answer is dropped', async () => {
  workers[0].speak();
  subject.run('b');
  vi.advanceTimersByTime(100);
  await workers[0].finish();
  await workers[1].finish();
  expect([workers[0].isEnded, jobs(), heard]).toEqual([true, [['a'], ['b']], ['outcome of b']]);
});

test('a worker that is still loading is not replaced', () => {
  subject.run('b');
  vi.advanceTimersByTime(10_000);
  expect(workers).toHaveLength(1);
});

test('a cancelled run reports nothing', async () => {
  subject.cancel();
  await workers[0].finish();
  expect([workers[0].isEnded, heard]).toEqual([true, []]);
});

test('a job is tried twice before it fails', () => {
  workers[0].crash();
  expect(heard).toEqual([]);
  workers[1].crash();
  expect([jobs(), heard]).toEqual([[['a'], ['a'], []], ['out of memory']]);
});

test('a worker that died while it idled is replaced', async () => {
  workers[0].speak();
  await workers[0].finish();
  subject.run('b');
  vi.advanceTimersByTime(acknowledgementMs);
  await workers[1].finish();
  expect(heard).toEqual(['outcome of a', 'outcome of b']);
});
