import type { Analysis } from '../analysis/analyse';
import type { Finding } from '../checks/check';
import { fixesFor, type Fix } from '../fixes';
import { mayHaveFixes } from '../fixes/verdict';
import { Audit } from '../fixes/verify';
import { canHold } from '../fixes/writable';
import type { DocumentSource } from '../formats';
import type { Document } from '../model/document';

/** Each fix is verified by checking its document again, so by default a call spends only this much effort on fixes. */
const quickEffort = 12_000;
/** A finding's fixes take about this many times the effort of checking its document. */
const auditsPerFinding = 8;

/** Finds the fixes that `check` reports. It counts events and states rather than seconds, so that reports repeat. */
export class Adviser {
  private readonly tally = { effort: 0 };

  constructor(private readonly perFile: number | undefined) {}

  fixesIn(document: Document, { findings, effort }: Analysis, source: DocumentSource): Map<Finding, Fix[]> {
    const fixes = new Map<Finding, Fix[]>();
    let audit: Audit | undefined;
    for (const finding of findings) {
      if (
        this.perFile === undefined
          ? this.tally.effort + auditsPerFinding * effort > quickEffort
          : fixes.size >= this.perFile
      )
        break;
      if (!mayHaveFixes(finding)) continue;
      audit ??= new Audit(document, this.tally);
      const twin = audit.findings.find(({ fingerprint }) => fingerprint === finding.fingerprint);
      if (twin)
        fixes.set(
          finding,
          fixesFor(audit, twin).filter((fix) => canHold(source, fix.document)),
        );
    }
    return fixes;
  }
}
