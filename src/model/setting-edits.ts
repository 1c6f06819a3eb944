import { bufferOf, channelOf, type Setting } from './architecture';
import type { ChannelKind, Diagram, Document, Scope } from './document';
import { ownLifelineNames } from './references';
import { carryRules } from './rule-following';
import { changeScope, diagramsOfScope, renamesIn } from './scope-changes';
import {
  entriesIn,
  entryKey,
  lifelineFinder,
  namesInEntry,
  ownerOfSettings,
  partWith,
  withEntries,
  withNames,
  type Entry,
} from './scopes';

/** Takes out what a scope says of some channels or lifelines, by whichever name. */
function withoutEntries(document: Document, owner: Diagram | undefined, entries: readonly Entry[]): Document {
  const find = lifelineFinder(diagramsOfScope(document, owner));
  const keys = new Set(entries.map(entryKey));
  const stays = (entry: Entry): boolean =>
    !keys.has(
      entryKey(
        withNames(
          entry,
          namesInEntry(entry).map((name) => find(name) ?? name),
        ),
      ),
    );
  return changeScope(document, owner, (scope) => withEntries(scope, entriesIn(scope).filter(stays)));
}

const addEntries = (document: Document, owner: Diagram | undefined, entries: readonly Entry[]): Document =>
  changeScope(document, owner, (scope) => withEntries(scope, [...entriesIn(scope), ...entries]));

/** Makes settings hold for a diagram, or else for the file. One that says what holds anyway is not written. */
export function withSettings(document: Document, settings: readonly Setting[], diagram?: Diagram): Document {
  const owner = diagram && ownerOfSettings(document, diagram);
  const cleared = withoutEntries(document, owner, settings);
  const { architecture } = owner ? partWith(cleared, owner) : cleared;
  const isNews = (setting: Setting): boolean =>
    setting.kind !== ('from' in setting ? channelOf(architecture, setting) : bufferOf(architecture, setting.lifeline));
  return addEntries(cleared, owner, settings.filter(isNews));
}

/** An empty text removes the contract. */
export function withContract(document: Document, lifeline: string, text: string, diagram?: Diagram): Document {
  const owner = diagram && ownerOfSettings(document, diagram);
  const contract = { lifeline, text };
  if (text) return addEntries(withoutEntries(document, owner, [contract]), owner, [contract]);
  return withoutEntries(withoutEntries(document, owner, [contract]), undefined, [contract]);
}

const withOwnChannels = <Holder extends Scope>(scope: Holder, channels: ChannelKind | undefined): Holder => ({
  ...scope,
  architecture: { ...scope.architecture, channels },
});

/** Sets the kind of the channels that have none of their own: for a diagram, or else for every diagram. */
export function withChannels(document: Document, channels: ChannelKind, diagram?: Diagram): Document {
  const owner = diagram && ownerOfSettings(document, diagram);
  if (!owner && diagram) return withOwnChannels(document, channels);
  const overruled = new Set(diagramsOfScope(document, owner));
  const diagrams = document.diagrams.map((one) =>
    one.architecture?.channels && overruled.has(one) ? withOwnChannels(one, undefined) : one,
  );
  if (owner && channels === document.architecture.channels) return { ...document, diagrams };
  return changeScope({ ...document, diagrams }, owner, (scope) => withOwnChannels(scope, channels));
}

/** Lets the entries of one scope follow an edit. */
function followInScope(before: Document, edited: Document, owner: Diagram | undefined): Document {
  const entries = entriesIn(owner ?? edited);
  if (entries.length === 0) return edited;
  const [oldDiagrams, diagrams] = [before, edited].map((document) => diagramsOfScope(document, owner));
  const [findOld, findNow] = [oldDiagrams, diagrams].map(lifelineFinder);
  let after = edited;
  for (const diagram of diagrams) {
    const renames = renamesIn(before, diagram);
    if (renames.size === 0) continue;
    const home = owner ?? ownerOfSettings(edited, diagram);
    const taken = new Set(diagramsOfScope(before, home).flatMap(ownLifelineNames));
    const follow = (written: string): string => {
      const name = renames.get(findOld(written) ?? '');
      // A lifeline that takes another's name becomes that other, whose settings stay as they are.
      return name === undefined || findNow(written) === name || taken.has(name) ? written : name;
    };
    const moved = entries.flatMap((entry) => {
      const followed = withNames(entry, namesInEntry(entry).map(follow));
      return entryKey(followed) === entryKey(entry) ? [] : followed;
    });
    if (moved.length > 0)
      after = changeScope(after, home, (scope) => withEntries(scope, [...moved, ...entriesIn(scope)]));
  }
  const isOrphan = (entry: Entry): boolean =>
    namesInEntry(entry).some((name) => findOld(name) !== undefined && findNow(name) === undefined);
  if (!entries.some(isOrphan)) return after;
  return changeScope(after, owner, (scope) =>
    withEntries(
      scope,
      entriesIn(scope).filter((entry) => !isOrphan(entry)),
    ),
  );
}

/** Completes an edit: settings follow the lifelines that it renamed, and go with those that it deleted. */
export const carrySettings = (before: Document, edited: Document): Document =>
  [...edited.diagrams, undefined].reduce(
    (after, owner) => followInScope(before, after, owner),
    carryRules(before, edited),
  );
