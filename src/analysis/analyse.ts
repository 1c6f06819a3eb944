import type { Check, Context, Finding, Witness } from '../checks/check';
import { needsSearch } from '../checks/implied/needs-search';
import { cached } from '../model/collections';
import type { Diagram, Document } from '../model/document';
import type { Id } from '../model/ids';
import { subjectOf } from '../model/references';
import { rowIndexes } from '../model/rows';
import { roleMarksOf, type RoleMarks } from '../semantics/activities';
import { Budget, GaveUp, Malformed } from '../semantics/budget';
import { lower } from '../semantics/flow';
import { acceptanceFor } from './acceptances';
import { blockingQuestion } from './blocking-calls';
import { checks as allChecks, quickChecks } from './checks';
import { combine, defaultBudget, type Accepted, type Incomplete, type Results } from './results';

export interface Analysis extends Results {
  /** Whether the slow checks have anything to do on this document. */
  readonly needsSearch: boolean;
  /** The events and states that the checks went through, as a measure of their work. */
  readonly effort: number;
  readonly roles: ReadonlyMap<Id, RoleMarks>;
  /** Throws `GaveUp` where the witness is too large to draw. */
  witness(fingerprint: string): Witness | undefined;
}

export interface Options {
  readonly checks?: readonly Check[];
  /** The states that each check may visit. */
  readonly budget?: number;
  /** Set where nobody will read “Do these calls block?”, which takes a second run. */
  readonly withoutQuestion?: boolean;
  readonly onProgress?: (check: string, states: number, bytes?: number) => void;
}

const placesIn = cached((diagram: Diagram): ReadonlyMap<Id, number> =>
  diagram.kind === 'chart' ? rowIndexes(diagram) : new Map(diagram.nodes.map(({ id }, index) => [id, index])),
);

export function analyse(
  document: Document,
  { checks = allChecks, budget = defaultBudget, withoutQuestion, onProgress }: Options = {},
): Analysis {
  const flow = lower(document);
  const diagramRanks = new Map(document.diagrams.map(({ id }, index) => [id, index]));
  const entries: { finding: Finding; rank: number; witness?: () => Witness }[] = [];
  const incomplete = new Map<string, Incomplete>();
  const harmless: Id[] = [];
  let effort = [...flow.nodesByBlock.keys()].reduce((sum, { steps }) => sum + steps.length, 0);
  const accepted: Accepted[] = [];
  const namesakes = new Map<string, number>();
  // A chart that is used in several ways is planned several times, and can show one finding in each.
  const reported =
    flow.choreographies.length + flow.gaps.length > 0
      ? new Map<string, { finding: Finding; witness?: () => Witness }>()
      : undefined;

  for (const { id: check, structural, slow, run } of checks) {
    const stopped = ({ name }: { name: string }, reason: string, gaveUp: boolean): void =>
      void incomplete.set(`${check} ${name} ${reason}`, { check, diagram: name, reason, gaveUp });
    const context: Context = {
      document,
      flow,
      budget: new Budget(budget, (states, bytes) => onProgress?.(check, states, bytes)),
      acquit: (choice) => harmless.push(choice),
      skip: (diagram, reason, gaveUp = false) => stopped(diagram, reason, gaveUp),
      report: ({ diagram, names, witness, ...details }) => {
        const stem = `${check}/${diagram.name}/${names.join('/')}`;
        const twin = reported?.get(`${stem} ${details.element}`);
        if (twin?.finding.severity === 'note' && details.severity !== 'note')
          Object.assign(twin, { finding: { ...twin.finding, ...details }, witness });
        if (twin) return;
        const count = namesakes.get(stem) ?? 0;
        namesakes.set(stem, count + 1);
        const fingerprint = count > 0 ? `${stem}#${count + 1}` : stem;
        const finding = { check, diagram: diagram.name, fingerprint, hasWitness: witness !== undefined, ...details };
        const rank =
          (slow ? diagramRanks.size : (diagramRanks.get(diagram.id) ?? 0)) * 2 ** 22 +
          (diagram.kind === 'protocols' ? 0 : (placesIn(diagram).get(finding.element) ?? 0));
        const reason = acceptanceFor(document, finding)?.reason;
        const entry = { finding, rank, witness };
        reported?.set(`${stem} ${details.element}`, entry);
        if (reason === undefined) entries.push(entry);
        else accepted.push({ ...finding, reason });
      },
    };
    onProgress?.(check, 0);
    if (!structural)
      for (const { diagram, cause } of flow.gaps)
        stopped(diagram, cause.message, !slow && !(cause instanceof Malformed));
    try {
      run(context);
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      stopped(subjectOf(document) as Diagram, error.message, true);
    }
    effort += context.budget.spentWithShares;
  }
  entries.sort((one, other) => one.rank - other.rank);
  const findings = entries.map(({ finding }) => finding);
  const recheck = (changed: Document): readonly Finding[] | undefined => {
    const after = analyse(changed, { checks: quickChecks, budget, withoutQuestion: true });
    return after.incomplete.length > 0 ? undefined : after.findings;
  };
  const question = withoutQuestion ? undefined : blockingQuestion(document, findings, recheck);
  return {
    ...combine({ findings, accepted, question, incomplete: [...incomplete.values()], harmless }),
    effort,
    get needsSearch() {
      return document.protocols !== undefined || flow.gaps.length > 0 || flow.roots.some(needsSearch);
    },
    get roles() {
      return roleMarksOf(flow);
    },
    witness: (fingerprint) => entries.find(({ finding }) => finding.fingerprint === fingerprint)?.witness?.(),
  };
}
