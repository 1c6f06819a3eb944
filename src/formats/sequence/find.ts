import { contentLines, isStatement } from '../lookalikes';
import { howDiagramsBegin, outsideDiagrams, ReadError } from '../source';
import type { Span } from '../syntax';
import type { Reading, SequenceBuilder, TextLine } from './builder';
import type { SequenceLanguage } from './language';
import { annotationsIn } from './placed-annotations';
import { openings, sequenceLanguages, stretchesOf, type Stretch } from './regions';

interface Found {
  readonly language: SequenceLanguage;
  readonly builder: SequenceBuilder;
}

const diagramFence = /^(?:(?:kroki-)?(?:mermaid|plantuml)|p?uml|msc(?:gen)?)$/;
const otherPlantUmlHead = /^@start(?!u|ml)\w+/;
const otherMermaidHead =
  /^(?:(?:graph|flowchart(?:-elk)?|(?:class|state|er|requirement)Diagram(?:-v2)?|gantt|pie|journey|gitGraph|mindmap|timeline|kanban|zenuml|quadrantChart|C4\w+|architecture|block|packet|sankey|xychart|treemap|agentflow|eventmodeling|ishikawa|usecase|\w+-beta)(?:$|[\s;:])(?!\s*[-<]))/;
const wrapper = /^(?:<\w+ [^>]*class=["']?|\{\{[<%]\s*|[`~]{3}\s*)(?:mermaid|plantuml)\b/i;
const nearHead = /(?:^|>)(?:seq\w{0,9}[-_]?d\w{2,9}|s\w{1,9}diagram)\W?$|^sequenceDiagram\b|^@(?:st\w*|\w*uml)\b/i;

const sentence = /^\S+(?: \p{L}+){3}/u;

const otherKind = 'This is another kind of diagram.';
const strayReason = 'This looks like part of a diagram, but stands in none.';

const isDiagramFence = ({ info = '' }: Stretch): boolean => diagramFence.test(info);

/** The lines that belong to no other kind of diagram. Those that do are listed. */
function withoutOtherKinds({ passedOver }: Reading, lines: readonly TextLine[], stretch: Stretch): TextLine[] {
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
  const lines = withoutOtherKinds(reading, contentLines(reading.text, gap, stretch.isQuoted), stretch);
  const fillsFence = isDiagramFence(stretch) && gap.start === stretch.start && gap.end === stretch.end;
  const at = lines.findIndex(isStatement);
  if (fillsFence && lines.length > 0) {
    if (at >= 0 || nearHead.test(lines[0].text)) throw noHead(lines[0]);
    reading.passedOver.push({ offset: lines[0].start, reason: otherKind });
  }
  if (at < 0) return;
  const above = lines.slice(Math.max(0, at - 2), at);
  const head = above.findLast(({ text }) => nearHead.test(text) || wrapper.test(text));
  if (head) throw noHead(head);
  if (isBesideDiagram) throw outsideDiagrams(lines[at]);
  // An end with no beginning shows that the head is misspelled.
  if (lines.slice(at + 1).some(({ text }) => /^@enduml$/i.test(text))) throw noHead(above.at(-1) ?? lines[at]);
  reading.passedOver.push({ offset: lines[at].start, reason: strayReason, isStray: true });
}

const noHead = ({ text, start }: TextLine): ReadError =>
  new ReadError(`“${text.slice(0, 40)}” does not begin a diagram. ${howDiagramsBegin}`, start);

/** Whether the heads in a stretch may be only mentioned, as in “@startuml begins every file”. */
function isProse(text: string, stretch: Stretch): boolean {
  const lines = contentLines(text, stretch, stretch.isQuoted);
  const beginsWithHead =
    lines[0]?.text.search(openings) === 0 && !lines[0].text.startsWith('*') && !sentence.test(lines[0].text);
  return (
    !isDiagramFence(stretch) && !beginsWithHead && !lines.some((line) => isStatement(line) || wrapper.test(line.text))
  );
}

function* diagramsIn(reading: Reading, stretch: Stretch): Generator<Found> {
  const { text, statements, annotations, passedOver } = reading;
  const { start, end, isQuoted, info = '' } = stretch;
  const content = text.slice(start, end);
  const bare = /@start/i.test(content) ? undefined : sequenceLanguages.find((one) => one.bareFences?.includes(info));
  const heads = bare
    ? [{ language: bare, at: start }]
    : [...content.matchAll(openings)].map((match) => {
        const which = match.findIndex((group, index) => index > 0 && group !== undefined);
        return {
          language: sequenceLanguages[which - 1],
          at: start + match.index + match[0].length - match[which].length,
        };
      });
  let isOnlyProse: boolean | undefined;
  const holdsOnlyProse = (): boolean => (isOnlyProse ??= isProse(text, stretch));
  let reached = start;
  let above: SequenceBuilder | undefined;
  // In a fence an annotation belongs to the diagram beside it, and without one it is someone's sample.
  const gatherAnnotations = (to: number, beside: SequenceBuilder | undefined): void => {
    const isFenced = stretch.info !== undefined;
    if (beside || !isFenced)
      annotations.push(...annotationsIn(text, { start: reached, end: to }, isFenced ? beside?.id : undefined));
  };
  for (const { language, at } of heads) {
    if (at < reached) continue;
    const mention = { offset: at, reason: strayReason, isStray: true };
    if (sentence.test(text.slice(at, at + 200)) && holdsOnlyProse()) return void passedOver.push(mention);
    const counts = [statements.length, annotations.length];
    let result: ReturnType<SequenceLanguage['read']>;
    try {
      result = language.read(reading, { start: at, end, isQuoted });
    } catch (error) {
      if (!(error instanceof ReadError && holdsOnlyProse())) throw error;
      [statements.length, annotations.length] = counts;
      return void passedOver.push(mention);
    }
    const { builder } = result;
    sweep(reading, stretch, { start: reached, end: at }, (above ?? builder) !== undefined);
    if (builder) yield { language, builder };
    else {
      [statements.length, annotations.length] = counts;
      const margin = text.slice(at, result.end).search(/\S/);
      if (margin >= 0) passedOver.push({ offset: at + margin, reason: otherKind });
    }
    gatherAnnotations(at, builder ?? above);
    [reached, above] = [result.end, builder];
  }
  sweep(reading, stretch, { start: reached, end }, above !== undefined);
  gatherAnnotations(end, above);
}

/** Reads each sequence diagram of a text. Whatever else looks like one is an error, or is listed as passed over. */
export function* findDiagrams(reading: Reading): Generator<Found> {
  for (const stretch of stretchesOf(reading.text)) yield* diagramsIn(reading, stretch);
}
