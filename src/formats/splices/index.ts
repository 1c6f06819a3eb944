import { addIfNew, cached } from '../../basics/collections';
import { acceptanceKey } from '../../model/acceptances';
import type { Chart, Document } from '../../model/document';
import type { Id } from '../../model/ids';
import { findRow, otherEnd } from '../../model/rows';
import { settingLines } from '../annotations';
import { subjectKey } from '../constraint-ids';
import type { Patch } from '../patch';
import { isEqual, memoryFor } from '../reprint';
import type { SequenceLanguage } from '../sequence/language';
import { sectionsOf } from '../sequence/lines';
import { readSequences, type SequenceHabits } from '../sequence/read';
import { reduce } from '../sequence/reduce';
import { ReadError, type Source, Unsayable } from '../source';
import { faultyLifelines, faultyRows, misnamedLifelines } from './faults';
import { type Piece, setPieces } from './pieces';
import { expandedText, type Needs, Plan } from './plan';

type Sequences = Source<SequenceHabits>;

/** One diagram of an edited document, whose lines may differ. */
interface Change {
  readonly old: Chart;
  readonly chart: Chart;
  readonly language: SequenceLanguage;
  readonly needs: Needs;
}

/** Each round says more outright. The first few mend one statement each, since one fault can cause those below it. */
const [carefulRounds, mostRounds] = [3, 9];

function changesIn(source: Sequences, edited: Document): Change[] {
  const old = source.document.diagrams as readonly Chart[];
  const [{ language: first }] = source.habits.values();
  if (edited.diagrams.length !== old.length || edited.diagrams.some(({ id }, index) => id !== old[index].id))
    throw new Unsayable(`Diagrams cannot be added to or removed from ${first.name} here.`, edited);
  return old.map((was, index) => {
    const language = source.habits.get(was.id)?.language ?? first;
    const now = edited.diagrams[index] as Chart;
    const { chart, lost } = now === was ? { chart: was, lost: [] } : reduce(now, language, was);
    for (const what of lost) throw new Unsayable(`${language.name} has no ${what.replace(/ \(.*/, '')}.`, edited);
    return {
      old: was,
      chart: isEqual(chart, now) ? now : chart,
      language,
      needs: { faults: new Map(), misnamed: new Set(), declared: 0, isHoisted: false },
    };
  });
}

function splice(source: Sequences, document: Document, changes: readonly Change[]): Patch {
  const { text, statements } = source;
  const pieces = statements.map((statement): Piece => ({
    statement,
    text: text.slice(statement.start, statement.end),
  }));
  const starts = new Map<Id, number>();
  statements.forEach(({ id }, index) => starts.has(id) || starts.set(id, index));
  // A rule's line has an id of its own, and can stand above its diagram's head.
  const startOf = (chart: Chart): number =>
    (chart.rules ?? []).reduce((least, { id }) => Math.min(least, starts.get(id) ?? least), starts.get(chart.id) ?? 0);
  const { language: first, needs: none } = changes[0];
  const [before, after] = [source.document, document].map((scope) => settingLines(scope, 0, first.comment));
  if (!isEqual(before, after)) new Plan(pieces, first, none).changeSettings(before, after);
  changes.forEach(({ old, chart, language, needs }, index) => {
    if (old === chart && source.document.acceptances === document.acceptances) return;
    const own = pieces.slice(startOf(old), changes[index + 1] && startOf(changes[index + 1].old));
    new Plan(own, language, needs).changeChart(
      old,
      chart,
      sectionsOf(old, language, source.document, chart),
      sectionsOf(chart, language, document),
    );
  });
  return setPieces(text, pieces);
}

/** The new source, or else the offset of its first new error. */
function readBack(source: Sequences, document: Document, patch: Patch): Sequences | number {
  try {
    const printed = readSequences(patch.text, memoryFor(patch, document), source.options);
    const [old = [], errors = []] = [source.errors, printed.errors];
    if (errors.length <= old.length) return printed;
    return (errors.find(({ message }) => !old.some((one) => one.message === message)) ?? errors[0]).offset;
  } catch (error) {
    if (error instanceof ReadError) return error.offset;
    throw error;
  }
}

const blame = ({ faults }: Needs, id: Id): unknown => faults.set(id, (faults.get(id) ?? 0) + 1);

/** Adds to a change's needs whatever came back wrong, and says whether anything did. */
function hasFaults({ chart, needs }: Change, printed: Sequences, read: Chart, round: number): boolean {
  // Each row of a misnamed lifeline differs too, through no fault of its own.
  if (misnamedLifelines(chart, read).filter((id) => addIfNew(needs.misnamed, id)).length > 0) return true;
  const count = faultyLifelines(chart, read);
  const statementOf = cached(
    ({ statements }: Sequences) => new Map(statements.flatMap(({ id, also = [] }) => also.map((other) => [other, id]))),
  );
  const ids =
    count > 0 && count > needs.declared
      ? []
      : faultyRows(chart, read).map(({ id }) => statementOf(printed).get(id) ?? Math.abs(id));
  for (const id of new Set(round < carefulRounds ? ids.slice(0, 1) : ids)) blame(needs, id);
  if (count > 0 && count <= needs.declared && ids.length === 0) {
    if (needs.isHoisted) blame(needs, chart.lifelines[count - 1].id);
    needs.isHoisted = true;
  }
  needs.declared = Math.max(needs.declared, count);
  return count > 0 || ids.length > 0 || read.lifelines.length !== chart.lifelines.length;
}

/** An annotation above a broadcast or a macro's call is about only the first thing that this makes. */
function keepsConstraints(edited: Chart, read: Chart): boolean {
  const [wanted, found] = [edited, read].map(({ constraints = [] }) => constraints.map(subjectKey).sort().join());
  return wanted === found;
}

/** An acceptance above a macro's call covers only the first thing that the call makes. */
function keepsAcceptances(edited: Document, read: Document, changes: readonly Change[]): boolean {
  const keys = new Set(read.acceptances?.map((one) => one.element + acceptanceKey(one)));
  return (edited.acceptances ?? []).every((one) =>
    changes.every(({ chart }) => {
      const row = findRow(chart, one.element);
      return !row || [row.id, otherEnd(chart, row)].some((id) => keys.has(id + acceptanceKey(one)));
    }),
  );
}

/**
 * The source of an edited document, in which only the edit's own statements differ. Those that leant on what the edit
 * changed, as `return` does on its call, are found by reading back and then said outright. Throws a `Refusal` where the
 * text cannot hold the edit.
 */
export function spliceSequences(source: Sequences, edited: Document): Sequences {
  const changes = changesIn(source, edited);
  const document = { ...edited, diagrams: changes.map(({ chart }) => chart) };
  const changed = changes.filter(({ old, chart }) => old !== chart);
  for (let round = 0; round < mostRounds; round++) {
    const patch = splice(source, document, changes);
    const printed = readBack(source, document, patch);
    if (typeof printed === 'number') {
      const id = [...patch.idAt].findLast(([offset]) => offset <= printed)?.[1][0] ?? 0;
      for (const { chart, needs } of changed) {
        if (needs.faults.has(id)) needs.declared = chart.lifelines.length;
        blame(needs, id);
      }
      continue;
    }
    const read = printed.document.diagrams as readonly Chart[];
    if (read.length !== changes.length) break;
    const isFaulty = changes.map(
      (change, at) => changed.includes(change) && hasFaults(change, printed, read[at], round),
    );
    if (isFaulty.includes(true)) continue;
    if (!changes.every(({ old, chart }, at) => old === chart || keepsConstraints(chart, read[at]))) break;
    if (document.acceptances !== source.document.acceptances && !keepsAcceptances(document, printed.document, changes))
      break;
    // Where reading changed nothing, the edit's own objects stay, with all that is cached on them.
    const diagrams = changes.map(({ chart }, index) => (isEqual(chart, read[index]) ? chart : read[index]));
    return { ...printed, document: { ...printed.document, diagrams } };
  }
  if (source.statements.some(({ isExpanded }) => isExpanded)) throw expandedText();
  const { language } = changed.at(0) ?? changes[0];
  throw new Unsayable(`${language.name} cannot put the lifelines or events in that order.`, edited);
}
