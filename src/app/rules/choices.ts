import { create } from 'zustand';
import { isEvent, isMessageEvent, type Chart, type Event } from '../../model/document';
import { patternsByEvent } from '../../model/event-patterns';
import { patternText, type EventPattern, type RuleTerms } from '../../model/event-rules';
import type { Id } from '../../model/ids';
import { findRow } from '../../model/rows';
import { addRule } from '../../model/rule-edits';
import type { Action } from '../actions';
import { edit } from '../state/edit';
import { currentDiagram } from '../state/store';
import { eventPhrase, sentenceOf } from './sentences';

export const relations = {
  'Must come before': (first, second) => ({ form: 'before', first, second }),
  'Must lead to': (first, second) => ({ form: 'leads-to', first, second }),
  'Must never follow': (later, earlier) => ({ form: 'never', first: earlier, second: later }),
} satisfies Record<string, (own: EventPattern, other: EventPattern) => RuleTerms>;

type Relation = keyof typeof relations;

export interface Draft {
  readonly own: EventPattern;
  readonly relation: Relation;
}

/** A rule whose second event is still to be chosen. */
export const useDraftRule = create<Draft | undefined>(() => undefined);

export function add(terms: RuleTerms): void {
  const diagram = currentDiagram();
  if (diagram && edit((document) => addRule(document, diagram, terms), { select: [] }))
    useDraftRule.setState(undefined);
}

/** The selected events in the order of selecting, each message with its selected ends. Nothing unless those are one or two. */
export function selectedEvents(chart: Chart, selection: ReadonlySet<Id>): Event[][] {
  if (selection.size > 4) return [];
  const groups: Event[][] = [];
  for (const id of selection) {
    const row = findRow(chart, id);
    if (!row || !isEvent(row)) return [];
    const ends = groups.find(([other]) => isMessageEvent(other) && other.partner === id);
    if (!ends) groups.push([row]);
    else ends.splice(row.kind === 'send' ? 0 : 1, 0, row);
  }
  return groups.length > 2 ? [] : groups;
}

/** A whole message stands for its arrival, which is when it has an effect. Only as a cause does it count from its send. */
interface Selected {
  readonly effect: EventPattern;
  readonly cause: EventPattern;
}

export const selectedPatterns = (chart: Chart, selection: ReadonlySet<Id>): Selected[] =>
  selectedEvents(chart, selection).map((ends) => {
    const patterns = ends.map(({ id }) => patternsByEvent(chart).get(id) as EventPattern);
    return { cause: patterns[0], effect: patterns[patterns.length - 1] };
  });

interface RuleChoice extends Action {
  /** The events that the rule would be about. */
  readonly preview: string;
}

const whole = (label: string, terms: RuleTerms): RuleChoice => ({
  label,
  preview: sentenceOf(terms).join(' '),
  run: () => add(terms),
});

function relating({ cause, effect }: Selected, other?: Selected): RuleChoice[] {
  return (Object.keys(relations) as Relation[]).map((relation) => {
    const own = relation === 'Must lead to' ? cause : effect;
    if (other) return whole(relation, relations[relation](own, other.effect));
    return {
      label: `${relation}…`,
      preview: `${eventPhrase(own)} ${relation.toLowerCase()} an event that you choose`,
      run: () => useDraftRule.setState({ own, relation }, true),
    };
  });
}

/** The rules that can be made of a selection, in groups with a heading. */
export function ruleChoices(chart: Chart, selection: ReadonlySet<Id>): [heading: string, choices: RuleChoice[]][] {
  const selected = selectedPatterns(chart, selection);
  if (selected.length === 0) return [];
  const [one, other] = selected;
  if (selected.length === 2 && patternText(one.effect) !== patternText(other.effect))
    return [
      ['Add a rule', relating(one, other)],
      ['The other way round', relating(other, one)],
    ];
  const { cause, effect } = one;
  const arrival =
    cause.verb === effect.verb ? [] : [whole('Must arrive', { form: 'leads-to', first: cause, second: effect })];
  return [
    [
      'Add a rule',
      [
        whole('At most once', { form: 'at-most', first: effect, count: 1 }),
        whole('Must never happen', { form: 'never', first: effect }),
        ...arrival,
        ...relating(one),
      ],
    ],
  ];
}
