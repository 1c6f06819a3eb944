import { groupBy } from '../basics/collections';
import { counted } from '../basics/wording';
import type { Finding, Severity } from '../checks/check';
import type { Call } from '../model/architecture';
import type { Acceptance } from '../model/document';
import type { Id } from '../model/ids';

/** The states that each check may visit in each diagram. */
export const defaultBudget = 5_000_000;

/** A check that did not get to the end of a diagram, which is therefore not known to be clean. */
export interface Incomplete {
  readonly check: string;
  readonly diagram: string;
  readonly reason: string;
  /** False where a reported error is the cause, or the question is undecidable in general. */
  readonly gaveUp: boolean;
}

export interface CallInChart extends Call {
  readonly chart: Id;
}

/** Warnings that all go if some calls block. */
export interface Question {
  readonly calls: readonly CallInChart[];
  readonly fingerprints: readonly string[];
}

export interface Accepted extends Finding {
  readonly reason: string;
  readonly acceptance: Acceptance;
}

export interface Results {
  /** Worst first, then from top to bottom. A finding's number is its place here. */
  readonly findings: readonly Finding[];
  /** The findings that the document accepts, which are not among the others. */
  readonly accepted: readonly Accepted[];
  readonly question: Question | undefined;
  readonly incomplete: readonly Incomplete[];
  /** The choices that a finished search shows to be harmless. */
  readonly harmless: readonly Id[];
}

const severities: readonly Severity[] = ['error', 'warning', 'note'];

/** Joins the results of several runs on one document. A non-local choice that is harmless drops to a note. */
export function combine(...parts: readonly Results[]): Results {
  const harmless = new Set(parts.flatMap((part) => part.harmless));
  const judged = (finding: Finding): Finding =>
    finding.choice && finding.severity !== 'note' && harmless.has(finding.element)
      ? { ...finding, severity: 'note', message: `${finding.message} A complete search found no run that goes wrong.` }
      : finding;
  const joined = parts.flatMap(({ findings }) => (harmless.size > 0 ? findings.map(judged) : findings));
  const all = joined.map((finding) => {
    const linked = linkedFinding(joined, finding)?.fingerprint;
    return linked ? { ...finding, ...(finding.choice ? { consequences: [linked] } : { causedBy: linked }) } : finding;
  });
  return {
    findings: severities.flatMap((severity) => all.filter((finding) => finding.severity === severity)),
    incomplete: parts.flatMap(({ incomplete }) => incomplete),
    harmless: [...harmless],
    accepted: parts.flatMap(({ accepted }) => accepted),
    question: parts.find(({ question }) => question)?.question,
  };
}

/** The implied scenario that a non-local choice causes, or the choice behind a scenario. */
export function linkedFinding(
  findings: readonly Finding[],
  { choice, scenario, element }: Finding,
): Finding | undefined {
  if (choice) return findings.find((other) => other.scenario?.cause === element);
  return scenario && findings.find((other) => other.choice && other.element === scenario.cause);
}

export const severityCounts = (findings: readonly Finding[]): string[] =>
  [...groupBy(findings, ({ severity }) => severity)].map(([severity, group]) => counted(group.length, severity));

/** Each reason once, with the checks that it stopped. */
export const unfinishedSentences = (incomplete: readonly Incomplete[]): [sentence: string, checks: string[]][] =>
  [...groupBy(incomplete, ({ diagram, reason }) => `${diagram} was not checked to the end, because ${reason}.`)].map(
    ([sentence, group]) => [sentence, group.map(({ check }) => check)],
  );
