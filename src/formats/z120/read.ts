import { firstIndex } from '../../basics/collections';
import type { Diagram, Expression } from '../../model/document';
import type { Id } from '../../model/ids';
import { readAnnotations } from '../annotations';
import { contentLines, isStatement } from '../lookalikes';
import { NoDiagram, outsideDiagrams, type Memory, type Source } from '../source';
import { ChartReader, type ChartHabits } from './read-chart';
import { isEventWord } from './read-event';
import { readGraph, type GraphHabits } from './read-graph';
import { readExpression } from './read-parts';
import { Reader } from './reader';
import { Scanner } from './scanner';

export type Habits = ChartHabits | GraphHabits;

const commentOnly = new Set(['comment']);
const headEnds = new Set(['comment', 'offset']);
const declarationWords = new Set(
  'inst msg timer language data using wildcards variables parenthesis nestable nonnestable equalpar escape text'.split(
    ' ',
  ),
);
const diagramWords = new Set(['msc', 'submsc', 'virtual', 'redefined', 'finalized']);

/** Looks ahead to the first statement that only a graph or only a chart can have. */
function isGraphBody({ text, start }: Reader): boolean {
  const scanner = new Scanner(text);
  let beginsStatement = true;
  for (scanner.seek(start); !scanner.atEnd && !scanner.at('endmsc'); scanner.next()) {
    const { word } = scanner;
    if (beginsStatement && !/[:,]/.test(scanner.peek())) {
      if (word === 'initial' || word === 'expr' || word === 'final' || word === 'connect') return true;
      if (word === 'instance' || isEventWord(word)) return false;
    }
    beginsStatement = word === ';' || word === ':';
  }
  return false;
}

function readDiagram(reader: Reader, remembered: ReadonlyMap<Id, Diagram>): [Diagram, Habits] {
  const { start } = reader;
  if (!reader.accept('msc') && !reader.accept('submsc')) {
    reader.next();
    reader.expect('msc');
  }
  let name = reader.name('the name of the diagram');
  while (
    reader.kind === 'name' &&
    !headEnds.has(reader.word) &&
    !reader.at('inst') &&
    !reader.onNewLine &&
    reader.peek() !== ':'
  ) {
    name += ` ${reader.name('a name')}`;
  }
  const parameters = reader.at('(') || reader.at('offset') ? reader.until(commentOnly) : undefined;
  reader.endStatement();
  const head = { id: reader.recordElement(start), name, parameters, comment: reader.comment };
  const old = remembered.get(head.id);
  const result = isGraphBody(reader)
    ? readGraph(reader, head, old?.kind === 'graph' ? old : undefined)
    : new ChartReader(reader, head, old?.kind === 'chart' ? old : undefined).read();
  const end = reader.start;
  reader.next();
  closeAtTopLevel(reader, head.id, ':end', end);
  return result;
}

const nextHead = /^[ \t]*(?:mscdocument|msc)\s+(?:[^\s;]+|'[^\n']*')\s*(?:;|\(|\/\*|comment\s|related\s)/gim;
const z120End = /(?<![`\w])endmsc\s*;/i;

/** The offset of the next diagram or document, if only prose stands between `from` and it. */
function skipProse(text: string, from: number): number | undefined {
  nextHead.lastIndex = from;
  const to = nextHead.exec(text)?.index ?? text.length;
  const lines = contentLines(text, { start: from, end: to });
  // With an end in it, this is a diagram whose head the reader can say more about.
  if (lines.some((line) => z120End.test(line.text))) return undefined;
  const stray = lines.find(isStatement);
  if (stray) throw outsideDiagrams(stray);
  return to;
}

function beginsStatement(line: string): boolean {
  const word = /^\w*/.exec(line)?.[0].toLowerCase() ?? '';
  if (/^(?:(?:end)?mscdocument|(?:sub)?msc)$/.test(word) || /^(?:utilities|reference\s+\S+)\s*$/i.test(line))
    return true;
  return (diagramWords.has(word) || declarationWords.has(word) || word === 'reference') && line.includes(';');
}

/** Moves on from a top-level statement. Prose may follow, and its apostrophes begin no strings. */
function passProse(reader: Reader): void {
  const { text } = reader;
  const start = reader.skipGap(reader.end, reader.onComment);
  const [line] = text.slice(start, start + 500).split(/[\r\n]/, 1);
  reader.seek(beginsStatement(line) ? start : (skipProse(text, start) ?? start));
}

/** Records a statement whose semicolon is the current token, and passes any prose after it. */
function closeAtTopLevel(reader: Reader, id: Id, part: string, start: number): void {
  if (reader.accept('comment')) reader.name('the comment in quotes');
  if (!reader.at(';')) reader.expected('“;”');
  reader.previousEnd = reader.end;
  reader.record(id, part, start);
  passProse(reader);
}

export function readZ120(text: string, memory?: Memory): Source<Habits> {
  const reader = new Reader(text, memory);
  const remembered = new Map(memory?.document.diagrams.map((diagram) => [diagram.id, diagram]));
  const diagrams: Diagram[] = [];
  const habits = new Map<Id, Habits>();
  let headed = false;
  const extents: { id: Id; start: number; end: number }[] = [];
  passProse(reader);
  while (!reader.atEnd) {
    const { word, start } = reader;
    if (diagramWords.has(word)) {
      const [diagram, habit] = readDiagram(reader, remembered);
      diagrams.push(diagram);
      extents.push({ id: diagram.id, start, end: reader.statements[reader.statements.length - 1].end });
      habits.set(diagram.id, habit);
    } else if (word === 'mscdocument') {
      reader.next();
      reader.name('the name of the document');
      while (!reader.at(';') && !reader.at('comment') && !reader.at('msc') && !reader.atEnd) reader.next();
      reader.endStatement();
      reader.record(headed ? -1 : 0, ':document', start);
      headed = true;
    } else if (word === 'endmscdocument') {
      reader.next();
      closeAtTopLevel(reader, -1, '', start);
    } else if (declarationWords.has(word)) reader.keep();
    else if (word === 'utilities' || word === 'reference') {
      reader.next();
      if (word === 'reference') reader.name('the name of a diagram');
      reader.accept(';');
      reader.record(-1, '', start);
    } else reader.fail(`Expected “msc” and a name, but found “${reader.value.slice(0, 40)}”.`);
  }
  if (!headed && diagrams.length === 0) throw new NoDiagram();
  const annotations = reader.annotations.map((annotation) => {
    const around = extents.at(firstIndex(extents.length, (at) => extents[at].end > annotation.start));
    return around && around.start < annotation.start ? { ...annotation, diagram: around.id } : annotation;
  });
  const { statements, document } = readAnnotations(text, annotations, reader.statements, diagrams, memory);
  return { text, document, statements, habits };
}

/** Reads a reference expression on its own, as typed into a field. */
export function readReferenceText(text: string): Expression {
  const reader = new Reader(text);
  reader.next();
  const expression = readExpression(reader);
  if (!reader.atEnd) reader.expected('“alt”, “par” or “seq”');
  return expression;
}
