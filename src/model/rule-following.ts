import type { Chart, Diagram, Document } from './document';
import { patternsByEvent } from './event-patterns';
import {
  joinFaults,
  mapChannels,
  mapPatterns,
  matchesLabel,
  patternsIn,
  ruleText,
  type EventPattern,
} from './event-rules';
import { newId, type Id } from './ids';
import { diagramWithId } from './references';
import { changeScope, diagramsOfScope, renamesIn } from './scope-changes';
import { lifelineFinder, ownerOfSettings, settingsOf } from './scopes';

// Rules and faults name lifelines and labels by their text, so they must follow the edits that change it.

const chartsAmong = (diagrams: readonly Diagram[]): Chart[] => diagrams.filter((one) => one.kind === 'chart');

/** The events of a chart that a pattern covers. */
export const eventsMatching = (chart: Chart, { lifeline, verb, label }: EventPattern): Id[] =>
  [...patternsByEvent(chart)].flatMap(([id, event]) =>
    event.lifeline === lifeline && event.verb === verb && matchesLabel(label, event.label) ? id : [],
  );

/** The events that a pattern covered before an edit, and that are still there under a label that it does not. */
function escapedFrom(pattern: EventPattern, before: Document, diagrams: readonly Diagram[]): EventPattern[] {
  return chartsAmong(diagrams).flatMap((chart) => {
    const old = diagramWithId(before, chart.id);
    return (old?.kind === 'chart' && old !== chart ? eventsMatching(old, pattern) : []).flatMap((id) => {
      const now = patternsByEvent(chart).get(id);
      return now && !matchesLabel(pattern.label, now.label) ? now : [];
    });
  });
}

/** Whether an edit that has been completed takes an event out of a rule's sight by changing its label. */
export const hidesFromRules = (before: Document, after: Document): boolean =>
  after.diagrams.some(
    (diagram) =>
      diagram !== diagramWithId(before, diagram.id) &&
      settingsOf(after, diagram)
        .rules?.flatMap(patternsIn)
        .some((pattern) => escapedFrom(pattern, before, [diagram]).length > 0),
  );

function followInScope(before: Document, edited: Document, owner: Diagram | undefined): Document {
  const { rules, faults } = owner ?? edited;
  if (!rules && !faults) return edited;
  const [oldDiagrams, diagrams] = [before, edited].map((document) => diagramsOfScope(document, owner));
  const [findOld, findNow] = [oldDiagrams, diagrams].map(lifelineFinder);
  const isGone = (name: string | undefined): boolean =>
    name !== undefined && findOld(name) !== undefined && findNow(name) === undefined;
  const renames = new Map(diagrams.flatMap((diagram) => [...renamesIn(before, diagram)]));
  const follow = (written: string): string => (isGone(written) && renames.get(findOld(written) ?? '')) || written;
  const followPattern = (written: EventPattern): EventPattern => {
    const pattern = { ...written, lifeline: follow(written.lifeline) };
    const [old, now] = [findOld(written.lifeline), findNow(pattern.lifeline)];
    const [escaped] = old === undefined ? [] : escapedFrom({ ...written, lifeline: old }, before, diagrams);
    // While other events match, the pattern is theirs.
    const isUnmatched = (chart: Chart): boolean =>
      eventsMatching(chart, { ...pattern, lifeline: now ?? '' }).length === 0;
    return escaped && chartsAmong(diagrams).every(isUnmatched) ? { ...pattern, label: escaped.label } : pattern;
  };
  const moved = faults && mapChannels(faults, follow);
  const followed = {
    rules: rules?.map((rule) => mapPatterns(rule, followPattern)),
    faults: joinFaults([
      moved && { ...moved, channels: moved.channels.filter(({ from, to }) => !isGone(from) && !isGone(to)) },
    ]),
  };
  const isSame = JSON.stringify(followed) === JSON.stringify({ rules, faults: joinFaults([faults]) });
  return isSame ? edited : changeScope(edited, owner, (scope) => ({ ...scope, ...followed }));
}

/** Where one diagram renames a lifeline that others keep, it gets its own copy of what the file says of that. */
function withCopies(before: Document, edited: Document, diagram: Diagram): Document {
  const renames = (edited.rules ?? edited.faults) && renamesIn(before, diagram);
  if (!renames?.size) return edited;
  const [findOld, findNow] = [before.diagrams, diagramsOfScope(edited, diagram)].map(lifelineFinder);
  const follow = (written: string): string =>
    (findNow(written) === undefined && renames.get(findOld(written) ?? '')) || written;
  const copies = (edited.rules ?? []).flatMap((rule) => {
    const copy = mapPatterns(rule, (pattern) => ({ ...pattern, lifeline: follow(pattern.lifeline) }));
    return ruleText(copy) === ruleText(rule) ? [] : { ...copy, id: newId() };
  });
  const isRenamed = (name: string | undefined): boolean => name !== undefined && follow(name) !== name;
  const channels = edited.faults?.channels.filter(({ from, to }) => isRenamed(from) || isRenamed(to)) ?? [];
  if (copies.length + channels.length === 0) return edited;
  return changeScope(edited, ownerOfSettings(edited, diagram), (scope) => ({
    ...scope,
    rules: copies.length > 0 ? [...(scope.rules ?? []), ...copies] : scope.rules,
    faults: joinFaults([scope.faults, mapChannels({ channels }, follow)]),
  }));
}

/** Faults go with a deleted lifeline. A rule stays, and is reported for matching nothing. */
export function carryRules(before: Document, edited: Document): Document {
  const followed = [...edited.diagrams, undefined].reduce(
    (after, owner) => followInScope(before, after, owner),
    edited,
  );
  return followed.diagrams.reduce((after, diagram) => withCopies(before, after, diagram), followed);
}
