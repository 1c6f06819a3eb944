import type { Chart } from '../../model/document';
import { limits } from '../../model/limits';
import type { Stretch } from '../hosts';
import { diagramName, namesDiagram } from '../hosts/host';
import { contentLines, isStatement, type ContentLine } from '../lookalikes';
import type { Faults } from '../recovery';
import { howDiagramsBegin, outsideDiagrams, ReadError } from '../source';
import type { Span } from '../syntax';
import type { Reading } from './builder';
import type { SequenceLanguage } from './language';
import { annotationsIn } from './placed-annotations';
import { bareLanguage, openings, sequenceLanguages } from './regions';

/** A sequence diagram. One with errors has no chart. */
export interface Found {
  readonly language: SequenceLanguage;
  readonly stretch: Stretch;
  readonly title?: string;
  readonly chart?: Chart;
}

interface Head {
  readonly language: SequenceLanguage;
  readonly at: number;
}

const otherPlantUmlHead = /^@start(?!u|ml)\w+/;
const otherMermaidHead =
  /^(?:(?:graph|flowchart(?:-elk)?|(?:class|state|er|requirement)Diagram(?:-v2)?|gantt|pie|journey|gitGraph|mindmap|timeline|kanban|zenuml|quadrantChart|C4\w+|architecture|block|packet|sankey|xychart|treemap|agentflow|eventmodeling|ishikawa|usecase|\w+-beta)(?:$|[\s;:])(?!\s*[-<]))/;
const wrapper = /^(?:<\w+ [^>]*class=["']?|\{\{[<%]\s*|[`~]{3}\s*)(?:mermaid|plantuml)\b/i;
const nearHead = /(?:^|>)(?:seq\w{0,9}[-_]?d\w{2,9}|s\w{1,9}diagram)\W?$|^sequenceDiagram\b|^@(?:st\w*|\w*uml)\b/i;

const sentence = /^[^\s;]+(?: \p{L}+){3}/u;

const otherKind = 'This is another kind of diagram.';
const strayReason = 'This looks like part of a diagram, but stands in none.';

const isDiagramFence = ({ info }: Stretch): boolean => namesDiagram(info);

/** How reST, AsciiDoc and Doxygen show the diagram of another file. */
const fileReference = new RegExp(
  String.raw`^(?:\.\.\s+${diagramName}::\s+\S|${diagramName}::\S+\[|[*/!\s]*[\\@](?:msc|plantuml)file\s)`,
  'i',
);

/** The lines that belong to no other kind of diagram. Those that do are listed. */
function withoutOtherKinds({ passedOver }: Reading, lines: readonly ContentLine[], stretch: Stretch): ContentLine[] {
  let isInOther = false;
  return lines.filter((line, index) => {
    const isWrapped = index === 0 ? isDiagramFence(stretch) : wrapper.test(lines[index - 1].text);
    const mayBegin = isWrapped || (index === 0 && lines.some(isStatement));
    if (!isInOther && (otherPlantUmlHead.test(line.text) || (mayBegin && otherMermaidHead.test(line.text)))) {
      passedOver.push({ offset: line.start, reason: otherKind });
      isInOther = true;
    }
    const isKept = !isInOther;
    if (/^(?:@end|<\/(?:div|pre)>|\{\{[<%]\s*\/)/i.test(line.text)) isInOther = false;
    return isKept;
  });
}

/** Accounts for text that no reader took. What was surely meant as a sequence diagram is an error. */
function sweep(reading: Reading, stretch: Stretch, gap: Span, isBesideDiagram: boolean): void {
  const refuse = (error: ReadError): void => void reading.errors.push(error);
  const lines = withoutOtherKinds(reading, contentLines(reading.text, gap), stretch);
  for (const { text, start } of lines)
    if (fileReference.test(text))
      reading.passedOver.push({ offset: start, reason: 'This diagram is in another file. Check that file too.' });
  const fillsFence = isDiagramFence(stretch) && gap.start === stretch.start && gap.end === stretch.end;
  const at = lines.findIndex(isStatement);
  if (fillsFence && lines.length > 0) {
    if (at >= 0 || nearHead.test(lines[0].text)) return refuse(noHead(lines[0]));
    reading.passedOver.push({ offset: lines[0].start, reason: otherKind });
  }
  if (at < 0) return;
  const above = lines.slice(Math.max(0, at - 2), at);
  const head = above.findLast(({ text }) => nearHead.test(text) || wrapper.test(text));
  if (head) return refuse(noHead(head));
  if (isBesideDiagram) return refuse(outsideDiagrams(lines[at]));
  // An end with no beginning shows that the head is misspelled.
  if (lines.slice(at + 1).some(({ text }) => /^@enduml$/i.test(text))) return refuse(noHead(above.at(-1) ?? lines[at]));
  reading.passedOver.push({ offset: lines[at].start, reason: strayReason, isStray: true });
}

const noHead = ({ text, start }: ContentLine): ReadError =>
  new ReadError(`“${text.slice(0, 40)}” does not begin a diagram. ${howDiagramsBegin}`, start);

/** Whether the heads in a stretch may be only mentioned, as in “@startuml begins every file”. */
function isProse(text: string, stretch: Stretch): boolean {
  const lines = contentLines(text, stretch);
  const beginsWithHead =
    lines[0]?.text.search(openings) === 0 && !lines[0].text.startsWith('*') && !sentence.test(lines[0].text);
  return (
    !isDiagramFence(stretch) && !beginsWithHead && !lines.some((line) => isStatement(line) || wrapper.test(line.text))
  );
}

export function headsIn(text: string, { start, end, info }: Stretch): Head[] {
  const content = text.slice(start, end);
  const heads = [...content.matchAll(openings)].map((match) => {
    const which = match.findIndex((group, index) => index > 0 && group !== undefined);
    return { language: sequenceLanguages[which - 1], at: start + match.index + match[0].length - match[which].length };
  });
  const bare = heads.length > 0 || /@start/i.test(content) ? undefined : bareLanguage(info);
  return bare ? [{ language: bare, at: start }] : heads;
}

/** Reads one diagram, and leaves its errors in the reading. A reader that gives up has read as far as `limit`. */
function readAt(
  reading: Reading,
  { language, at }: Head,
  end: number,
  limit: number,
): Pick<Found, 'chart' | 'title'> & { end: number } {
  const errorCount = reading.errors.length;
  let reached = limit;
  try {
    const { builder, end: readTo } = language.read(reading, { start: at, end });
    reached = readTo;
    // What another kind of diagram says is no error.
    if (!builder) reading.errors.length = errorCount;
    return { chart: builder?.finish(''), title: builder?.title, end: readTo };
  } catch (error) {
    if (!(error instanceof ReadError) || reading.statements.length > limits.elements) throw error;
    reading.errors.push(error);
    return { end: reached };
  }
}

function* diagramsIn(reading: Reading, stretch: Stretch, faults: Faults): Generator<Found> {
  const { text, statements, annotations, passedOver, errors } = reading;
  const { start, end } = stretch;
  const heads = headsIn(text, stretch);
  let isOnlyProse: boolean | undefined;
  const holdsOnlyProse = (): boolean => (isOnlyProse ??= isProse(text, stretch));
  let reached = start;
  let above: Found | undefined;
  // In a fence an annotation belongs to the diagram beside it, and without one it is someone's sample.
  const gatherAnnotations = (to: number, beside: Found | undefined): void => {
    const isFenced = stretch.info !== undefined;
    if (beside?.chart || !isFenced)
      annotations.push(...annotationsIn(text, { start: reached, end: to }, isFenced ? beside?.chart?.id : undefined));
  };
  for (const [index, head] of heads.entries()) {
    const { language, at } = head;
    if (at < reached) continue;
    const mention = { offset: at, reason: strayReason, isStray: true };
    if (sentence.test(text.slice(at, at + 200)) && holdsOnlyProse()) return void passedOver.push(mention);
    const [statementCount, annotationCount, errorCount] = [statements.length, annotations.length, errors.length];
    const result = readAt(reading, head, end, heads.at(index + 1)?.at ?? end);
    if (result.chart) errors.push(...faults({ start: stretch.info === undefined ? at : reached, end: result.end }));
    const isBroken = errors.length > errorCount;
    const chart = isBroken ? undefined : result.chart;
    if (!chart) [statements.length, annotations.length] = [statementCount, annotationCount];
    if (isBroken && holdsOnlyProse()) {
      errors.length = errorCount;
      return void passedOver.push(mention);
    }
    const found = chart || isBroken ? { language, stretch, title: result.title, chart } : undefined;
    sweep(reading, stretch, { start: reached, end: at }, (above ?? found) !== undefined);
    const margin = text.slice(at, result.end).search(/\S/);
    // As one kept statement, a broken diagram is safe from the edits around it.
    if (isBroken) reading.record(-1, '', { start: at, end: result.end });
    if (found) yield found;
    else if (margin >= 0) passedOver.push({ offset: at + margin, reason: otherKind });
    gatherAnnotations(at, found ?? above);
    [reached, above] = [result.end, found];
  }
  sweep(reading, stretch, { start: reached, end }, above !== undefined);
  gatherAnnotations(end, above);
}

/** Reads each sequence diagram of a text. Whatever else looks like one is an error, or is listed as passed over. */
export const findDiagrams = (reading: Reading, stretches: readonly Stretch[], faults: Faults): Found[] =>
  stretches.flatMap((stretch) => [...diagramsIn(reading, stretch, faults)]);
