import { quoted } from '../../basics/wording';
import type { EventPattern, RuleTerms } from '../../model/event-rules';

export const eventPhrase = ({ lifeline, verb, label }: EventPattern): string => `${lifeline} ${verb} ${quoted(label)}`;

const times = (count: number): string => (count === 1 ? 'once' : count === 2 ? 'twice' : `${count} times`);

/** A rule in the words of the menu that makes it: events at the even places, and what is asked of them between. */
export function sentenceOf(rule: RuleTerms): string[] {
  const first = eventPhrase(rule.first);
  if (rule.form === 'at-most') return [first, `at most ${times(rule.count)}`];
  if (rule.form !== 'never')
    return [first, rule.form === 'before' ? 'must come before' : 'must lead to', eventPhrase(rule.second)];
  if (!rule.second) return [first, 'must never happen'];
  const exception = rule.without ? ['unless in between', eventPhrase(rule.without)] : [];
  return [eventPhrase(rule.second), 'must never follow', first, ...exception];
}
