import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSource } from '../../formats';
import { analyseText, chartText, eventKey, racePairs } from '../../testing/build';
import { dice, programText, randomProgram } from '../../testing/random';
import { closeOver, orderOf, racesIn, runsOfChart } from '../../testing/runs';

/** The two ends of a synchronous message are one step, so each comes no later than the other. */
function racesWith(blocking, run) {
  const { all, events, edges } = orderOf(run);
  const joined = edges.messages.filter(([send, receive]) =>
    blocking.includes(all[send].lifeline + all[receive].lifeline),
  );
  const less = closeOver(all.length, [...Object.values(edges).flat(), ...joined.map((edge) => edge.toReversed())]);
  return racesIn({ events, precedes: (one, other) => less[one.index][other.index] }, 'fifo');
}

it('agrees with brute force where some channels are synchronous', () =>
  fc.assert(
    fc.property(dice, fc.subarray(['AB', 'AC', 'BA', 'BC', 'CA', 'CB']), (rolls, blocking) => {
      const settings = blocking.map(([from, to]) => `/* mscope: channel ${from} -> ${to} sync */\n`).join('');
      const text = settings + chartText(programText(randomProgram(rolls(), ['alt', 'opt', 'loop', 'par'])));
      const runs = runsOfChart(readSource(text).document.diagrams[0]);
      fc.pre(runs.length < 300);
      const pairs = runs
        .flatMap((run) => racesWith(blocking, run))
        .map(({ event, receive }) => `${eventKey(event)} ~ ${eventKey(receive)}`);
      expect(racePairs(analyseText(text, 'race')), text).toEqual([...new Set(pairs)].sort());
    }),
  ));
