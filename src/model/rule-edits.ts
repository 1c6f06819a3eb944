import type { Diagram, Document, Scope } from './document';
import {
  channelKey,
  joinFaults,
  mapChannels,
  ruleText,
  type Faults,
  type FaultyChannel,
  type Rule,
  type RuleTerms,
} from './event-rules';
import { newId, type Id } from './ids';
import { diagramsAround } from './references';
import { changeScope } from './scope-changes';
import { lifelineFinder, ownerOfSettings, settingsOf } from './scopes';
import { Refusal } from './well-formed';

const withRules = <Holder extends Scope>(scope: Holder, rules: readonly Rule[]): Holder => ({
  ...scope,
  rules: rules.length > 0 ? rules : undefined,
});

export function addRule(document: Document, diagram: Diagram, terms: RuleTerms): Document {
  if (settingsOf(document, diagram).rules?.some((rule) => ruleText(rule) === ruleText(terms)))
    throw new Refusal('The diagram already has this rule.');
  return changeScope(document, ownerOfSettings(document, diagram), (scope) =>
    withRules(scope, [...(scope.rules ?? []), { ...terms, id: newId() }]),
  );
}

export function removeRule(document: Document, id: Id): Document {
  const without = <Holder extends Scope>(scope: Holder): Holder => {
    const rules = scope.rules?.filter((rule) => rule.id !== id) ?? [];
    return rules.length < (scope.rules?.length ?? 0) ? withRules(scope, rules) : scope;
  };
  return without({ ...document, diagrams: document.diagrams.map(without) });
}

/** Makes exactly these faults hold for a diagram. What already says some of them stays where and as it is written. */
export function setFaults(document: Document, diagram: Diagram, faults: Faults | undefined): Document {
  const around = diagramsAround(document, diagram);
  const find = lifelineFinder(around);
  const wanted = joinFaults([faults]);
  const narrowed = <Holder extends Scope>(scope: Holder): Holder => {
    if (!scope.faults) return scope;
    const named = mapChannels(scope.faults, (name) => find(name) ?? name).channels;
    const channels = scope.faults.channels.map((written, index) => {
      const isElsewhere = [written.from, written.to].some((name) => name !== undefined && find(name) === undefined);
      return isElsewhere ? written : withKinds(written, kindsAt(wanted, named[index]), true);
    });
    const most = scope.faults.most === undefined ? undefined : wanted?.most;
    return { ...scope, faults: joinFaults([{ channels, most }]) };
  };
  const diagrams = document.diagrams.map((one) => (around.includes(one) ? narrowed(one) : one));
  const kept = narrowed({ ...document, diagrams });
  const given = settingsOf(kept, diagram).faults;
  const news = joinFaults([
    {
      channels: wanted?.channels.map((one) => withKinds(one, kindsAt(given, one), false)) ?? [],
      most: given?.most === wanted?.most ? undefined : wanted?.most,
    },
  ]);
  if (!news) return kept;
  return changeScope(kept, ownerOfSettings(kept, diagram), (scope) => ({
    ...scope,
    faults: joinFaults([scope.faults, news]),
  }));
}

const kindsAt = (faults: Faults | undefined, channel: FaultyChannel): FaultyChannel['kinds'] =>
  faults?.channels.find((one) => channelKey(one) === channelKey(channel))?.kinds ?? [];

/** Keeps the kinds that are among some others, or those that are not. */
const withKinds = (channel: FaultyChannel, others: FaultyChannel['kinds'], areAmong: boolean): FaultyChannel => ({
  ...channel,
  kinds: channel.kinds.filter((kind) => others.includes(kind) === areAmong),
});
