import { expose } from 'comlink';
import type { WhatIfTable } from '../analysis/what-if/table';
import { whatIfTable } from '../analysis/what-if/tables';
import { questions, searches } from '../library/tasks';
import type { Document } from '../model/document';
import { startOwnIdRange, type Id } from '../model/ids';
import { projectionShare } from '../projection/wording';
import { Budget } from '../semantics/budget';
import { reply, type Reply } from '../semantics/reply';

// The page keeps what a fix adds, and shows projections beside its own elements.
startOwnIdRange();

const withProgress =
  <Subject, Answer>(search: (subject: Subject, budget: Budget) => Answer) =>
  (subject: Subject, states: number): Answer =>
    search(subject, new Budget(states * projectionShare, (spent) => postMessage({ spent: Math.round(spent) })));

const partialIntervalMs = 100;

/** Posts the table as it grows. */
function whatIf(document: Document, id: Id, states: number): WhatIfTable {
  let posted = -Infinity;
  return whatIfTable(document, id, states, (partial) => {
    if (performance.now() - posted < partialIntervalMs) return;
    posted = performance.now();
    postMessage({ spent: partial.answers.length + 1, partial });
  });
}

const tasks = {
  ...questions,
  whatIf,
  project: withProgress(searches.project),
  ordinary: withProgress(searches.ordinary),
  compare: withProgress(searches.compare),
};

export type Tasks = typeof tasks;

const runner = {
  run(name: keyof Tasks, values: readonly unknown[]): Reply<unknown> {
    postMessage({ spent: 0 });
    return reply(() => (tasks[name] as (...all: readonly unknown[]) => unknown)(...values));
  },
};

export type Runner = typeof runner;

expose(runner);
