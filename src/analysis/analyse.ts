import type { Check, Finding, Report, Witness } from '../checks/check';
import { needsSearch } from '../checks/implied/needs-search';
import type { Acceptance, Document } from '../model/document';
import type { Id } from '../model/ids';
import { diagramHolding, diagramsAround } from '../model/references';
import { roleMarksOf, type RoleMarks } from '../semantics/activities/activities';
import { Budget, GaveUp, Malformed } from '../semantics/budget';
import { lowerAll, type Flow } from '../semantics/lowering/flow';
import { blockingQuestion } from './blocking-calls';
import { checks as allChecks, quickChecks } from './checks';
import { FindingLog } from './log';
import { combine, defaultBudget, type Incomplete, type Results } from './results';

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
  /** The states that each check may visit in each diagram. */
  readonly budget?: number;
  /** Set where nobody will read “Do these calls block?”, which takes a second run. */
  readonly withoutQuestion?: boolean;
  readonly onProgress?: (check: string, states: number, bytes?: number) => void;
}

const choicesIn = ({ units }: Flow): Id[] =>
  units.flatMap(({ nodes }) => nodes.flatMap(({ choice }) => choice?.element ?? []));

const sizeOf = ({ nodesByBlock }: Flow): number =>
  [...nodesByBlock.keys()].reduce((sum, { steps }) => sum + steps.length, 0);

const isSlow = (id: string): boolean => allChecks.some((check) => check.id === id && check.slow);

export function analyse(
  document: Document,
  { checks = allChecks, budget = defaultBudget, withoutQuestion, onProgress }: Options = {},
): Analysis {
  const flows = lowerAll(document);
  const log = new FindingLog(document, flows.length > 1 || flows.some((flow) => flow.choreographies.length > 0));
  const incomplete = new Map<string, Incomplete>();
  const harmlessByFlow = new Map(flows.map((flow) => [flow, new Set<Id>()]));
  let effort = flows.reduce((sum, flow) => sum + sizeOf(flow), 0);

  const isUnused = (acceptance: Acceptance): boolean => {
    const { check, element, isStray } = acceptance;
    if (log.usedAcceptances.has(acceptance)) return false;
    if (!allChecks.some(({ id }) => id === check)) return checks.some(({ slow, structural }) => !slow && !structural);
    if (!checks.some(({ id }) => id === check)) return false;
    const diagram = diagramHolding(document, element);
    const around = new Set(diagram && !isStray ? diagramsAround(document, diagram).map(({ name }) => name) : []);
    return ![...incomplete.values()].some((one) => one.check === check && around.has(one.diagram));
  };
  const unusedAcceptances = (): Acceptance[] => document.acceptances?.filter(isUnused) ?? [];

  for (const check of checks) {
    const skip = ({ name }: { name: string }, reason: string, gaveUp = false): void =>
      void incomplete.set(`${check.id} ${name} ${reason}`, { check: check.id, diagram: name, reason, gaveUp });
    const report = (found: Report): void => log.add(check, found);
    const runWithBudget = (subject: { name: string } | undefined, run: (budget: Budget) => void): void => {
      const own = new Budget(budget, (states, bytes) => onProgress?.(check.id, states, bytes));
      try {
        run(own);
      } catch (error) {
        if (!(error instanceof GaveUp) || !subject) throw error;
        skip(subject, error.message, true);
      }
      effort += own.spentWithShares;
    };
    onProgress?.(check.id, 0);
    if (check.structural) {
      const subject = document.protocols ?? flows.at(0)?.subject;
      runWithBudget(subject, (own) => check.run({ document, flows, budget: own, report, skip, unusedAcceptances }));
      continue;
    }
    for (const flow of flows) {
      const markHarmless = (choice: Id): void => void harmlessByFlow.get(flow)?.add(choice);
      if (flow.gap) skip(flow.subject, flow.gap.message, !(flow.gap instanceof Malformed));
      else runWithBudget(flow.subject, (own) => check.run({ document, flow, budget: own, report, skip, markHarmless }));
    }
  }

  // A choice in a shared chart is harmless only if it is so in every diagram that runs it.
  const harmless = new Set([...harmlessByFlow.values()].flatMap((choices) => [...choices]));
  for (const [flow, choices] of harmless.size > 0 ? harmlessByFlow : [])
    for (const choice of choicesIn(flow)) if (!choices.has(choice)) harmless.delete(choice);

  const { findings, accepted } = log;
  const recheck = (changed: Document): readonly Finding[] | undefined => {
    const after = analyse(changed, { checks: quickChecks, budget, withoutQuestion: true });
    return after.incomplete.length > 0 ? undefined : after.findings;
  };
  const question = withoutQuestion ? undefined : blockingQuestion(document, findings, recheck);
  return {
    ...combine({ findings, accepted, question, incomplete: [...incomplete.values()], harmless: [...harmless] }),
    effort,
    get needsSearch() {
      return (
        document.protocols !== undefined ||
        document.acceptances?.some(({ check }) => isSlow(check)) ||
        flows.some(({ gap, roots }) => gap !== undefined || roots.some(needsSearch))
      );
    },
    get roles() {
      return new Map(flows.flatMap((flow) => [...roleMarksOf(flow)]));
    },
    witness: (fingerprint) => log.witness(fingerprint),
  };
}
