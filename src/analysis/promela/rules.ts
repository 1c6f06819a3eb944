import { matchesEvent, ruleText, type EventPattern, type Rule } from '../../model/event-rules';
import { comment, typeFor } from './words';

/** What a rule does when one of its events happens. */
interface Reaction {
  readonly pattern: EventPattern;
  readonly name: string;
  readonly body: string;
}

/** A rule as one variable, whose name a failed assertion shows. */
export interface Watcher {
  readonly rule: Rule;
  readonly variable: string;
  /** In the order in which they apply to an event that matches several. */
  readonly reactions: readonly Reaction[];
  /** What must hold where an execution can end. */
  readonly atEnd?: string;
}

export function watcherOf(rule: Rule, index: number): Watcher {
  const name = `rule${index + 1}`;
  const on = (role: string, pattern: EventPattern | undefined, body: string): Reaction[] =>
    pattern ? [{ pattern, name: `${name}_${role}`, body }] : [];
  if (rule.form === 'at-most') {
    const left = `${name}_left`;
    return {
      rule,
      variable: `${typeFor(rule.count)} ${left} = ${Math.min(rule.count, 2 ** 31 - 1)}`,
      reactions: on('first', rule.first, `assert(${left} > 0); ${left} = (${left} > 0 -> ${left} - 1 : 0)`),
    };
  }
  const { first, second } = rule;
  if (rule.form === 'never') {
    const banned = `${name}_banned`;
    const objection = `assert(!${banned})`;
    return {
      rule,
      variable: `bool ${banned} = ${!second}`,
      reactions: second
        ? [
            ...on('second', second, objection),
            ...on('without', rule.without, `${banned} = false`),
            ...on('first', first, `${banned} = true`),
          ]
        : on('first', first, objection),
    };
  }
  const isOrder = rule.form === 'before';
  const flag = `${name}_${isOrder ? 'allowed' : 'owed'}`;
  return {
    rule,
    variable: `bool ${flag} = false`,
    reactions: [
      ...on('second', second, isOrder ? `assert(${flag})` : `${flag} = false`),
      ...on('first', first, `${flag} = true`),
    ],
    atEnd: isOrder ? undefined : `assert(!${flag})`,
  };
}

export const watcherLines = ({ rule, variable, reactions }: Watcher): string[] => [
  comment(ruleText(rule)),
  `${variable};`,
  ...reactions.map(({ name, body }) => `inline ${name}() { ${body} }`),
];

/** The statements that tell the rules of an event. */
export const callsFor = (
  watchers: readonly Watcher[],
  lifeline: string,
  event: { kind: string; label: string },
): string[] =>
  watchers
    .flatMap(({ reactions }) => reactions)
    .filter(({ pattern }) => matchesEvent(pattern, lifeline, event))
    .map(({ name }) => `${name}()`);
