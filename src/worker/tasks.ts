import { expose } from 'comlink';
import { collaborationOf } from '../analysis/collaboration';
import { excusesIn } from '../analysis/excuses';
import { topologyOf } from '../analysis/topology';
import { offersFor } from '../fixes/offer';
import { resolveByArchitecture } from '../fixes/resolve';
import type { Document, Graph } from '../model/document';
import { continueIdsAfter, newId, type Id } from '../model/ids';
import { reply, type Reply } from './reply';

/** The questions that can take long. They run in a worker that is ended when nobody waits for the answer. */
const tasks = {
  fixes: offersFor,
  resolve: resolveByArchitecture,
  excuses: excusesIn,
  topology: topologyOf,
  collaboration: (document: Document, id: Id) =>
    collaborationOf(document, document.diagrams.find((diagram) => diagram.id === id) as Graph),
};

export type Tasks = typeof tasks;

const runner = {
  /** The ids that an answer brings into a document must be new to the page too. */
  run(name: keyof Tasks, lastId: Id, values: readonly unknown[]): [Reply<unknown>, lastId: Id] {
    continueIdsAfter(lastId);
    return [reply(() => (tasks[name] as (...all: readonly unknown[]) => unknown)(...values)), newId()];
  },
};

export type Runner = typeof runner;

expose(runner);
