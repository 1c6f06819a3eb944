import { analyse, type Analysis } from '../analysis/analyse';
import { checks as allChecks } from '../analysis/checks';
import type { Check } from '../checks/check';
import { unknownName } from '../checks/unknown-name';
import { unreadStatement } from '../checks/unread-statement';
import { unusedAcceptance } from '../checks/unused-acceptance';
import { channelKinds, type ChannelKind, type Document } from '../model/document';
import { withChannels } from '../model/setting-edits';

export interface AnalysisOptions {
  /** Assume these channels in place of the file's default kind. */
  readonly channels?: ChannelKind;
  /** Run only the checks with these ids, and those that report input that was left out. */
  readonly checks?: readonly string[];
  /** The states that each check may visit in each diagram. */
  readonly budget?: number;
}

/** A caller without types can misspell an option, which must not pass for “no problems”. */
export function requireOneOf(what: string, value: string | undefined, known: readonly string[]): void {
  if (value === undefined || !known.includes(value))
    throw new RangeError(`There is no ${what} “${value}”. The ${what}s are: ${known.join(', ')}.`);
}

export function validate({ channels, checks = [], budget }: AnalysisOptions): void {
  if (channels !== undefined) requireOneOf('channel kind', channels, channelKinds);
  const ids = allChecks.map(({ id }) => id);
  for (const id of checks) requireOneOf('check', id, ids);
  if (budget !== undefined && !(budget >= 1)) throw new RangeError('The budget must be a positive number.');
}

/** Leaving checks out must not hide input that was left out, and an acceptance is judged by running its check. */
function withCompanions(named: readonly string[], { acceptances = [] }: Document): Check[] {
  const accepted = named.includes(unusedAcceptance.id) ? acceptances.map(({ check }) => check) : [];
  const wanted = new Set([unreadStatement.id, unknownName.id, ...named, ...accepted]);
  return allChecks.filter(({ id }) => wanted.has(id));
}

export function analyseWith(
  original: Document,
  { channels, checks, budget }: AnalysisOptions,
): { document: Document; results: Analysis } {
  const document = channels ? withChannels(original, channels) : original;
  const chosen = checks && withCompanions(checks, document);
  return { document, results: analyse(document, { checks: chosen, budget }) };
}
