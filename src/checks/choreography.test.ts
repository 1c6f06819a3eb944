import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyse } from '../analysis/analyse';
import { collaborationOf } from '../analysis/collaboration';
import { readSource } from '../formats';
import { analyseText, chartText, eventKey, graphText, messagesOf } from '../testing/build';
import { dice, randomGraph } from '../testing/random';
import { orderOf, pathsFrom, runOfPath } from '../testing/runs';

const found = (check, nodes, channels?) => messagesOf(check, graphText(nodes), channels);
const inRow = (first, second, ...remarks) => ({ initial: 'N1', N1: [first, 'N2', ...remarks], N2: [second, 'end'] });
const either = (left, right, next = 'end') => ({ initial: 'N1 N2', N1: [left, next], N2: [right, next] });
const fork = (...bodies) => ({
  initial: 'F1',
  F1: [null, bodies.map((_, index) => `N${index}`).join(' '), 'fork'],
  ...Object.fromEntries(bodies.map((body, index) => [`N${index}`, [body[0], 'J1', ...body.slice(1)]])),
  J1: [null, 'end', 'join'],
});

describe('weak-sequence', () => {
  it('accepts an initiator that sent or received the last message', () => {
    expect(found('weak-sequence', inRow('A>B:x B>C:y', 'C>A:z'))).toEqual([]);
    expect(found('weak-sequence', inRow('A>B:x B>C:y', 'B>A:z'))).toEqual([]);
  });

  it('notes a sequence that is not send-causal, or not even weakly causal', () => {
    expect(found('weak-sequence', inRow('A>B:x B>C:y', 'A>C:z'))).toEqual([
      expect.stringMatching(/^A can begin N2 .* not send-causal/),
    ]);
    expect(found('weak-sequence', inRow('A>B:x', 'C>A:z'))).toEqual([
      expect.stringMatching(/^C can begin N2 .* not weakly causal/),
    ]);
    expect(found('weak-sequence', inRow('A>B:x A>C:y B>D:z', 'D>A:w')).join()).toMatch(/Nothing orders the sending of/);
  });

  it('asks the initiator after a join to take part in every branch', () => {
    const joined = (last) => ({ ...fork(['A>B:x'], ['A>C:y']), J1: [null, 'N9', 'join'], N9: [last, 'end'] });
    expect(found('weak-sequence', joined('A>B:z'))).toEqual([]);
    expect(found('weak-sequence', joined('B>A:z'))).toEqual([expect.stringContaining('without taking part in N1')]);
  });
});

describe('strong-sequence', () => {
  it('holds only where one lifeline ends the first activity and begins the second', () => {
    expect(found('strong-sequence', inRow('A>B:x', 'B>C:y', 'edge N2 strong'))).toEqual([]);
    expect(found('strong-sequence', inRow('A>B:x', 'A>C:y'))).toEqual([]);
    expect(found('strong-sequence', inRow('A>B:x', 'A>C:y', 'edge N2 strong'))).toEqual([
      expect.stringContaining('N1 ends at B and N2 begins at A'),
    ]);
    expect(found('strong-sequence', inRow('A>B:x A>C:y', 'B>C:z', 'edge N2 strong'))).toEqual([
      expect.stringContaining('ends at B and C'),
    ]);
  });

  it('looks through a node whose chart is another graph’s, and through a binding', () => {
    expect(found('strong-sequence', inRow('A>B:x', 'A>C:y', 'edge N2 strong', 'bind A = B, B = A'))).toEqual([]);
  });
});

describe('ambiguous-propagation', () => {
  const prefixes = (text) =>
    analyseText(text, 'ambiguous-propagation').findings.map(
      ({ details: propagation }) => `${propagation.lifeline}: ${propagation.prefix}`,
    );

  it('accepts distinct triggers, and a shared one after which nothing differs', () => {
    expect(found('ambiguous-propagation', either('A>B:x', 'A>B:y'))).toEqual([]);
    expect(found('ambiguous-propagation', either('A>B:x B>C:t', 'A>B:y B>C:t'))).toEqual([]);
  });

  it('shows the longest common prefix', () => {
    expect(prefixes(graphText(either('A>C:l A>B:x A>B:y B>A:p', 'A>C:r A>B:x A>B:y A>B:z')))).toEqual(['B: ?x ?y']);
  });

  it('shows a prefix that loops as a regular expression', () => {
    const stream = (end) => `A>B:open A, B: loop <0,inf> begin; A>B:x loop end; A>B:${end}`;
    expect(prefixes(graphText(either(`A>C:l ${stream('done')}`, `A>C:r ${stream('halt')}`)))).toEqual(['B: ?open ?x*']);
  });

  it('looks past the end of the chart that holds the choice', () => {
    expect(prefixes(graphText(inRow('A, B: opt begin; A>B:x opt end;', 'A>B:x')))).toEqual(['B: ?x']);
  });

  it('agrees with the traces of all paths on random graphs', () =>
    fc.assert(
      fc.property(dice, (rolls) => {
        const roll = rolls();
        const text = graphText(
          randomGraph(roll, {
            acyclic: true,
            size: 5,
            body: () =>
              Array.from({ length: roll(3) }, () =>
                roll.pick(['A>B:x', 'A>B:y', 'A>C:x', 'A>B:x B>C:x', 'A>C:x C>A:y']),
              ).join(' '),
          }),
        );
        const { document } = readSource(text);
        const [graph] = document.diagrams;
        const tracesFrom = (node, name) =>
          pathsFrom(graph, node, 9)
            .filter((path) => path.at(-1).kind === 'end')
            .map((path) =>
              orderOf(runOfPath(document, path))
                .events.filter(({ lifeline }) => lifeline === name)
                .map((event) => eventKey(event) + event.other.lifeline),
            );
        const expected = pathsFrom(graph, graph.nodes[0], 9).flatMap((path) => {
          const { next, name: node } = path.at(-1);
          return ['B', 'C'].flatMap((name) => {
            const branches = next.map(({ to }) =>
              tracesFrom(
                graph.nodes.find(({ id }) => id === to),
                name,
              ),
            );
            const after = (traces, first) =>
              [...new Set(traces.filter((trace) => trace[0] === first).map(String))].sort().join(';');
            const differs = (first) =>
              first && new Set(branches.map((traces) => after(traces, first)).filter(Boolean)).size > 1;
            return branches.flat().some(([first]) => differs(first)) ? `${node} ${name}` : [];
          });
        });
        const actual = analyseText(text, 'ambiguous-propagation').findings.map(({ fingerprint }) =>
          fingerprint.split('/').slice(2, 4).join(' '),
        );
        expect(actual.sort(), text).toEqual([...new Set(expected)].sort());
      }),
    ));
});

describe('race-propagation', () => {
  const racy = either('A>C:a A>B:b B>C:c', 'A>B:d B>C:c C>A:e');

  it('finds a message that can overtake the trigger and pass for another branch, whatever the buffer', () => {
    const expected = [expect.stringMatching(/^“c” can reach C before “a”/)];
    expect(found('race-propagation', racy)).toEqual(expected);
    expect(messagesOf('race-propagation', `/* mscope: buffer C per-sender */\n${graphText(racy)}`)).toEqual(expected);
  });

  it('accepts it where the channel or a cause keeps the order', () => {
    expect(found('race-propagation', racy, 'sync')).toEqual([]);
    expect(found('race-propagation', either('A>C:a C>B:b B>C:c', 'A>B:d B>C:c C>A:e'))).toEqual([]);
    expect(found('race-propagation', either('A>B:a A>B:c', 'A>B:c'))).toEqual([]);
    expect(found('race-propagation', either('A>B:a A>B:c', 'A>B:c'), 'async')).toHaveLength(1);
  });

  it('accepts a race whose message begins no other branch', () => {
    expect(found('race-propagation', either('A>C:a A>B:b B>C:c', 'A>B:d B>C:f'))).toEqual([]);
  });
});

describe('orphan-message', () => {
  const rounds = (left, right, next = 'N0 end') => ({
    ...either(left, right, next),
    initial: 'N0',
    N0: ['A>B:invite', 'N1 N2'],
  });

  it('finds the messages of competing initiatives that repeat', () => {
    expect(found('orphan-message', rounds('A>B:x', 'B>A:y')).map((message) => message.slice(0, 11))).toEqual([
      'A sends “x”',
      'B sends “y”',
    ]);
  });

  it('accepts one round, a local choice, a rendezvous and a message that names its round', () => {
    expect(found('orphan-message', rounds('A>B:x', 'B>A:y', 'end'))).toEqual([]);
    expect(found('orphan-message', rounds('A>B:x', 'A>B:y'))).toEqual([]);
    expect(found('orphan-message', rounds('A>B:x', 'B>A:y'), 'sync')).toEqual([]);
    expect(
      messagesOf('orphan-message', graphText(rounds('A>B:x', 'B>A:y')).replace(/ ([xy]) /g, ' $1(round) ')),
    ).toEqual([]);
  });

  it('blames no lifeline that cannot lead the receiver into another branch', () => {
    const looped = (inside, after, other = 'A->>B: other') =>
      messagesOf(
        'orphan-message',
        `sequenceDiagram\nloop\nalt\nA->>B: one\nelse\n${other}\nend\nB->>A: two\n${inside}\nend\n${after}`,
      );
    expect(looped('', 'D->>C: four')).toEqual([]);
    expect(looped('', 'D->>B: four')).toEqual([]);
    expect(looped('D->>C: three', 'C->>B: four')).toEqual([]);
    expect(looped('opt\nA->>D: ask\nD->>B: tell\nend', 'D->>C: four')).toEqual([]);
    expect(looped('', 'D->>C: four', 'E->>F: ask\nF->>B: tell')).toContainEqual(
      expect.stringMatching(/^A sends “one”, but E may take another branch/),
    );
  });

  it('finds the reply of an interrupted activity that runs again', () => {
    const cancelled = (next) => ({
      initial: 'N1',
      N1: ['A>B:ask B>A:reply', 'N2 end', 'edge N2 interrupts'],
      N2: ['A>B:cancel', next],
    });
    expect(found('orphan-message', cancelled('N1'))).toEqual([
      expect.stringMatching(/^B sends “reply”, but N1 may be interrupted/),
    ]);
    expect(found('orphan-message', cancelled('end'))).toEqual([]);
  });
});

describe('interruption-conflict', () => {
  const interrupted = (body, edge = 'edge N2 interrupts') => ({
    initial: 'N1',
    N1: [body, 'N2 end', edge],
    N2: ['A>B:cancel', 'end'],
  });

  it('finds an initiative of another lifeline, which the search for implied scenarios confirms', () => {
    expect(found('interruption-conflict', interrupted('A>B:ask B>A:reply'))).toEqual([
      'A can interrupt N1 with “cancel” while B, which does not know of that yet, is sending “reply”.',
    ]);
    expect(found('implied-scenario', interrupted('A>B:ask B>A:reply'))).toHaveLength(1);
  });

  it('accepts a region in which only the interrupter acts, from the start or from the predicate on', () => {
    expect(found('interruption-conflict', interrupted('A>B:one A>B:two'))).toEqual([]);
    expect(
      found(
        'interruption-conflict',
        interrupted('B>A:go A: condition sending; A>B:one', 'edge N2 interrupts from sending'),
      ),
    ).toEqual([]);
  });
});

describe('parallel-conflict', () => {
  const severities = (nodes) =>
    analyseText(graphText(nodes), 'parallel-conflict').findings.map(({ severity }) => severity);

  it('finds one message to one lifeline in two branches', () => {
    expect(severities(fork(['A>B:x'], ['A>B:x']))).toEqual(['warning']);
    expect(severities(fork(['A>B:x'], ['C>B:x']))).toEqual(['note']);
    expect(messagesOf('parallel-conflict', chartText('A, B: par begin; A>B:x par; A>B:x par end;'))).toHaveLength(1);
  });

  it('accepts other names, other receivers and repetition within a branch', () => {
    expect(severities(fork(['A>B:x A>B:x'], ['A>B:y A>C:x']))).toEqual([]);
  });

  it('checks twelve branches within a budget far below their interleavings', () => {
    const text = graphText(fork(...[...'BCDEFGHIJKLM'].map((name) => [`A>${name}:ask${name} ${name}>A:reply${name}`])));
    const { findings, incomplete } = analyse(readSource(text).document, { budget: 2000 });
    expect([findings, incomplete]).toEqual([[], []]);
  });
});

describe('resource-conflict', () => {
  const [take, use] = ["post B: 'not free, mode = busy'", "pre B: 'free'"];
  const single = (nodes) => messagesOf('resource-conflict', `/* mscope: single-instance */\n${graphText(nodes)}`);

  it('finds a post-condition that falsifies a pre-condition in another instance or branch', () => {
    expect(found('resource-conflict', inRow('A>B:x', 'B>A:y', use, take))).toEqual([
      'N1 needs “free” of B, but N1 in another instance of Main can leave it “not free” just before.',
    ]);
    expect(single(fork(['A>B:x', "pre B: 'mode = idle'"], ['C>B:y', take]))).toEqual([
      expect.stringContaining('N1 in a parallel branch can leave it “mode = busy”'),
    ]);
  });

  it('accepts a single instance, other lifelines and conditions that agree', () => {
    expect(single(inRow('A>B:x', 'B>A:y', use, take))).toEqual([]);
    expect(found('resource-conflict', inRow('A>B:x', 'B>A:y', "pre A: 'free'", take))).toEqual([]);
    expect(found('resource-conflict', inRow('A>B:x', 'B>A:y', "pre B: 'mode != idle and free = false'", take))).toEqual(
      [],
    );
  });

  it('says that it cannot judge any other kind of condition', () => {
    const { incomplete } = analyseText(
      graphText(inRow('A>B:x', 'B>A:y', "pre B: 'free or n > 0'")),
      'resource-conflict',
    );
    expect(incomplete.map(({ reason }) => reason)).toEqual([expect.stringContaining('“free or n > 0”')]);
  });
});

it('names who can detect the collision of competing initiatives', () => {
  const detectors = (left, right) =>
    analyseText(
      graphText({ ...either(left, right), initial: 'N0', N0: [null, 'N1 N2', 'competing'] }),
      'non-local-choice',
    ).findings[0].details.detectors;
  expect(detectors('A>B:x', 'B>A:y')).toEqual(['A', 'B']);
  expect(detectors('A>C:x', 'B>C:y')).toEqual(['C']);
  expect(detectors('A>B:x', 'C>D:y')).toEqual([]);
});

describe('the potential races of Proposition 4.8', () => {
  const races = (text) => {
    const { document } = readSource(text);
    return collaborationOf(document, document.diagrams[0]).races.map(
      ({ message, isExcused }) => `${isExcused} ${message}`,
    );
  };

  it('reach across an activity in which the lifeline is idle, and are excused on one FIFO channel', () => {
    expect(races(graphText({ initial: 'N1', N1: ['A>B:a', 'N2'], N2: ['A>C:b', 'N3'], N3: ['C>B:c', 'end'] }))).toEqual(
      ['false B ends N1 and begins N3 by receiving a message. They come from A and C.'],
    );
    expect(races(graphText(inRow('A>B:a', 'A>B:b')))).toEqual([expect.stringMatching(/^true .* keeps their order/)]);
    expect(races(graphText(inRow('A>B:a', 'B>A:b')))).toEqual([]);
  });

  it('are found in activities that have only their roles', () => {
    const sketch = (name, from, to) =>
      `msc ${name};\n/* mscope: initiates */\n${from}: instance;\n/* mscope: terminates */\n${to}: instance;\nendmsc;\n`;
    const graph =
      'msc Main; initial connect N1; N1: reference One connect N2; N2: reference Two connect E; E: final; endmsc;\n';
    const text = graph + sketch('One', 'A', 'B') + sketch('Two', 'C', 'B');
    expect(races(text)).toEqual([expect.stringMatching(/^false B ends N1 .* from A and C/)]);
    expect(messagesOf('weak-sequence', text)).toEqual([expect.stringContaining('not weakly causal')]);
  });
});
