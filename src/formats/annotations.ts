import { firstIndex } from '../model/collections';
import {
  bufferKinds,
  channelKinds,
  defaultArchitecture,
  type Acceptance,
  type Architecture,
  type Diagram,
  type Document,
  type Mutable,
} from '../model/document';
import type { Id } from '../model/ids';
import type { Contract } from '../model/protocol';
import type { Line } from './patch';
import { protocolName, readContract, spellProtocolName, unquoted } from './protocols/terms';
import { RemarkReader, remarkWords, withRemarks } from './remarks';
import { ReadError, type Memory, type Statement } from './source';
import { Scanner } from './z120/scanner';
import { spell } from './z120/spelling';

// What no language can say goes into comments that begin `mscope:`. Their words are spelled as in Z.120.

const formatVersion = 1;

export interface Annotation {
  readonly start: number;
  readonly end: number;
  /** What follows `mscope:`. */
  readonly text: string;
}

export const firstWord = ({ text }: Annotation): string => text.trim().split(/\s/, 1)[0].toLowerCase();

/** Reads an annotation after its first word. Faults are reported at the annotation. */
export function readAnnotation<Value>({ text, start }: Annotation, read: (words: Scanner) => Value): Value {
  try {
    const words = new Scanner(text);
    words.next();
    words.next();
    const value = read(words);
    if (!words.atEnd) words.expected('nothing more');
    return value;
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    throw new ReadError(error.message.replace('the end of the file', 'the end of the annotation'), start);
  }
}

/** Refuses a newer format before anything else, since its text may not read at all. */
export function checkFormat(text: string): void {
  const match = /(?:\/[*/]|%%|['#])\s*mscope:\s*format\s+(\d+)/i.exec(text);
  if (match && Number(match[1]) > formatVersion) {
    throw new ReadError(
      `This file has format ${match[1]}, and this mscope reads up to format ${formatVersion}. Update mscope to open it.`,
      match.index,
    );
  }
}

function oneOf<Kind extends string>(words: Scanner, kinds: readonly Kind[]): Kind {
  return kinds.find((candidate) => words.accept(candidate)) ?? words.expected(`one of ${kinds.join(', ')}`);
}

const linkPart = ({ from, to }: { from: string; to: string }): string => `:channel ${spell(from)} ${spell(to)}`;

/** An annotation is about the statement that it shares a line with, else the next one. */
function subjectOf({ start }: Annotation, source: string, statements: readonly Statement[]): Id {
  const index = firstIndex(statements.length, (at) => statements[at].start > start);
  const previous = statements[index - 1] as Statement | undefined;
  const target =
    previous && previous.id > 0 && !/[\r\n]/.test(source.slice(previous.end, start)) ? previous : statements.at(index);
  if (!target || target.id <= 0) throw new ReadError('This must stand directly above what it is about.', start);
  return target.id;
}

function readContractAnnotation({ text, start }: Annotation): Contract {
  const [, name, protocol] = new RegExp(String.raw`^\s*contract\s+(${protocolName})\s*=(.*)$`, 'isu').exec(text) ?? [];
  if (!name)
    throw new ReadError('Name the lifeline and its protocol, as in “contract Server = (?request ; !reply)*”.', start);
  const contract = { lifeline: unquoted(name), text: protocol.trim().replace(/\s+/g, ' ') };
  try {
    readContract(contract.text);
  } catch (error) {
    throw error instanceof ReadError ? new ReadError(`In this contract: ${error.message}`, start) : error;
  }
  return contract;
}

function readAcceptance({ text, start }: Annotation, element: Id): Acceptance {
  const [, check, reason] = /^\s*accept\s+([a-z-]+):?\s+(\S.*)$/is.exec(text) ?? [];
  if (!reason)
    throw new ReadError('Name the check and give a reason, as in “accept race: the server buffers data”.', start);
  return { element, check: check.toLowerCase(), reason: reason.trim() };
}

/**
 * Reads the annotations that no statement has taken, and returns all statements in text order with these among them.
 * One that is not understood could hide a fault, so it is an error.
 */
export function readAnnotations(
  source: string,
  annotations: readonly Annotation[],
  read: Statement[],
  diagrams: readonly Diagram[],
  memory: Memory | undefined,
): { document: Document; statements: Statement[] } {
  let remarks: RemarkReader | undefined;
  const inOrder = (all: Statement[]): Statement[] => all.sort((one, other) => one.start - other.start);
  const architecture: Mutable<Architecture> = { ...defaultArchitecture };
  const links = new Map<string, Architecture['links'][number]>();
  const buffers = new Map<string, Architecture['buffers'][number]>();
  const acceptances: Acceptance[] = [];
  const contracts = new Map<string, Contract>();
  inOrder(read);
  const readSetting = (word: string, words: Scanner): string => {
    if (word === 'format') words.name('a number');
    else if (word === 'channels') architecture.channels = oneOf(words, channelKinds);
    else if (word === 'channel') {
      const from = words.name('the sender');
      words.expect('-');
      words.expect('>');
      const link = { from, to: words.name('the receiver'), kind: oneOf(words, channelKinds) };
      links.set(linkPart(link), link);
      return linkPart(link);
    } else if (word === 'buffer') {
      const buffer = { lifeline: words.name('a lifeline'), kind: oneOf(words, bufferKinds) };
      buffers.set(buffer.lifeline, buffer);
      return `:buffer ${buffer.lifeline}`;
    } else
      words.fail(
        `“${word}” is not an annotation that can stand here. Use channels, channel, buffer, contract, accept, ${remarkWords.join(', ')}.`,
      );
    return `:${word}`;
  };
  const own = annotations.map((annotation): Statement => {
    const { start, end } = annotation;
    const word = firstWord(annotation);
    if (word === 'contract') {
      const contract = readContractAnnotation(annotation);
      contracts.set(contract.lifeline, contract);
      return { id: 0, part: `:contract ${contract.lifeline}`, start, body: start, end };
    }
    if (remarkWords.includes(word)) {
      const [id, reader] = [
        subjectOf(annotation, source, read),
        (remarks ??= new RemarkReader(diagrams, memory?.document)),
      ];
      return { id, part: readAnnotation(annotation, (words) => reader.read(word, words, id)), start, body: start, end };
    }
    if (word !== 'accept')
      return { id: 0, part: readAnnotation(annotation, (words) => readSetting(word, words)), start, body: start, end };
    const acceptance = readAcceptance(annotation, subjectOf(annotation, source, read));
    acceptances.push(acceptance);
    return { id: acceptance.element, part: `:accept ${acceptance.check}`, start, body: start, end };
  });
  // An annotation inside a statement is part of that statement's text.
  let reached = 0;
  return {
    document: {
      architecture: { ...architecture, links: [...links.values()], buffers: [...buffers.values()] },
      acceptances: acceptances.length > 0 ? acceptances : undefined,
      contracts: contracts.size > 0 ? [...contracts.values()] : undefined,
      diagrams,
    },
    statements: inOrder(read.concat(own)).filter(({ start, end }) => start >= reached && (reached = end) > 0),
  };
}

/** Makes a comment of an annotation's text. */
export type Commenter = (text: string) => string;

export function settingLines(
  { architecture: { channels, links, buffers }, contracts = [] }: Document,
  comment: Commenter,
  depth = 0,
): Line[] {
  const line = (part: string, text: string): Line => ({ id: 0, part, body: comment(text), prefix: null, depth });
  return [
    line(':format', `format ${formatVersion}`),
    line(':channels', `channels ${channels}`),
    ...links.map((link) => line(linkPart(link), `channel ${spell(link.from)} -> ${spell(link.to)} ${link.kind}`)),
    ...buffers.map(({ lifeline, kind }) => line(`:buffer ${lifeline}`, `buffer ${spell(lifeline)} ${kind}`)),
    ...contracts.map(({ lifeline, text }) =>
      line(`:contract ${lifeline}`, `contract ${spellProtocolName(lifeline)} = ${text}`),
    ),
  ];
}

export const withAcceptances = (
  lines: readonly Line[],
  { acceptances = [] }: Document,
  comment: Commenter,
): readonly Line[] =>
  withRemarks(
    lines,
    acceptances.map(({ element, check, reason }) => ({
      element,
      part: `:accept ${check}`,
      text: `accept ${check}: ${reason.replace(/\s+/g, ' ')}`,
    })),
    comment,
  );
