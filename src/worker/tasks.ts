import { expose } from 'comlink';
import { questions, searches } from '../library/tasks';
import { startOwnIdRange } from '../model/ids';
import { projectionShare } from '../projection/wording';
import { Budget } from '../semantics/budget';
import { reply, type Reply } from '../semantics/reply';

// The page keeps what a fix adds, and shows projections beside its own elements.
startOwnIdRange();

const withProgress =
  <Subject, Answer>(search: (subject: Subject, budget: Budget) => Answer) =>
  (subject: Subject, states: number): Answer =>
    search(subject, new Budget(states * projectionShare, (spent) => postMessage({ spent: Math.round(spent) })));

const tasks = {
  ...questions,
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
