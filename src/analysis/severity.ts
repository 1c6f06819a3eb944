import type { Severity } from '../basics/severity';
import type { Finding } from '../checks/check';
import type { Id } from '../model/ids';

/** A suspicion drops to a note where a finished search shows its element to be harmless. */
export function judgeSeverity(findings: readonly Finding[], harmless: ReadonlySet<Id>): readonly Finding[] {
  const isCleared = ({ isSuspicion, severity, acceptance, element }: Finding): boolean =>
    isSuspicion === true && severity !== 'note' && !acceptance && harmless.has(element);
  return findings.map((finding) =>
    isCleared(finding)
      ? { ...finding, severity: 'note', message: `${finding.message} A complete search found no run that goes wrong.` }
      : finding,
  );
}

const severities: readonly Severity[] = ['error', 'warning', 'note'];

/** Findings of one severity keep their order. */
export const worstFirst = (findings: readonly Finding[]): Finding[] =>
  severities.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
