import { expect, test, vi } from 'vitest';
import { offered } from '../fixes/verdict';
import { readSource, sourceFor, updateSource } from '../formats';
import { elementsOf } from '../model/references';
import { progressMeter } from './progress';

/** Loads a worker with modules of its own, as a thread has, and copies what crosses. */
async function start(load) {
  const posted = [];
  let exposed;
  vi.resetModules();
  vi.doMock('comlink', () => ({ expose: (value) => (exposed = value), transferHandlers: new Map() }));
  vi.stubGlobal('postMessage', (message) => posted.push(message));
  await load();
  return { posted, ask: (name, ...values) => structuredClone(exposed[name](...structuredClone(values))) };
}

const job = (document) => ({ document, budget: 10_000, slow: false });

test('the analyst acknowledges a job, and answers about the last document only', async () => {
  const { ask, posted } = await start(() => import('./analyst'));
  const { findings } = ask('check', job(readSource('sequenceDiagram\nA-)B: x\nC-)B: y').document));
  expect(posted[0]).toMatchObject({ progress: { check: '', states: 0 } });
  expect(findings).toMatchObject([{ check: 'race', details: undefined }]);
  expect(ask('witness', findings[0].fingerprint).answer.chart.items).toHaveLength(4);
  ask('check', job(readSource('sequenceDiagram\nA-)B: x').document));
  expect(ask('witness', findings[0].fingerprint)).toEqual({ reason: 'the document has changed' });
});

test('fixes from one new worker after another bring no id that the document has', async () => {
  const analyst = await start(() => import('./analyst'));
  let source = sourceFor(readSource('sequenceDiagram\nA-)B: x\nC-)B: y\nD-)E: v\nF-)E: w').document);
  const idsIn = ({ diagrams }) => diagrams.flatMap(elementsOf).map(({ id }) => id);
  for (const left of [2, 1]) {
    const { document } = source;
    const { findings } = analyst.ask('check', job(document));
    expect(findings).toHaveLength(left);
    const { ask } = await start(() => import('./tasks'));
    const { answer: offers } = ask('run', 'fixes', [document, findings[0].fingerprint]);
    const fixed = offers
      .map((offer) => offered(document, offer))
      .find((one) => idsIn(one).length > idsIn(document).length);
    expect(new Set(idsIn(fixed)).size).toBe(idsIn(fixed).length);
    source = updateSource(source, fixed);
  }
  expect(analyst.ask('check', job(source.document)).findings).toEqual([]);
});

test('progress is thinned out, and has a rate', () => {
  vi.useFakeTimers();
  const sent = [];
  const report = progressMeter((progress) => sent.push(progress));
  for (let states = 100; states <= 400; states += 100) {
    vi.advanceTimersByTime(100);
    report('race', states);
  }
  vi.useRealTimers();
  expect(sent).toMatchObject([
    { states: 200, rate: 1000 },
    { states: 400, rate: 1000 },
  ]);
});
