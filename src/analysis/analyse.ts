import type { Check, Context, Finding, Severity, Witness } from '../checks/check';
import { cached } from '../model/collections';
import type { Diagram, Document } from '../model/document';
import type { Id } from '../model/ids';
import { subjectOf } from '../model/references';
import { rowIndexes } from '../model/rows';
import { Budget, GaveUp } from '../semantics/budget';
import { lower } from '../semantics/flow';
import { checks as allChecks } from './checks';

/** A check that did not get to the end of a diagram, which is therefore not known to be clean. */
export interface Incomplete {
  readonly check: string;
  readonly diagram: string;
  readonly reason: string;
  /** False where a reported error is the cause, or the question is undecidable in general. */
  readonly gaveUp: boolean;
}

export interface Results {
  /** Worst first, then from top to bottom. A finding's number is its place here. */
  readonly findings: readonly Finding[];
  readonly incomplete: readonly Incomplete[];
}

export interface Analysis extends Results {
  /** Throws `GaveUp` where the witness is too large to draw. */
  witness(fingerprint: string): Witness | undefined;
}

export interface Options {
  readonly checks?: readonly Check[];
  /** The states that each check may visit. */
  readonly budget?: number;
  readonly onProgress?: (check: string, states: number) => void;
}

export const defaultBudget = 5_000_000;

const severityRanks: Record<Severity, number> = { error: 0, warning: 1, note: 2 };

const placesIn = cached((diagram: Diagram): ReadonlyMap<Id, number> =>
  diagram.kind === 'chart' ? rowIndexes(diagram) : new Map(diagram.nodes.map(({ id }, index) => [id, index])),
);

export function analyse(
  document: Document,
  { checks = allChecks, budget = defaultBudget, onProgress }: Options = {},
): Analysis {
  const flow = lower(document);
  const diagramRanks = new Map(document.diagrams.map((diagram, index) => [diagram, index]));
  const entries: { finding: Finding; rank: number; witness?: () => Witness }[] = [];
  const incomplete = new Map<string, Incomplete>();
  const namesakes = new Map<string, number>();

  for (const { id: check, structural, run } of checks) {
    const stopped = ({ name }: Diagram, reason: string, gaveUp: boolean): void =>
      void incomplete.set(`${check} ${name} ${reason}`, { check, diagram: name, reason, gaveUp });
    const context: Context = {
      document,
      flow,
      budget: new Budget(budget, (states) => onProgress?.(check, states)),
      skip: (diagram, reason) => stopped(diagram, reason, false),
      report: ({ severity, diagram, element, names, title, message, marks, race, choice, divergence, witness }) => {
        const stem = `${check}/${diagram.name}/${names.join('/')}`;
        const count = namesakes.get(stem) ?? 0;
        namesakes.set(stem, count + 1);
        const fingerprint = count > 0 ? `${stem}#${count + 1}` : stem;
        const hasWitness = witness !== undefined;
        const finding = {
          check,
          severity,
          diagram: diagram.name,
          element,
          title,
          message,
          marks,
          race,
          choice,
          divergence,
          fingerprint,
          hasWitness,
        };
        const rank =
          (severityRanks[severity] * diagramRanks.size + (diagramRanks.get(diagram) ?? 0)) * 2 ** 22 +
          (placesIn(diagram).get(element) ?? 0);
        entries.push({ finding, rank, witness });
      },
    };
    onProgress?.(check, 0);
    if (!structural) for (const { diagram, reason } of flow.gaps) stopped(diagram, reason, true);
    try {
      run(context);
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      stopped(subjectOf(document) as Diagram, error.message, true);
    }
  }
  entries.sort((one, other) => one.rank - other.rank);
  return {
    findings: entries.map(({ finding }) => finding),
    incomplete: [...incomplete.values()],
    witness: (fingerprint) => entries.find(({ finding }) => finding.fingerprint === fingerprint)?.witness?.(),
  };
}
