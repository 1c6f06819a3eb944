import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyse } from '../analysis/analyse';
import { checks } from '../analysis/checks';
import { readSource } from '../formats';
import { analyseText, chartText, graphText, messagesOf } from '../testing/build';
import { dice, randomChart } from '../testing/random';
import { closeOver, orderOf, runOfPath, runsOfChart } from '../testing/runs';

const sorted = (ids) => [...new Set(ids)].sort();

/** Compares what a check marks on random charts with what its definition gives. */
function agrees(check, options, marked, oracle) {
  fc.assert(
    fc.property(dice, (rolls) => {
      const text = chartText(randomChart(rolls(), { size: 14, ...options }));
      const { document } = readSource(text);
      const { findings } = analyse(document, { checks: checks.filter(({ id }) => id === check) });
      expect(marked(findings), text).toEqual(oracle(orderOf(runsOfChart(document.diagrams[0])[0])));
    }),
  );
}

const elements = (findings) => sorted(findings.map(({ element }) => element));

describe('cyclic-order', () => {
  it('reports lifelines that wait for each other, and says that races were not checked', () => {
    const { findings, incomplete } = analyseText(chartText('A?y<B A!x>B B?x<A B!y>A'));
    expect(findings).toMatchObject([{ check: 'cyclic-order', severity: 'error' }]);
    expect(incomplete).toMatchObject([{ check: 'race', gaveUp: false }]);
  });

  it('accepts crossing messages, except on synchronous channels', () => {
    const crossing = chartText('A!x>B B!y>A A?y<B B?x<A');
    expect([messagesOf('cyclic-order', crossing).length, messagesOf('cyclic-order', crossing, 'sync').length]).toEqual([
      0, 1,
    ]);
  });

  it('agrees with brute force', () =>
    agrees(
      'cyclic-order',
      { anyOrder: true, links: true },
      (findings) => findings.length > 0,
      ({ less }) => less.some((row, index) => row[index]),
    ));
});

describe('fifo-overtaking', () => {
  const overtaking = chartText('A!x>B A>B:y B?x<A');

  it('reports it on FIFO channels only', () => {
    expect(messagesOf('fifo-overtaking', overtaking)).toEqual([
      '“y” is sent after “x” but drawn to arrive first, and the channel from A to B keeps its order.',
    ]);
    expect(messagesOf('fifo-overtaking', overtaking, 'async')).toEqual([]);
  });

  it('reports a message inside a fragment that another passes', () => {
    expect(messagesOf('fifo-overtaking', chartText('A!x>B A, B: opt begin; A>B:y opt end; B?x<A'))).toHaveLength(1);
    expect(messagesOf('fifo-overtaking', chartText('A!x>B A, B: opt begin; B>A:y opt end; B?x<A'))).toEqual([]);
  });

  it('agrees with brute force', () =>
    agrees('fifo-overtaking', { links: true }, elements, ({ events, precedes }) => {
      const receives = events.filter(({ kind, other }) => kind === 'receive' && other);
      const overtakes = (late, early) =>
        early.lifeline === late.lifeline &&
        early.other.lifeline === late.other.lifeline &&
        precedes(early.other, late.other) &&
        precedes(late, early);
      return sorted(receives.filter((late) => receives.some((early) => overtakes(late, early))).map(({ id }) => id));
    }));
});

describe('false-underspecification', () => {
  it('reports a coregion that the chart orders, and no other', () => {
    expect(
      messagesOf('false-underspecification', chartText('A: concurrent; A>B:x B>A:y A: endconcurrent;')),
    ).toHaveLength(1);
    expect(messagesOf('false-underspecification', chartText('A: concurrent; B>A:x C>A:y A: endconcurrent;'))).toEqual(
      [],
    );
  });

  it('agrees with brute force', () =>
    agrees('false-underspecification', { links: true }, elements, ({ events, all, edges, precedes }) => {
      const alone = closeOver(all.length, [
        ...edges.lifelines,
        ...edges.links.filter(([from, to]) => all[from].lifeline === all[to].lifeline),
      ]);
      const forced = (one, other) =>
        one.coregion && one.coregion === other.coregion && precedes(one, other) && !alone[one.index][other.index];
      return sorted(
        events.filter((one) => events.some((other) => forced(one, other))).map(({ coregion }) => coregion.id),
      );
    }));
});

describe('non-local-ordering', () => {
  const unobservable = ({ events, all, edges }) => {
    const local = edges.links.filter(([from, to]) => all[from].lifeline === all[to].lifeline);
    const observable = closeOver(all.length, [...edges.lifelines, ...edges.messages, ...local]);
    const own = closeOver(all.length, edges.lifelines);
    const side = (index, before) =>
      all[index].kind === 'mark'
        ? events.filter((event) => (before ? own[event.index][index] : own[index][event.index]))
        : [all[index]];
    return sorted(
      edges.links
        .filter(([from, to]) =>
          side(from, true).some((one) => side(to, false).some((other) => !observable[one.index][other.index])),
        )
        .map(([, , id]) => id),
    );
  };
  const causes = (findings) => sorted(findings.map(({ marks }) => marks.subject[0]));

  it('reports an ordering or condition that no message enforces', () => {
    expect(
      messagesOf('non-local-ordering', chartText('A!m>B B: in m from A before e; C: label e; out n to A; A?n<C')),
    ).toEqual(['The ordering makes C hold off sending “n” until B has received “m”, but no message tells C of that.']);
    expect(messagesOf('non-local-ordering', chartText('A>B:m A, B: condition ready; A>B:n'))).toHaveLength(1);
    expect(messagesOf('non-local-ordering', chartText('A>B:m A, B: condition ready; B>A:n'))).toEqual([]);
  });

  it('reports an ordering that passes a fragment', () => {
    const passing = (inner) =>
      chartText(`A: action 'x' before e; A, B: loop begin; ${inner} loop end; B: label e; action 'y';`);
    expect([
      messagesOf('non-local-ordering', passing('B>A:m')).length,
      messagesOf('non-local-ordering', passing('A>B:m')).length,
    ]).toEqual([1, 0]);
  });

  it('agrees with brute force', () => agrees('non-local-ordering', { links: true }, causes, unobservable));

  it('agrees with brute force across nodes', () => {
    fc.assert(
      fc.property(dice, (rolls) => {
        const roll = rolls();
        const body = (prefix) => randomChart(roll, { size: 5, links: true, prefix });
        const text = graphText({
          initial: 'N1',
          N1: [body('a'), 'N2'],
          N2: [`A, B: condition c; ${body('b')} A, C: condition d;`, 'N3'],
          N3: [body('c'), 'end'],
        });
        const { document } = readSource(text);
        const { findings } = analyse(document, { checks: checks.filter(({ id }) => id === 'non-local-ordering') });
        expect(causes(findings), text).toEqual(unobservable(orderOf(runOfPath(document, document.diagrams[0].nodes))));
      }),
    );
  });
});

describe('unmatched-message', () => {
  it('names the missing end, and accepts the environment', () => {
    expect(messagesOf('unmatched-message', chartText('A!x>B A!y>nobody A!z>env A!w>lost'))).toEqual([
      'A sends “x” to B, which never receives it.',
      'A sends “y” to nobody, which is no lifeline of Main.',
    ]);
  });
});

it('gives up aloud on an arrow that runs backwards over a fragment', () => {
  const { incomplete } = analyseText(chartText('B?x<A A, B: opt begin; A>B:y opt end; A!x>B'), 'race');
  expect(incomplete).toMatchObject([{ check: 'race', diagram: 'Main', gaveUp: true }]);
});

it('keeps a fingerprint when lines move', () => {
  const fingerprints = (body) => analyseText(chartText(body)).findings.map(({ fingerprint }) => fingerprint);
  expect(fingerprints("\n\ntext 'new';\nA>B:x C>B:y")).toEqual(fingerprints('A>B:x C>B:y'));
});
