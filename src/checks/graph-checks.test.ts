import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSource } from '../formats';
import { classOf } from '../semantics/walks/graph-class';
import { analyseText, chartText, eventKey, graphText, messagesOf, racePairs } from '../testing/build';
import {
  dice,
  lifelineNames,
  programGraph,
  programText,
  randomGraph,
  randomMessages,
  randomProgram,
} from '../testing/random';
import { closeOver, orderOf, pathsFrom, reachIn, runOfPath } from '../testing/runs';

const sorted = (items) => [...new Set(items)].sort();
const detailsOf = ({ findings }, id) => findings.filter(({ check }) => check === id).map(({ details }) => details);
const choicesIn = (analysis) => detailsOf(analysis, 'non-local-choice');
const diverging = (analysis) => sorted(detailsOf(analysis, 'divergence').map(({ from, to }) => `${from}>${to}`));

/** Chmelík's algorithm as published: every acyclic path and every elementary cycle. */
function thesis(document) {
  const [graph] = document.diagrams;
  const order = (path) => orderOf(runOfPath(document, path));
  const fromStart = pathsFrom(graph, graph.nodes[0], 99, true);
  const reached = [...new Set(fromStart.flat())];
  const cyclesThrough = (node) =>
    pathsFrom(graph, node, 99, true)
      .filter((path) => path.length > 1 && path.at(-1) === node)
      .map((path) => path.slice(1));
  const initiatorsFrom = ({ to }) =>
    pathsFrom(
      graph,
      graph.nodes.find(({ id }) => id === to),
      99,
      true,
    ).flatMap((path) => {
      const { events, precedes } = order(path);
      return events.filter((event) => !events.some((other) => precedes(other, event))).map(({ lifeline }) => lifeline);
    });
  const choices = reached
    .filter(({ next }) => next.length > 1)
    .map((node) => ({ node, branches: node.next.map(initiatorsFrom) }));
  const deciding = (path, initiators) => {
    const { events, precedes } = order(path);
    const informs = (send) =>
      initiators.every((name) =>
        events.some((event) => event.lifeline === name && (event === send || precedes(send, event))),
      );
    const resolving = events.filter((event) => event.kind === 'send' && informs(event));
    return resolving.filter((event) => !resolving.some((other) => precedes(event, other)));
  };
  const nonLocal = choices.flatMap(({ node, branches }) => {
    const initiators = sorted(branches.flat());
    if (initiators.length < 2) return [];
    const hasRoot = (cycle) =>
      lifelineNames.some((root) =>
        initiators.every((name) => reachIn(order(cycle), lifelineNames).reaches(root, name)),
      );
    const decidable =
      fromStart.filter((path) => path.at(-1) === node).every((path) => deciding(path, initiators).length > 0) &&
      cyclesThrough(node).every(hasRoot);
    const paths = decidable ? pathsFrom(graph, graph.nodes[0], 10).filter((path) => path.at(-1) === node) : [];
    return {
      node: node.name,
      initiators,
      decidable,
      deciding: sorted(paths.flatMap((path) => deciding(path, initiators).map(eventKey))),
    };
  });
  const cycles = reached.flatMap(cyclesThrough);
  const unanswered = (cycle) => {
    const { sends, reaches } = reachIn(order(cycle), lifelineNames);
    return sends
      .filter((send) => !reaches(send.other.lifeline, send.lifeline))
      .map((send) => `${send.lifeline}>${send.other.lifeline}`);
  };
  const silent = choices.filter(
    ({ branches }) => sorted(branches.flat()).length === 1 && branches.some((branch) => branch.length === 0),
  );
  return { nonLocal, diverging: sorted(cycles.flatMap(unanswered)), silent: silent.length };
}

const summary = ({ node, initiators, decidable, decidingEvents }) => ({
  node,
  initiators: sorted(initiators),
  decidable,
  deciding: sorted(decidingEvents.map(eventKey)),
});
const byNode = (one, other) => one.node.localeCompare(other.node);

it('agrees with the thesis on initiators, decidability, deciding events, silent branches and divergence', () => {
  fc.assert(
    fc.property(dice, fc.integer({ min: 3, max: 4 }), (rolls, lifelines) => {
      const roll = rolls();
      const text = graphText(
        randomGraph(roll, { body: (name) => randomMessages(roll, (index) => `${name}m${index}`, 3, lifelines) }),
      );
      const analysis = analyseText(text);
      const oracle = thesis(readSource(text).document);
      expect(choicesIn(analysis).map(summary).sort(byNode), text).toEqual(oracle.nonLocal.sort(byNode));
      expect(diverging(analysis), text).toEqual(oracle.diverging);
      expect(
        analysis.findings.filter(({ check }) => check === 'silent-branch'),
        text,
      ).toHaveLength(oracle.silent);
      for (const { fingerprint, hasWitness } of analysis.findings)
        expect(analysis.witness(fingerprint) !== undefined).toBe(hasWitness);
    }),
  );
});

const behaviour = (text) => {
  const analysis = analyseText(text);
  const choices = choicesIn(analysis).map((choice) => JSON.stringify({ ...summary(choice), node: '' }));
  return {
    races: racePairs(analysis),
    diverging: diverging(analysis),
    choices: choices.sort(),
    incomplete: analysis.incomplete,
  };
};

it('finds the same in fragments as in the graph that they stand for', () => {
  fc.assert(
    fc.property(dice, (rolls) => {
      const program = randomProgram(rolls(), ['alt', 'opt', 'loop', 'break'], 3);
      const text = chartText(programText(program));
      expect(behaviour(text), text).toEqual(behaviour(graphText(programGraph(program))));
    }),
  );
});

it('finds the same when operands are moved into charts of their own', () => {
  fc.assert(
    fc.property(dice, (rolls) => {
      const program = randomProgram(rolls(), ['alt', 'opt', 'loop', 'par'], 3);
      const charts = [];
      const outline = (items) =>
        items
          .map((item) => {
            if (!item.operator) return programText([item]);
            const operands = item.operands.map((operand) => `A, B, C: reference Part${charts.push(outline(operand))};`);
            return `A, B, C: ${item.operator} begin; ${operands.join(` ${item.operator}; `)} ${item.operator} end;`;
          })
          .join('\n');
      const split =
        chartText(outline(program)) + charts.map((body, index) => chartText(body, `Part${index + 1}`)).join('');
      expect(behaviour(split), split).toEqual(behaviour(chartText(programText(program))));
    }),
  );
});

describe('non-local-choice', () => {
  const contested = (before) =>
    graphText({ initial: 'Q', Q: [before, 'L R'], L: ['B>A:left', 'end'], R: ['C>A:right', 'end'] });

  it('names the deciding message and those that carry it on', () => {
    const analysis = analyseText(contested('A>B:one A>D:two D>C:three'), 'non-local-choice');
    const [finding] = analysis.findings;
    expect(finding.message).toBe(
      'B and C can both act first in the choice after Q, so they may take different branches. Add the decision to “one”: it reaches them in time, and would have to say which branch to take for one round.',
    );
    const { chart, marks } = analysis.witness(finding.fingerprint);
    expect(sorted(marks.carriers.map((id) => chart.items.find((item) => item.id === id).label))).toEqual([
      'one',
      'three',
      'two',
    ]);
  });

  it('shows the path on which nothing can decide', () => {
    expect(analyseText(contested('A>B:one'), 'non-local-choice').findings).toMatchObject([
      { details: { decidable: false }, marks: { path: { length: 2 } } },
    ]);
  });

  it('counts the rounds that one message decides', () => {
    const text = graphText({
      initial: 'P',
      P: ['A>B:a B>C:b', 'Q'],
      Q: [null, 'V R'],
      V: ['B>C:x A>B:y', 'Q'],
      R: ['C>A:w', 'end'],
    });
    expect(choicesIn(analyseText(text))).toMatchObject([{ decidable: true, rounds: 2 }]);
  });

  it('makes the choice of an alt where its operands first differ', () => {
    const alt = (...operands) =>
      choicesIn(analyseText(chartText(`A, B, C, D: alt begin; ${operands.join(' alt; ')} alt end;`)));
    expect(alt('A>B:ask C>D:log B>A:yes', 'C>D:log A>B:ask B>A:no')).toEqual([]);
    expect(alt('A>B:ask B>A:yes', 'A>B:ask A>B:cancel')).toMatchObject([{ initiators: ['A', 'B'], decidable: true }]);
    expect(alt('A>B:ask B>A:yes', 'A>B:other', 'A>B:ask A>B:cancel')).toMatchObject([
      { initiators: ['A', 'B'], decidable: true },
    ]);
  });

  it('judges a choice by what follows each call, not by all calls together', () => {
    const optional = chartText('A, B: opt begin; A>B:maybe opt end;', 'Part');
    const caller = (after, name) => chartText(`A, B: reference Part; ${after}`, name);
    expect(choicesIn(analyseText(optional + caller('A>B:x', 'First') + caller('', 'Second')))).toEqual([]);
    expect(choicesIn(analyseText(optional + caller('A>B:x', 'First') + caller('B>A:y', 'Second')))).toMatchObject([
      { initiators: ['A', 'B'] },
    ]);
  });

  it('has no choice in a loop with a fixed count', () => {
    const loop = (bounds) =>
      choicesIn(analyseText(chartText(`A, B: loop ${bounds} begin; A>B:x loop end; B>A:done`))).length;
    expect(['<3>', '<500>', '<1,3>', '<1,500>'].map(loop)).toEqual([0, 0, 1, 1]);
  });
});

describe('divergence', () => {
  it('spares a loop with an upper bound or a reply', () => {
    const loop = (bounds, body) => diverging(analyseText(chartText(`A, B: loop ${bounds} begin; ${body} loop end;`)));
    expect([loop('', 'A>B:x'), loop('<1,900>', 'A>B:x'), loop('<1,n>', 'A>B:x'), loop('', 'A>B:x B>A:ok')]).toEqual([
      ['A>B'],
      [],
      [],
      [],
    ]);
  });
});

it('classifies graphs as bounded and globally cooperative as their cycles say', () => {
  fc.assert(
    fc.property(dice, (rolls) => {
      const roll = rolls();
      const text = graphText(
        randomGraph(roll, { body: (name) => randomMessages(roll, (index) => `${name}m${index}`, 2, 4) }),
      );
      const { document } = readSource(text);
      const [graph] = document.diagrams;
      const reached = [...new Set(pathsFrom(graph, graph.nodes[0], 99, true).flat())];
      const closedWalks = reached.flatMap((node) =>
        pathsFrom(graph, node, 9).filter((path) => path.length > 1 && path.at(-1) === node),
      );
      const loops = [
        ...new Map(
          closedWalks.map((path) => [sorted(path.map(({ name }) => name)).join(), [...new Set(path)]]),
        ).values(),
      ];
      const connected = (bothWays) => (loop) => {
        const channels = reachIn(orderOf(runOfPath(document, loop)), lifelineNames).sends.map((send) =>
          [send, send.other].map(({ lifeline }) => lifelineNames.indexOf(lifeline)),
        );
        const less = closeOver(4, bothWays ? [...channels, ...channels.map((ends) => ends.toReversed())] : channels);
        return channels.flat().every((from) => channels.flat().every((to) => from === to || less[from][to]));
      };
      expect(classOf(document, graph), text).toEqual({
        compositional: false,
        bounded: loops.every(connected(false)),
        globallyCooperative: loops.every(connected(true)),
      });
    }),
  );
});

describe('the shape of a graph', () => {
  const checksOn = (text) => analyseText(text).findings.map(({ check }) => check);

  it('accepts a plain graph', () => expect(checksOn(graphText({ initial: 'N', N: ['A>B:x', 'end'] }))).toEqual([]));

  it('reports dead ends, endless loops and unreachable nodes', () => {
    expect(checksOn(graphText({ initial: 'N', N: ['', 'M end'], M: ['', ''] }))).toEqual(['dead-end']);
    expect(checksOn(graphText({ initial: 'N', N: ['', 'M end'], M: ['', 'M'] }))).toEqual(['endless-loop']);
    expect(checksOn(graphText({ initial: 'end', N: ['', 'end'] }))).toEqual(['unreachable']);
  });

  it('reports missing diagrams, nodes and events', () => {
    const text =
      'msc Main; initial connect N, Gone; N: reference Nowhere connect E; E: final; endmsc;' +
      chartText("A: action 'x' before e9;", 'Other');
    expect(analyseText(text).findings.map(({ title }) => title)).toEqual([
      'Missing node Gone',
      'Missing diagram Nowhere',
      'Missing event e9',
    ]);
  });

  it('reports recursion, and still checks the rest', () => {
    const text = chartText('A>B:x C>B:y A, B: reference Other;') + chartText('A, B: reference Main;', 'Other');
    expect(checksOn(text)).toEqual(['recursion', 'race']);
    expect(messagesOf('recursion', text)[0]).toContain('Main refers to itself through Other');
  });

  it('gives up on references nested past the limit without overflowing the stack', () => {
    const text =
      Array.from({ length: 600 }, (_, level) => chartText(`A: reference L${level + 1};`, `L${level}`)).join('') +
      chartText('A>B:x', 'L600');
    expect(analyseText(text, 'race').incomplete[0]).toMatchObject({ diagram: 'L0', gaveUp: true });
  });
});

it('gives up once on a chain of references that is too deep', () => {
  const chain = Array.from({ length: 600 }, (_, index) => chartText(`A: reference Part${index + 1};`, `Part${index}`));
  expect(analyseText(chain.join(''), 'race').incomplete).toMatchObject([{ diagram: 'Part0', gaveUp: true }]);
});
