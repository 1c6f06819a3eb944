import { expose } from 'comlink';
import { collaborationOf } from '../analysis/collaboration';
import { protocolOf } from '../analysis/derived-protocol';
import { excusesIn } from '../analysis/excuses';
import { topologyOf } from '../analysis/topology';
import { offersFor } from '../fixes/offer';
import { resolveByArchitecture } from '../fixes/resolve';
import type { Diagram, Document, Graph } from '../model/document';
import { continueIdsAfter, newId, type Id } from '../model/ids';
import { componentMachine } from '../protocols/inspection';
import { reply, type Reply } from './reply';

const diagramWith = ({ diagrams }: Document, id: Id): Diagram =>
  diagrams.find((diagram) => diagram.id === id) as Diagram;

/** The questions that can take long. They run in a worker that is ended when nobody waits for the answer. */
const tasks = {
  fixes: offersFor,
  resolve: resolveByArchitecture,
  excuses: excusesIn,
  topology: topologyOf,
  componentMachine,
  protocol: (document: Document, id: Id, lifeline: string, form: 'contract' | 'component') =>
    protocolOf(document, diagramWith(document, id), lifeline, form),
  collaboration: (document: Document, id: Id) => collaborationOf(document, diagramWith(document, id) as Graph),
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
