import { groupBy } from '../basics/collections';
import { counted, listed } from '../basics/wording';
import type { Finding } from '../checks/check';
import type { Results } from './results';

/** The findings of one cause. Only an entry with several has a heading. */
export interface Entry {
  readonly findings: readonly Finding[];
  readonly heading?: { readonly title: string; readonly message: string };
  readonly isQuestion?: boolean;
}

const listedCalls = 6;

export function entriesOf({ findings, question }: Pick<Results, 'findings' | 'question'>): Entry[] {
  const asked = new Set(question?.fingerprints);
  const causeOf = (finding: Finding): unknown =>
    asked.has(finding.fingerprint)
      ? question
      : finding.group
        ? `${finding.severity} ${finding.group.element}`
        : finding;
  return [...groupBy(findings, causeOf)].map(([cause, group]): Entry => {
    if (group.length === 1) return { findings: group };
    if (question && cause === question) {
      const calls = question.calls.slice(0, listedCalls).map(({ from, to }) => `${from} → ${to}`);
      if (question.calls.length > listedCalls) calls.push(counted(question.calls.length - listedCalls, 'other'));
      const message = `${counted(group.length, 'warning')} would go if the sender waited for each message to arrive on ${listed(calls)}, where calls are drawn without replies.`;
      return { findings: group, heading: { title: 'Do these calls block?', message }, isQuestion: true };
    }
    const shared = group[0].group;
    return {
      findings: group,
      heading: shared && { title: shared.title.replace('{count}', String(group.length)), message: shared.message },
    };
  });
}
