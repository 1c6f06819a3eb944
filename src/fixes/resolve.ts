import { analyse } from '../analysis/analyse';
import { topologyOf, type Topology } from '../analysis/topology';
import { distinct } from '../basics/collections';
import type { Finding } from '../checks/check';
import { cyclicOrder } from '../checks/cyclic-order';
import { fifoOvertaking } from '../checks/fifo-overtaking';
import { isRace, race } from '../checks/race';
import { bufferOf, channelOf, type Setting } from '../model/architecture';
import { buffersByStrength, channelsByStrength, resolvingKinds, type ResolvingKind } from '../model/channels';
import type { Document } from '../model/document';
import { withSettings } from '../model/setting-edits';
import { GaveUp } from '../semantics/budget';
import { changesExternal, externalsOf } from './external';
import type { Verdict } from './verdict';
import { Audit, verdictOn } from './verify';

export interface ArchitecturePlan extends Verdict {
  readonly settings: readonly Setting[];
  /** The race pairs before and after. */
  readonly pairs: readonly [number, number];
  readonly remaining: readonly Finding[];
}

/** A channel or buffer, with the allowed settings that are stronger than its own, weakest first. */
type Slot = readonly Setting[];

function slotsOf(document: Document, { channels }: Topology, allowed: readonly ResolvingKind[]): Slot[] {
  const { architecture } = document;
  const hasExternal = externalsOf(document).length > 0;
  const links = channels.map(({ from, to }) =>
    channelsByStrength
      .slice(channelsByStrength.indexOf(channelOf(architecture, { from, to })) + 1)
      .flatMap((kind) => (allowed.some((one) => one === kind) ? { from, to, kind } : [])),
  );
  const buffers = distinct(channels.map(({ to }) => to)).map((lifeline) =>
    buffersByStrength
      .slice(buffersByStrength.indexOf(bufferOf(architecture, lifeline)) + 1)
      .flatMap((kind) => (allowed.some((one) => one === kind) ? { lifeline, kind } : [])),
  );
  const isOurs = (setting: Setting): boolean =>
    !hasExternal || !changesExternal(document, withSettings(document, [setting]));
  return [...links, ...buffers].map((slot: Slot) => slot.filter(isOurs)).filter(({ length }) => length > 0);
}

type Levels = ReadonlyMap<Slot, number>;

/**
 * Removes as many race pairs as the allowed kinds can without an error, and then drops or weakens every change that
 * is not needed for that. Both passes try many channels at once, and halve the list only where that fails.
 */
export function resolveByArchitecture(document: Document, allowed: readonly ResolvingKind[]): ArchitecturePlan {
  const settingsAt = (levels: Levels): Setting[] => [...levels].flatMap(([slot, level]) => slot[level] ?? []);
  const measure = (levels: Levels): { pairs: number; errors: number; races: readonly Finding[] } => {
    const { findings, incomplete } = analyse(withSettings(document, settingsAt(levels)), {
      checks: [cyclicOrder, fifoOvertaking, race],
    });
    for (const { gaveUp, reason } of incomplete) if (gaveUp) throw new GaveUp(reason);
    const races = findings.filter(isRace);
    return {
      races,
      pairs: races.reduce((sum, finding) => sum + finding.details.earlierCount, 0),
      errors: findings.length - races.length + incomplete.length,
    };
  };
  const start = measure(new Map());

  /** Moves each slot to the first of its levels that passes. */
  const settle = (
    from: Levels,
    slots: readonly Slot[],
    levelsOf: (slot: Slot) => number[],
    passes: (levels: Levels) => boolean,
  ): Levels => {
    if (slots.length === 0) return from;
    const tries =
      slots.length === 1
        ? levelsOf(slots[0]).map((level) => [[slots[0], level] as const])
        : [slots.map((slot) => [slot, levelsOf(slot)[0]] as const)];
    const passed = tries.map((changes) => new Map([...from, ...changes])).find(passes);
    if (passed || slots.length === 1) return passed ?? from;
    return settle(
      settle(from, slots.slice(0, slots.length >> 1), levelsOf, passes),
      slots.slice(slots.length >> 1),
      levelsOf,
      passes,
    );
  };

  const topology = topologyOf(document);
  const kinds = resolvingKinds.filter((kind) => allowed.includes(kind));
  let best: { levels: Levels; pairs: number } = { levels: new Map(), pairs: start.pairs };
  for (let count = 1; count <= kinds.length && best.pairs > 0; count++) {
    const slots = slotsOf(document, topology, kinds.slice(0, count));
    const levels = settle(
      new Map(),
      slots,
      (slot) => [...slot.keys()].reverse(),
      (tried) => measure(tried).errors <= start.errors,
    );
    const { pairs } = measure(levels);
    if (pairs < best.pairs) best = { levels, pairs };
  }
  const isAsGood = (tried: Levels): boolean => {
    const { pairs, errors } = measure(tried);
    return pairs <= best.pairs && errors <= start.errors;
  };
  const strengthOf = ([slot, level]: [Slot, number]): number =>
    resolvingKinds.findIndex((kind) => kind === slot[level].kind);
  const strongestFirst = [...best.levels]
    .sort((one, other) => strengthOf(other) - strengthOf(one))
    .map(([slot]) => slot);
  const levels = settle(
    best.levels,
    strongestFirst,
    (slot) => Array.from({ length: (best.levels.get(slot) ?? 0) + 1 }, (_, index) => index - 1),
    isAsGood,
  );
  const settings = settingsAt(levels);
  const end = measure(levels);
  return {
    settings,
    pairs: [start.pairs, end.pairs],
    remaining: end.races,
    ...verdictOn(new Audit(withSettings(document, settings)), new Audit(document)),
  };
}
