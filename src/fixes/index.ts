import { checkWithId } from '../analysis/checks';
import type { Edit, Finding } from '../checks/check';
import type { Document } from '../model/document';
import { attempt } from '../model/rules';
import { mayHaveFixes, type Verdict } from './verdict';
import { Audit, verdictOn } from './verify';

/** A change that has been checked to remove a finding and to bring no error. */
export interface Fix extends Verdict {
  readonly title: string;
  readonly document: Document;
}

const mostRepeats = 12;

function tryEdit({ title, apply, repeats }: Edit, finding: Finding, before: Audit): Fix | undefined {
  let after = before;
  let left: Finding | undefined = finding;
  for (let count = repeats ? mostRepeats : 1; left && count > 0; count--) {
    const changed: Document | undefined = attempt(() => apply(after.document, left as Finding));
    if (!changed) return undefined;
    after = new Audit(changed, before.tally);
    left = after.survivorOf(finding, before);
  }
  const isLessChecked = !after.hasFinished(finding.check) && before.hasFinished(finding.check);
  if (left || isLessChecked || after.newSince(before, false).some(({ severity }) => severity === 'error'))
    return undefined;
  return { title, document: after.document, ...verdictOn(after, before) };
}

const harmOf = ({ brings }: Fix): number => brings.filter(({ severity }) => severity !== 'note').length;

/** The fixes that work for a finding of an audited document, those that bring no warning first. */
export function fixesFor(before: Audit, finding: Finding): Fix[] {
  const check = mayHaveFixes(finding) ? checkWithId(finding.check) : undefined;
  const ways = attempt(() => check?.proposeFixes?.(before.document, finding)) ?? [];
  const fixes = ways.flatMap((variants) => {
    let best: Fix | undefined;
    for (const variant of variants) {
      const fix = tryEdit(variant, finding, before);
      if (fix && (!best || harmOf(fix) < harmOf(best))) best = fix;
      if (best && harmOf(best) === 0) break;
    }
    return best ?? [];
  });
  return fixes.sort((one, other) => Math.sign(harmOf(one)) - Math.sign(harmOf(other)));
}
