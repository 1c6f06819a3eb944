import type { Finding } from '../checks/check';
import { isDivergence } from '../checks/divergence';
import { isRace } from '../checks/race';
import type { Document } from '../model/document';
import { analyse } from './analyse';
import { blockingQuestion } from './blocking-calls';
import { quickChecks } from './checks';
import type { Question } from './results';

const dependsOnChannels = (finding: Finding): boolean => isRace(finding) || isDivergence(finding);

/** “Do these calls block?”, where that is worth asking. It takes a second run of the quick checks. */
export const askAboutCalls = (
  document: Document,
  findings: readonly Finding[],
  budget?: number,
): Question | undefined =>
  blockingQuestion(document, findings, dependsOnChannels, (changed) => {
    const after = analyse(changed, { checks: quickChecks, budget });
    return after.incomplete.length > 0 ? undefined : after.findings;
  });
