import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSource } from '../formats';
import { channelKinds } from '../model/document';
import { withChannels, withSettings } from '../model/setting-edits';
import { drawnOrder, neighbours } from '../semantics/blocks/order';
import { Budget } from '../semantics/budget';
import { lowerExactly } from '../semantics/lowering/flow';
import { chartText } from '../testing/build';
import { Network } from './network';

function networkOf(body, channels, settings = []) {
  const document = withSettings(withChannels(readSource(chartText(body)).document, channels), settings);
  const flow = lowerExactly(document, document.diagrams[0]);
  return new Network(flow, flow.roots[0], new Budget(Infinity));
}

const spelled = ({ kind, label }) => `${kind === 'send' ? '!' : '?'}${label}`;

/** Every execution that cannot go on, with how it ends. */
function executions(network, ids = []) {
  const { state, standing } = network.replay(ids);
  const moves = network.allEnabled(state);
  if (moves.length > 0) return moves.flatMap(({ id }) => executions(network, [...ids, id])).sort();
  const events = ids.flatMap((id) => network.events(id)).map((symbol) => spelled(network.letter(symbol)));
  return [[...events, standing].join(' ')];
}

/** Every way to list a block's steps with causes first. */
function linearisations(order, done = []) {
  const { steps } = order.block;
  if (done.length === steps.length) return [done.map((index) => steps[index])];
  return steps
    .filter(({ index }) => !done.includes(index))
    .filter(({ index }) => neighbours(order.predecessors, index).every((earlier) => done.includes(earlier)))
    .flatMap(({ index }) => linearisations(order, [...done, index]));
}

const crossed = 'A!x>B A!y>B B?y<A B?x<A';

it.each([
  ['async', ['!x !y ?y ?x complete']],
  ['fifo', ['!x !y stuck']],
  ['token-ring', ['!x stuck']],
  ['sync', ['stuck']],
])('lets a message overtake only where it can, on %s channels', (channels, expected) => {
  expect(executions(networkOf(crossed, channels))).toEqual(expected);
});

it('lets a pool take the messages of a FIFO channel in any order', () => {
  expect(executions(networkOf(crossed, 'fifo', [{ lifeline: 'B', kind: 'pool' }]))).toEqual(['!x !y ?y ?x complete']);
});

it('makes a synchronous message one move, which leaves nothing waiting', () => {
  const network = networkOf('A>B:x', 'sync');
  const moves = network.allEnabled(network.initial);
  expect(moves.map(({ kind }) => kind)).toEqual(['rendezvous']);
  expect(network.replay([moves[0].id]).standing).toBe('complete');
});

it('replays no move that is unknown or not enabled', () => {
  const network = networkOf('A>B:x', 'fifo');
  const [{ id }] = network.allEnabled(network.initial);
  for (const ids of [[id, id], [id + 1], [-1], [9999]]) expect(network.replay(ids)).toBeUndefined();
});

it.each(channelKinds)('runs a chart in just the ways that its causal order allows, on %s channels', (channels) => {
  const pairs = fc.array(fc.constantFrom('A>B', 'B>A', 'A>C', 'C>A', 'B>C', 'C>B'), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(pairs, (messages) => {
      const network = networkOf(messages.map((pair, index) => `${pair}:m${index}`).join(' '), channels);
      const [block] = network.flow.nodesByBlock.keys();
      const isWhole = ({ kind, delivery, partner }, at, run) =>
        kind !== 'send' || !delivery.isRendezvous || run[at + 1].index === partner;
      const runs = linearisations(drawnOrder(block)).filter((run) => run.every(isWhole));
      expect(executions(network)).toEqual(runs.map((run) => `${run.map(spelled).join(' ')} complete`).sort());
    }),
  );
});
