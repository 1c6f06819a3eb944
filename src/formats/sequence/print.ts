import { cached } from '../../basics/collections';
import { isMessageEvent, type Chart, type Diagram, type Document } from '../../model/document';
import { mapSiblings, rowsOf } from '../../model/rows';
import { selfContained } from '../../model/scopes';
import { settingLines, withAcceptances, withoutStrays } from '../annotations';
import { patch, type CommentRules, type Line } from '../patch';
import { remarksOn, withRemarks } from '../remarks';
import { readBack } from '../reprint';
import { Unsayable, type Source, type Written } from '../source';
import type { SequenceLanguage } from './language';
import { sequenceLines } from './lines';
import { readSequences, type SequenceHabits } from './read';
import { reduce } from './reduce';

const comments: CommentRules = {
  inside: () => [],
  outliving: (gap) => (/[^\s>]/.test(gap) ? [gap.replace(/^[\s>]+|[\s>]+$/g, '')] : []),
};

const chartLines = (chart: Chart, language: SequenceLanguage, isNew?: boolean): readonly Line[] => {
  const [head, ...rest] = sequenceLines(chart, language, isNew);
  const lines = [head].concat(settingLines(chart, chart.id, language.comment), rest);
  return withRemarks(lines, remarksOn(chart), language.comment);
};

/** An edit never adds a setting outside the diagrams, so the file's lines are only kept or deleted. */
const annotated = (
  lines: readonly Line[],
  document: Document,
  language: SequenceLanguage,
  isFirst: boolean,
): readonly Line[] =>
  (isFirst ? settingLines(document, 0, language.comment) : []).concat(
    withAcceptances(lines, document, language.comment),
  );

/**
 * Which lines of an edited chart may keep their text, from most to fewest. Some statements depend on their
 * neighbours: a lifeline with no declaration stands where it is first used, a broadcast reaches every lifeline,
 * and `return` answers the last call.
 */
const attempts: readonly ((line: Line, isWritten: boolean, isBroadcast: boolean) => boolean)[] = [
  () => true,
  ({ part }, isWritten) => isWritten || part !== ':declaration',
  ({ part }, isWritten, isBroadcast) => !isBroadcast && (isWritten || part !== ':declaration'),
  ({ part, depth }) => depth === 0 || part === ':title' || part === ':entities',
];

const eventOrder = (diagram: Diagram): string =>
  rowsOf(diagram as Chart)
    .flatMap((row) => (isMessageEvent(row) ? row.id : []))
    .join();

const hasSameEvents = (one: Diagram, other: Diagram): boolean => one === other || eventOrder(one) === eventOrder(other);

/** The source of an edited document, in its own languages. Throws `Unsayable` where those cannot hold the edit. */
export function printSequences(source: Source<SequenceHabits>, edited: Document): Source<SequenceHabits> {
  const old = source.document.diagrams;
  const [{ language: first }] = source.habits.values();
  if (edited.diagrams.length !== old.length || edited.diagrams.some(({ id }, index) => id !== old[index].id)) {
    throw new Unsayable(`Diagrams cannot be added to or removed from ${first.name} here.`, edited);
  }
  const languageOf = ({ id }: Diagram): SequenceLanguage => source.habits.get(id)?.language ?? first;
  const diagrams = edited.diagrams.map((diagram) => {
    if (old.includes(diagram)) return diagram;
    const { chart, lost } = reduce(diagram as Chart, languageOf(diagram));
    for (const what of lost)
      throw new Unsayable(`${languageOf(diagram).name} has no ${what.replace(/ \(.*/, '')}.`, edited);
    return chart;
  });
  const document = { ...edited, diagrams };
  const linesOf = cached((diagram: Diagram) => chartLines(diagram as Chart, languageOf(diagram)));
  const after = diagrams.flatMap((diagram, index) =>
    annotated(linesOf(diagram), document, languageOf(diagram), index === 0),
  );
  const written = new Set(source.statements.flatMap(({ id, part }) => (part === ':declaration' ? id : [])));
  const broadcast = new Set(source.statements.flatMap(({ id, also = [] }) => (also.length > 1 ? [id, ...also] : [])));
  for (const mayStay of attempts) {
    const before = old.flatMap((diagram, index) => {
      const lines = linesOf(diagram).filter(
        (line) => diagram === diagrams[index] || mayStay(line, written.has(line.id), broadcast.has(line.id)),
      );
      return annotated(lines, source.document, languageOf(diagram), index === 0);
    });
    const printed = readBack(patch(source, before, after, comments), source.document, document, readSequences, linesOf);
    // Lines that are alike can still put late arrivals in another order.
    if (printed && diagrams.every((diagram, index) => hasSameEvents(diagram, printed.document.diagrams[index])))
      return printed;
  }
  throw new Unsayable(
    `${languageOf(diagrams.find((diagram) => !old.includes(diagram)) ?? old[0]).name} cannot say that.`,
    edited,
  );
}

/** Styling is kept as its language wrote it, so it cannot go into another. */
function unstyled(chart: Chart, lost: Set<string>): Chart {
  const plain = <Part extends { styling?: string }>(part: Part): Part =>
    part.styling ? (lost.add('colours and other styling'), { ...part, styling: undefined }) : part;
  const items = mapSiblings(chart.items, (siblings) =>
    siblings.map((item) => {
      if (item.kind !== 'send' && item.kind !== 'receive') return item.kind === 'note' ? plain(item) : item;
      if (item.number !== undefined) lost.add('numbering');
      return item.arrow ? { ...item, arrow: plain(item.arrow) } : item;
    }),
  );
  return { ...chart, items, lifelines: chart.lifelines.map(plain) };
}

/** Writes a document anew. A language with one diagram to a file gets `chosen`. */
export function writeSequences(document: Document, language: SequenceLanguage, chosen: Diagram | undefined): Written {
  const charts = document.diagrams.filter((diagram) => diagram.kind === 'chart');
  const kept = language.says.manyDiagrams ? charts : chosen?.kind === 'chart' ? [chosen] : charts.slice(0, 1);
  const lost = new Set<string>();
  const { acceptances } = withoutStrays(document);
  const texts = kept.map((whole) => {
    const reduced = reduce(unstyled(selfContained(document, whole), lost), language);
    for (const what of reduced.lost) lost.add(what);
    if (!language.box && whole.lifelines.some(({ box, type }) => box ?? type))
      lost.add('boxes and kinds of participant');
    const lines = chartLines(language.portable?.(reduced.chart) ?? reduced.chart, language, true);
    return withAcceptances(lines, { acceptances }, language.comment)
      .map(({ depth, body }) => `${'  '.repeat(depth)}${body}\n`)
      .join('');
  });
  const others = document.diagrams.filter((diagram) => !kept.some((chart) => chart === diagram));
  return { text: texts.join('\n'), lost: [...others.map(({ kind, name }) => `the ${kind} ${name}`), ...lost] };
}
