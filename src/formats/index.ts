import { distinct } from '../basics/collections';
import type { Diagram, Document } from '../model/document';
import { limits } from '../model/limits';
import { Refusal } from '../model/well-formed';
import { checkFormat } from './annotations';
import { isPlainZ120, readAsZ120, tooLarge, undecodableAt, updateZ120, withDocument, writeZ120 } from './basic';
import { languageExtensions } from './extensions';
import { hostedIn } from './hosts';
import { contentLines, isStatement, isZ120Statement } from './lookalikes';
import { memoryOf } from './memory';
import { hasProtocols, protocolOpening, readProtocols, type ProtocolHabits } from './protocols/read';
import { writeSequences } from './sequence/print';
import { readSequences, type SequenceHabits } from './sequence/read';
import { bareLanguage, openings, sequenceLanguages } from './sequence/regions';
import {
  howDiagramsBegin,
  NoDiagram,
  ReadError,
  type PassedOver,
  type ReadOptions,
  type Source,
  type Written,
} from './source';
import { spliceSequences } from './splices';
import { readZ120, type Habits } from './z120/read';

export { emptySource, readReference, sourceFor, tooLarge, writeZ120 } from './basic';

export type DocumentSource = Source<Habits> | Source<SequenceHabits> | Source<ProtocolHabits>;

const z120 = { id: 'z120', name: 'Z.120', extensions: languageExtensions.z120 } as const;

export const languages = [z120, ...sequenceLanguages] as const;
export type Language = (typeof languages)[number];

const isSequences = (source: DocumentSource): source is Source<SequenceHabits> =>
  source.habits.values().next().value?.kind === 'sequence';

const isProtocols = (source: DocumentSource): source is Source<ProtocolHabits> =>
  source.document.protocols !== undefined;

/** The language of a source's first diagram. */
export const languageOf = (source: DocumentSource): Language =>
  isSequences(source) ? [...source.habits.values()][0].language : z120;

const z120Opening =
  /^[ \t\uFEFF\u00a0]*(?:\/\*.*\*\/\s*)?(?:mscdocument\s+\S|(?:(?:virtual|redefined|finalized)\s+)?(?:sub)?msc\s+[^\s{<=-][^\r\n]*;)|(?:^|;)[ \t\u00a0]*endmsc\s*;/im;
/** What every such opening contains. A word is found many times sooner than a line's start. */
const z120Word = /msc(?:document|\s+[^\s{]|\s*;)/i;
const z120Head = /^mscdocument\s|^(?:sub)?msc\s+(?:'[^']*'|[^\s{;]+)\s*(?:[;(]|comment\s|related\s|$)/i;

/** Where the first diagram in Mermaid, PlantUML or mscgen seems to begin, or -1. */
function sequenceOffset(text: string): number {
  const { masked, stretches } = hostedIn(text);
  const head = masked.search(openings);
  return head >= 0 ? head : (stretches.find(({ info }) => bareLanguage(info))?.start ?? -1);
}

/** Whether a text has anything that looks like a diagram. */
export const hasDiagram = (text: string): boolean =>
  [z120Opening, protocolOpening].some((pattern) => text.search(pattern) >= 0) || sequenceOffset(text) >= 0;

/** A sentence can begin like a head, so one in the midst of a text needs a statement to bear it out. */
function z120Offset(text: string): number {
  const offset = z120Word.test(text) ? text.search(z120Opening) : -1;
  if (offset < 0 || /;\s*endmsc\s*;/i.test(text)) return offset;
  const lines = contentLines(text, { start: 0, end: text.length });
  return lines.some(isZ120Statement) || (lines.length > 0 && z120Head.test(lines[0].text)) ? offset : -1;
}

/** Whether a text is in Mermaid, PlantUML or mscgen, even if it cannot be read. */
export function isSequenceText(text: string): boolean {
  const [z120At, otherAt] = isPlainZ120(text) ? [0, -1] : [z120Offset(text), sequenceOffset(text)];
  return otherAt >= 0 && (z120At < 0 || otherAt <= z120At);
}

/** Whatever a text's encoding is, its ASCII shows whether it holds a diagram. */
function notUtf8(text: string, offset: number): ReadError {
  const message = 'This is not UTF-8 text. Save the file as UTF-8 and open it again.';
  try {
    readSource(text.replace(/[\0\uFFFD]/g, ''));
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    if (error instanceof NoDiagram) return new NoDiagram(error.passedOver, message, offset);
  }
  return new ReadError(message, offset);
}

/** Statements whose head was left out, as a documentation tool may allow, are pointed at. */
function noDiagram(text: string, passedOver: readonly PassedOver[] = []): NoDiagram {
  const start = passedOver.find(({ isStray }) => isStray)?.offset;
  if (start === undefined || !contentLines(text, { start, end: text.length }).slice(0, 1).some(isStatement))
    return new NoDiagram(passedOver);
  const message = `There is no sequence diagram here, only statements with no head above them. ${howDiagramsBegin}`;
  return new NoDiagram(passedOver, message, start);
}

/**
 * Reads a text in whatever language it is. Throws a `ReadError` if no diagram of it can be read, and else lists the
 * errors in the source. Elements that `previous` also had keep their ids.
 */
export function readSource(
  text: string,
  previous?: DocumentSource,
  options: ReadOptions | undefined = previous?.options,
): DocumentSource {
  if (isPlainZ120(text)) return readAsZ120(text, previous);
  if (text.length > limits.characters) throw tooLarge();
  const undecodable = undecodableAt(text);
  if (undecodable >= 0) throw notUtf8(text, undecodable);
  const z120At = z120Offset(text);
  const otherAt = z120At >= 0 || hasProtocols(text) ? sequenceOffset(text) : 0;
  const memory = previous && memoryOf(previous, text);
  if (z120At < 0 && otherAt < 0) return readProtocols(text, memory);
  checkFormat(text);
  if (z120At >= 0 && otherAt >= 0 && text.includes('```')) {
    throw new ReadError(
      'A file cannot hold Z.120 beside diagrams in other languages. Move this to a file of its own.',
      z120At,
    );
  }
  if (z120At >= 0 && (otherAt < 0 || z120At < otherAt)) return readZ120(text, memory);
  const source = readSequences(text, memory, options);
  if (source.document.diagrams.length > 0) return source;
  // A Z.120 head that lacks its semicolon deserves that reader's message.
  if (/^\s*msc(?:document)?\s+\S+\s*$/i.test(text) || (/^\s*msc\s/i.test(text) && source.passedOver?.length))
    return readZ120(text, memory);
  throw noDiagram(text, source.passedOver);
}

/** The source of an edited document, in which only the edit's own lines differ. Throws a `Refusal` otherwise. */
export function updateSource(source: DocumentSource, document: Document): DocumentSource {
  if (isProtocols(source)) throw new Refusal('Behavior protocols are edited as text.');
  if (!isSequences(source)) return updateZ120(source, document);
  const spliced = spliceSequences(source, document);
  if (spliced.document.architecture.channels !== document.architecture.channels)
    throw new Refusal('Channels for the whole file are set in the text, outside its diagrams.');
  return withDocument(spliced, document);
}

/** A document written anew in some language, with a list of what that cannot express. */
export function convert(source: DocumentSource, id: string, chosen?: Diagram): Written {
  const { document } = source;
  if (isProtocols(source)) throw new Refusal('Behavior protocols cannot be written as sequence diagrams.');
  const target = sequenceLanguages.find((language) => language.id === id);
  if (!target && !isSequences(source)) return { text: source.text, lost: [] };
  const { text, lost } = target ? writeSequences(document, target, chosen) : writeZ120(document);
  return {
    text,
    lost: distinct([...lost, ...(source.leftOut ?? []), ...(source.errors ? ['diagrams with errors'] : [])]),
  };
}
