import { expose } from 'comlink';
import { analyse } from '../analysis/analyse';
import { collaborationOf } from '../analysis/collaboration';
import { protocolOf } from '../analysis/derived-protocol';
import { excusesIn } from '../analysis/excuses';
import { topologyOf } from '../analysis/topology';
import { offersFor } from '../fixes/offer';
import { resolveByArchitecture } from '../fixes/resolve';
import type { Diagram, Document, Graph } from '../model/document';
import { continueIdsAfter, newId, type Id } from '../model/ids';
import { ordinaryOf, project } from '../projection/project';
import type { Side } from '../projection/specification';
import { verdictOn, type Question } from '../projection/verdict';
import { projectionShare } from '../projection/wording';
import { componentMachine } from '../protocols/inspection';
import { Budget } from '../semantics/budget';
import { reply, type Reply } from '../semantics/reply';

const diagramWith = ({ diagrams }: Document, id: Id): Diagram =>
  diagrams.find((diagram) => diagram.id === id) as Diagram;

const reporting = (states: number): Budget =>
  new Budget(states * projectionShare, (spent) => postMessage({ spent: Math.round(spent) }));

/** The questions that can take long. They run in a worker that is ended when nobody waits for the answer. */
const tasks = {
  fixes: offersFor,
  resolve: resolveByArchitecture,
  excuses: excusesIn,
  topology: topologyOf,
  componentMachine,
  illustration: (document: Document, check: string | undefined) => {
    const { findings, witness } = analyse(document);
    const finding = findings.find((one) => one.check === (check ?? one.check));
    return finding && { finding, witness: witness(finding.fingerprint) };
  },
  protocol: (document: Document, id: Id, lifeline: string, form: 'contract' | 'component') =>
    protocolOf(document, diagramWith(document, id), lifeline, form),
  collaboration: (document: Document, id: Id) => collaborationOf(document, diagramWith(document, id) as Graph),
  project: ({ document, diagram, hiding }: Side, states: number) =>
    hiding && project(document, diagram, hiding, reporting(states)),
  ordinary: ({ document, diagram }: Side, states: number) => ordinaryOf(document, diagram, reporting(states)),
  compare: (question: Question, states: number) => verdictOn(question, analyse, reporting(states)),
};

export type Tasks = typeof tasks;

const runner = {
  /** The ids that an answer brings into a document must be new to the page too. */
  run(name: keyof Tasks, lastId: Id, values: readonly unknown[]): [Reply<unknown>, lastId: Id] {
    postMessage({ spent: 0 });
    continueIdsAfter(lastId);
    return [reply(() => (tasks[name] as (...all: readonly unknown[]) => unknown)(...values)), newId()];
  },
};

export type Runner = typeof runner;

expose(runner);
