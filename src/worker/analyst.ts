import { expose } from 'comlink';
import { type Analysis, analyse, type Results } from '../analysis/analyse';
import type { Witness } from '../checks/check';
import { classOf, type GraphClass } from '../checks/graph-class';
import type { Document } from '../model/document';
import type { Id } from '../model/ids';
import { ifDecided } from '../semantics/budget';

export interface Progress {
  readonly check: string;
  readonly states: number;
}

let latest: { document: Document; analysis: Analysis } | undefined;

/** What the page can ask. Witnesses and classes are built on demand, from the last document checked. */
const analyst = {
  check(document: Document, budget: number): Results {
    const onProgress = (check: string, states: number): void =>
      postMessage({ progress: { check, states } satisfies Progress });
    onProgress('', 0);
    latest = { document, analysis: analyse(document, { budget, onProgress }) };
    return { findings: latest.analysis.findings, incomplete: latest.analysis.incomplete };
  },

  witness: (fingerprint: string): Witness | undefined => ifDecided(() => latest?.analysis.witness(fingerprint)),

  graphClass(id: Id): GraphClass | undefined {
    const diagram = latest?.document.diagrams.find((other) => other.id === id);
    return latest && diagram && classOf(latest.document, diagram);
  },
};

export type Analyst = typeof analyst;

expose(analyst);
