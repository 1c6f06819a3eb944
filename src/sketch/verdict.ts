import type { Severity } from '../basics/severity';
import { assumptionTitles, type AssumptionId } from '../model/assumptions';
import type { Diagram, Document } from '../model/document';
import type { Id } from '../model/ids';
import { answerTo, readingOf } from '../model/reading';

/** What must be true for a finding to be harmless. */
export interface Assumption {
  readonly id: AssumptionId;
  /** In the user's own names. */
  readonly sentence: string;
  /** The send of the call that blocks, or of the message that something triggers. */
  readonly send?: Id;
  /** Set where the author has said that it is so. */
  readonly isConfirmed?: boolean;
}

/** What a sketch suggests about a finding: evidence of a hazard, or else an assumption that explains it away. */
export type Guess = { readonly evidence: readonly string[] } | { readonly assumes: Assumption };

export interface Verdict {
  readonly severity: Severity;
  readonly evidence?: readonly string[];
  readonly assumes?: Assumption;
}

export const assuming = (id: AssumptionId, sentence: string, send?: Id): Guess => ({ assumes: { id, sentence, send } });

export const reasonsAmong = (reasons: readonly (string | undefined)[]): string[] =>
  reasons.filter((reason) => reason !== undefined);

/** How grave a finding is that the papers would warn of. The author's word outranks any guess. */
export function verdictOn(document: Document, subject: Diagram, guess: Guess): Verdict {
  if ('evidence' in guess) return { severity: 'warning', evidence: guess.evidence };
  if (readingOf(document, subject) === 'exact') return { severity: 'warning' };
  const { assumes } = guess;
  const answer = answerTo(document, subject, assumes.id);
  if (answer === false)
    return { severity: 'warning', evidence: [`the diagram doubts “${assumptionTitles[assumes.id]}”`] };
  return { severity: 'note', assumes: answer ? { ...assumes, isConfirmed: true } : assumes };
}
