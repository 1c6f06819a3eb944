import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSource } from '../../formats';
import { subjectOf } from '../../model/references';
import { timelineOf } from '../../model/timeline';
import { graphText } from '../../testing/build';
import { dice, randomGraph } from '../../testing/random';
import { simulate } from './inspection';

/** Takes the events that begin with these words. */
function simulated(text, ...steps) {
  const { document } = readSource(text);
  const diagram = subjectOf(document);
  const moves = [];
  for (const step of steps) {
    const { enabled } = simulate(document, diagram, moves);
    moves.push(enabled.find(({ lifeline, text }) => `${lifeline} ${text}`.startsWith(step)).move);
  }
  const { run, standing } = simulate(document, diagram, moves);
  const places = timelineOf(run.chart).map(({ id }) =>
    run.nodes.get(id).map((node) => diagram.nodes.find(({ id }) => id === node).name),
  );
  const notes = run.chart.items.filter(({ kind }) => kind === 'note').map(({ label }) => label);
  return { standing, places, notes, caption: run.caption };
}

it('tells apart nodes that bind one chart differently', () => {
  const text = readFileSync('examples/shuttle-service.mpr', 'utf8');
  const steps = ['Passenger send buy', 'T1 receive buy', 'T1 send need', 'T2 receive need', 'T2 send depart'];
  expect(simulated(text, ...steps).places).toEqual([['Buy'], ['Buy'], ['Request'], ['Request'], ['Fetch']]);
});

const reusing = (nodes) => graphText(nodes).replace(/reference Chart(Again|Other)/g, 'reference ChartFirst');

it('tells apart nodes that use one chart alike, unless the lifeline itself cannot', () => {
  const inTurn = reusing({ initial: 'First', First: ['A>B:x', 'Again'], Again: ['A>B:z', 'end'] }).replace(
    /msc ChartAgain;.*?endmsc;/s,
    '',
  );
  expect(simulated(inTurn, 'A send', 'A send', 'B receive').places).toEqual([['First'], ['Again'], ['First']]);
  const either = inTurn.replace('initial connect First', 'initial connect First, Again');
  expect(simulated(either, 'A send', 'A send').places.map((names) => names.sort())).toEqual([
    ['Again', 'First'],
    ['Again'],
  ]);
});

it('puts each event in the node whose chart has it, where all messages have names of their own', () => {
  fc.assert(
    fc.property(dice, (rolls) => {
      const roll = rolls();
      const { document } = readSource(graphText(randomGraph(roll)));
      const graph = subjectOf(document);
      const moves = [];
      let now = simulate(document, graph, moves);
      while (moves.length < 8 && now.enabled.length > 0)
        now = simulate(document, graph, (moves.push(roll.pick(now.enabled).move), moves));
      for (const { id, label } of timelineOf(now.run.chart))
        expect(now.run.nodes.get(id)).toEqual([
          graph.nodes.find(({ name }) => label.startsWith(name.toLowerCase())).id,
        ]);
    }),
  );
});

it('says what each side believes when a run ends before its first event', () => {
  const { standing, notes, caption } = simulated(
    graphText({ initial: 'L R', L: ['A>B:x', 'end'], R: ['C>D:y', 'end'] }),
  );
  expect(standing).toBe('ended-early');
  expect(notes).toEqual(['R', 'R', 'L', 'L'].map((name) => `believes the others go on with Chart${name}`));
  expect(caption).toContain('A and B believe the run takes ChartR; C and D believe the run takes ChartL.');
});
