import { expose } from 'comlink';
import { analyse, type Analysis } from '../analysis/analyse';
import { quickChecks, slowChecks } from '../analysis/checks';
import type { Results } from '../analysis/results';
import { classOf } from '../checks/graph-class';
import { simulate, stateMachine } from '../checks/implied/inspection';
import type { Diagram, Document } from '../model/document';
import type { Id } from '../model/ids';
import { isRealizable } from '../projection/compositional';
import { reply, type Reply } from '../semantics/reply';

export interface Progress {
  readonly check: string;
  readonly states: number;
  /** What a search holds in memory, and how many states it adds in a second. */
  readonly bytes?: number;
  readonly rate: number;
}

export interface Job {
  readonly document: Document;
  readonly budget: number;
  /** Whether to run the slow checks, or all the others. */
  readonly slow: boolean;
}

export type Outcome = Results & Pick<Analysis, 'needsSearch' | 'roles'>;

const progressMs = 150;

let latest: { document: Document; analysis: Analysis } | undefined;

const about = <Answer>(id: Id, ask: (document: Document, diagram: Diagram) => Answer): Reply<Answer> =>
  reply(() => {
    const diagram = latest?.document.diagrams.find((other) => other.id === id);
    return latest && diagram && ask(latest.document, diagram);
  });

/** What the page can ask. All but `check` are built on demand, from the last document checked. */
const analyst = {
  check({ document, budget, slow }: Job): Outcome {
    let last = { states: 0, at: performance.now() };
    const onProgress = (check: string, states: number, bytes?: number): void => {
      const at = performance.now();
      if (check && at - last.at < progressMs) return;
      const rate = (1000 * (states > last.states ? states - last.states : states)) / (at - last.at || 1);
      last = { states, at };
      postMessage({ progress: { check, states, bytes, rate } satisfies Progress });
    };
    onProgress('', 0);
    latest = {
      document,
      analysis: analyse(document, {
        checks: slow ? slowChecks : quickChecks,
        budget,
        onProgress,
      }),
    };
    const { findings, accepted, question, incomplete, harmless, needsSearch } = latest.analysis;
    return {
      // Copying thousands of races' details to the page takes longer than finding them.
      findings: findings.map((finding) => (finding.race ? { ...finding, race: undefined } : finding)),
      accepted,
      question,
      incomplete,
      harmless,
      needsSearch,
      roles: slow ? new Map() : latest.analysis.roles,
    };
  },
  witness: (fingerprint: string) => reply(() => latest?.analysis.witness(fingerprint)),
  race: (fingerprint: string) =>
    reply(() => latest?.analysis.findings.find((one) => one.fingerprint === fingerprint)?.race),
  graphClass: (id: Id) =>
    about(id, (document, diagram) => {
      const known = classOf(document, diagram);
      return { ...known, realizable: known.compositional ? isRealizable(document, diagram) : true };
    }),
  stateMachine: (id: Id, lifeline: string) =>
    about(id, (document, diagram) => stateMachine(document, diagram, lifeline)),
  simulate: (id: Id, moves: readonly number[]) => about(id, (document, diagram) => simulate(document, diagram, moves)),
};

export type Analyst = typeof analyst;

expose(analyst);
