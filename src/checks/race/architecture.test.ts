import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyse } from '../../analysis/analyse';
import { excusesIn } from '../../analysis/excuses';
import { readSource } from '../../formats';
import { bufferOf, channelOf } from '../../model/architecture';
import { bufferKinds, channelKinds } from '../../model/document';
import { findRow } from '../../model/rows';
import { chartText, eventKey, graphText, messagesOf, racePairs } from '../../testing/build';
import { dice, lifelineNames, randomChart, randomMessages } from '../../testing/random';
import { closeOver, orderOf } from '../../testing/runs';
import { cyclicOrder } from '../cyclic-order';
import { race } from '.';

const pairs = lifelineNames.flatMap((from) => lifelineNames.map((to) => [from, to]));

function randomArchitecture(roll) {
  const usual = roll.pick(channelKinds);
  return {
    channels: usual,
    links: pairs.flatMap(([from, to]) => (roll(2) ? { from, to, kind: roll.pick(channelKinds) } : [])),
    buffers: lifelineNames.flatMap((lifeline) => (roll(2) ? { lifeline, kind: roll.pick(bufferKinds) } : [])),
  };
}

/**
 * Runs a chart in every order that its lifelines and channels allow. A message overtakes an event if it can be on its
 * way while that is still to come, and neither its channel nor the receiver's buffer holds it back.
 */
function simulate(chart, architecture) {
  const { events, all, edges } = orderOf(chart.items.map((item) => ({ chart, item })));
  const own = closeOver(all.length, edges.lifelines);
  const isMarked = ({ id }) => findRow(chart, id).sync;
  const kindOf = (send) => {
    if (send.other.lifeline !== send.lifeline && (isMarked(send) || isMarked(send.other))) return 'sync';
    const kind = channelOf(architecture, { from: send.lifeline, to: send.other.lifeline });
    return send.other.lifeline === send.lifeline && kind !== 'async' ? 'fifo' : kind;
  };
  const isMessage = (event) => event.kind === 'send' && event.other;
  const races = new Set();
  let canEnd = false;
  const seen = new Set();
  const visit = (done, sent) => {
    const flying = sent.filter((send) => !done.has(send.other));
    if (
      seen.size ===
      seen.add(`${events.map((event) => Number(done.has(event))).join('')} ${flying.map(({ index }) => index)}`).size
    )
      return;
    canEnd ||= done.size === events.length;
    for (const send of flying) {
      const receive = send.other;
      const buffer = bufferOf(architecture, receive.lifeline);
      for (const event of events.filter((other) => !done.has(other) && own[other.index][receive.index])) {
        const isSameSender = event.kind === 'receive' && event.other?.lifeline === send.lifeline;
        const isAhead =
          isSameSender && kindOf(send) !== 'async' && flying.slice(0, flying.indexOf(send)).includes(event.other);
        const isHeld =
          buffer === 'pool' ||
          (buffer === 'per-sender' && !isSameSender) ||
          (buffer === 'lazy' && event.kind !== 'receive');
        if (!isAhead && !isHeld) races.add(`${eventKey(event)} ~ ${eventKey(receive)}`);
      }
    }
    const isReady = (event) =>
      !done.has(event) && events.every((other) => done.has(other) || !own[other.index][event.index]);
    // A sender has the token back once the messages that it sent before have arrived.
    const lacksToken = (event) => flying.some((send) => kindOf(send) === 'token-ring' && own[send.index][event.index]);
    for (const event of events.filter(isReady)) {
      if (event.kind === 'receive' ? event.other && !done.has(event.other) : lacksToken(event)) continue;
      if (!isMessage(event)) visit(new Set([...done, event]), sent);
      else if (kindOf(event) !== 'sync') visit(new Set([...done, event]), [...sent, event]);
      else if (isReady(event.other)) visit(new Set([...done, event, event.other]), sent);
    }
  };
  visit(new Set(), []);
  return { canEnd, races: [...races].sort() };
}

it('agrees with a simulation of mixed channels, buffers and synchronous messages', () =>
  fc.assert(
    fc.property(dice, dice, (rolls, more) => {
      const roll = more();
      const body = randomChart(rolls(), { size: 8 }).replace(/^\w: out/gm, (head) =>
        roll(6) ? head : `/* mscope: sync */\n${head}`,
      );
      const document = { ...readSource(chartText(body)).document, architecture: randomArchitecture(roll) };
      const expected = simulate(document.diagrams[0], document.architecture);
      const results = analyse(document, { checks: [cyclicOrder, race] });
      const context = body + JSON.stringify(document.architecture);
      expect(
        results.findings.every(({ check }) => check !== 'cyclic-order'),
        context,
      ).toBe(expected.canEnd);
      if (expected.canEnd) expect(racePairs(results), context).toEqual(expected.races);
    }),
  ));

it('finds the same races where a chart is cut into nodes', () =>
  fc.assert(
    fc.property(dice, dice, (rolls, more) => {
      const roll = rolls();
      const parts = ['a', 'b', 'c'].map((prefix) => randomMessages(roll, (index) => prefix + index, 3, 4));
      const architecture = randomArchitecture(more());
      const racesOf = (text) => racePairs(analyse({ ...readSource(text).document, architecture }, { checks: [race] }));
      const graph = graphText({ initial: 'N1', N1: [parts[0], 'N2'], N2: [parts[1], 'N3'], N3: [parts[2], 'end'] });
      expect(racesOf(graph), parts + JSON.stringify(architecture)).toEqual(racesOf(chartText(parts.join(' '))));
    }),
  ));

it('lets implied scenarios and divergence honour a synchronous message', () => {
  const mark = '/* mscope: sync */\n';
  const choice = (before) =>
    graphText({ initial: 'N1 N2', N1: [`${before}A>B:x`, 'end'], N2: [`${before}B>A:y`, 'end'] });
  expect(messagesOf('implied-scenario', choice(''))).toHaveLength(1);
  expect(messagesOf('implied-scenario', choice(mark))).toEqual([]);
  expect(messagesOf('divergence', graphText({ initial: 'N1', N1: [`${mark}A>B:x`, 'N1 end'] }))).toEqual([]);
});

it('names the assumption behind each finding that the architecture excuses', () => {
  const settings = '/* mscope: buffer B lazy */\n/* mscope: channel E -> D sync */\n';
  const { document } = readSource(settings + chartText('A>B:x A>B:y B>D:z C>B:w E>D:v'));
  expect(excusesIn(document).map(({ message, assumption }) => `${message} ${assumption}`)).toEqual([
    '“y” could reach B before “x”. the FIFO channel from A to B',
    '“w” could reach B before B has sent “z”. the lazy buffer on B',
    '“v” could reach D before “z”. the synchronous channel from E to D',
  ]);
});
