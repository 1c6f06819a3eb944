import { distinct, getOrAdd } from '../../basics/collections';
import { abridged, counted, listed } from '../../basics/wording';
import type { ProtocolSystem } from '../../model/protocol';
import { verdictsOn, type ProtocolVerdicts, type Trace } from '../../protocols/explore';
import { bindingsOf } from '../../protocols/threads';
import { GaveUp } from '../../semantics/budget';
import type { Flow } from '../../semantics/lowering/flow';
import type { Check, DocumentContext } from '../check';
import { Replay, whoIs } from './replay';

const searches = new WeakMap<readonly Flow[], ProtocolVerdicts>();

/** One search answers all three checks. */
const activityCheck = (
  id: string,
  report: (context: DocumentContext, system: ProtocolSystem, verdicts: ProtocolVerdicts) => void,
): Check => ({
  id,
  slow: true,
  structural: true,
  run(context) {
    const {
      document: { protocols },
      flows,
      budget,
      skip,
    } = context;
    if (!protocols) return;
    const verdicts = getOrAdd(searches, flows, () => {
      try {
        return verdictsOn(protocols, budget);
      } catch (error) {
        if (!(error instanceof GaveUp)) throw error;
        return { refusals: [], stuck: undefined, endless: undefined, stops: [{ reason: error.message, gaveUp: true }] };
      }
    });
    report(context, protocols, verdicts);
    for (const { reason, gaveUp } of verdicts.stops) skip(protocols, reason, gaveUp);
  },
});

const after = ({ length }: Trace): string => (length === 0 ? 'At the start' : `After ${counted(length, 'event')}`);
const anyOf = (events: readonly { name: string }[]): string => listed(abridged(events.map(({ name }) => name)), 'or');

export const badActivity = activityCheck('bad-activity', ({ report }, system, { refusals }) => {
  for (const trace of refusals) {
    const replay = new Replay(system, trace);
    const { emitter, name } = trace[trace.length - 1];
    const [element] = replay.words[trace.length - 1];
    const partners = bindingsOf(system).partnersOf(emitter, { emits: true, name });
    const frame = [emitter, ...partners].find(({ component }) => component.isFrame)?.component;
    const awaited = partners.slice(0, 1).flatMap((partner) => replay.awaitedBy(partner));
    const refusal =
      partners.length === 0
        ? 'no component accepts'
        : partners[0].component === frame
          ? `the frame ${frame.name} does not allow then`
          : `${listed(abridged(partners.map(whoIs)))} cannot accept then`;
    const message = `${after(trace.slice(1))}, ${whoIs(emitter)} can emit ${name}, which ${refusal}.`;
    report({
      severity: 'error',
      diagram: system,
      element,
      names: [emitter.component.name, name],
      title: frame ? `The components do not comply with ${frame.name}` : `Bad activity: ${name} is refused`,
      message,
      marks: { subject: [element], rivals: distinct(awaited.map(({ source }) => source)) },
      trace: { events: trace.map((exchange) => exchange.name) },
      witness: () =>
        replay.witness(
          message,
          partners
            .slice(0, 1)
            .map((partner) => [partner, awaited.length > 0 ? `accepts only ${anyOf(awaited)}` : 'accepts nothing now']),
        ),
    });
  }
});

const mostNamed = 3;

export const noActivity = activityCheck('no-activity', ({ report }, system, { stuck }) => {
  if (!stuck) return;
  const replay = new Replay(system, stuck);
  const { unfinished } = replay;
  const waits = unfinished.map((thread) => [thread, `waits for ${anyOf(replay.awaitedBy(thread))}`] as const);
  const [element, ...rivals] = distinct(
    unfinished.flatMap((thread) => replay.awaitedBy(thread).map(({ source }) => source)),
  );
  const message = `${after(stuck)}, nothing can be emitted, yet ${listed(waits.slice(0, mostNamed).map(([thread, wait]) => `${whoIs(thread)} ${wait}`))}.`;
  report({
    severity: 'error',
    diagram: system,
    element,
    names: [unfinished[0].component.name],
    title: `No activity: ${whoIs(unfinished[0])} never finishes`,
    message,
    marks: { subject: [element], rivals },
    trace: { events: stuck.map(({ name }) => name) },
    witness: () => replay.witness(message, waits),
  });
});

export const infiniteActivity = activityCheck('infinite-activity', ({ report }, system, { endless }) => {
  if (!endless) return;
  const { stem, loop } = endless;
  const replay = new Replay(system, [...stem, ...loop]);
  const [element, ...rivals] = distinct(replay.words.slice(stem.length).map(([word]) => word));
  const unfinished = replay.unfinished.slice(0, mostNamed);
  const message = `${after(stem)}, ${listed(abridged(loop.map(({ name }) => name)))} can repeat for ever, and there is no way left for all components to finish.`;
  report({
    severity: 'error',
    diagram: system,
    element,
    names: [loop[0].emitter.component.name, loop[0].name],
    title: 'Infinite activity',
    message,
    marks: { subject: [element], rivals },
    trace: { events: replay.trace.map(({ name }) => name), loopAt: stem.length },
    witness: () =>
      replay.witness(
        message,
        unfinished.map((thread) => [thread, 'has not finished']),
        stem.length,
      ),
  });
});
