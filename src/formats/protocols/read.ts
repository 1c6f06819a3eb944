import { lazily } from '../../basics/collections';
import { defaultArchitecture } from '../../model/document';
import type { Id } from '../../model/ids';
import { limits } from '../../model/limits';
import type { Component, ProtocolSystem } from '../../model/protocol';
import { contentLines, isStatement } from '../lookalikes';
import { addStatement, idClaimer } from '../recording';
import { outsideDiagrams, ReadError, type Memory, type Source, type Statement } from '../source';
import { protocolName, TermReader, unquoted } from './terms';

export const protocolOpening = /^[ \t\uFEFF\u00a0]*(?:component|frame)[ \t\u00a0]+[^\s=]+\s*=/im;

const firstEvent = new RegExp(String.raw`${protocolOpening.source}(?:[\s(]|#.*$)*(?:[!?]|null\b)`, 'im');

/** Program code can look like a head, so one in the midst of a text needs an event to bear it out. */
export const hasProtocols = (text: string): boolean =>
  /component|frame/i.test(text) &&
  protocolOpening.test(text) &&
  (firstEvent.test(text) || protocolOpening.test(contentLines(text, { start: 0, end: text.length }).at(0)?.text ?? ''));

const head = lazily(() => new RegExp(String.raw`(component|frame)\s+(${protocolName})\s*=`, 'iuy'));
/** A fence, or a line of words with no event and no “=” in it. */
const prose =
  /(?:```|~~~).*|(?!.*(?:=|[!?][ \t]?[\w']+[.^$]\w|[!?]\w))(?!(?:component|frame)\s+\S+\s*$)[\p{L}\p{N}<>-]\S*(?:[ \t]+\S.*|[.:,][ \t]*$)/imuy;

/** Whether a line is events without their signs: operators or dotted names, and never two plain words in a row. */
function lacksSigns(line: string): boolean {
  const code = line.replace(/#.*/, '').trim();
  return (
    /^[\p{L}\p{N}_][\p{L}\p{N}\s_.;+|*(){}^$'-]*$/u.test(code) &&
    /[;+|]|\w\.\w+(?:[*^$]|\s*\{|$)/.test(code) &&
    !/(?:^|\s)[\p{L}\p{N}'-]+\s+[\p{L}\p{N}]/u.test(code)
  );
}

export interface ProtocolHabits {
  readonly kind: 'protocols';
}

export function readProtocols(text: string, memory?: Memory): Source<ProtocolHabits> {
  const statements: Statement[] = [];
  const claim = idClaimer();
  const record = (start: number, end: number): Id =>
    addStatement(statements, { id: claim(memory?.idAt(start, end)), part: '', start, body: start, end }).id;
  const reader = new TermReader(text, record);
  const components = new Map<string, Component>();
  let frame: Component | undefined;
  while (reader.at < text.length) {
    const start = reader.at;
    const beginsLine = reader.end === 0 || /[\r\n]/.test(text.slice(reader.end, start));
    const [line] = (beginsLine ? reader.match(prose) : null) ?? [];
    if (line !== undefined) {
      if (lacksSigns(line))
        throw new ReadError('Each event needs its sign, as in “!file.open” or “?file.open”.', start);
      const stray = { text: line.trim(), start, end: start + line.length };
      if (isStatement(stray)) throw outsideDiagrams(stray);
      continue;
    }
    const [, word, written] =
      reader.match(head()) ??
      reader.expected(components.size > 0 ? '“;”, “+”, “|”, “*” or the next “component NAME =”' : '“component NAME =”');
    const [name, isFrame] = [unquoted(written), word.toLowerCase() === 'frame'];
    if (components.has(name)) throw new ReadError(`There are two protocols named ${name}.`, start);
    if (isFrame && frame) throw new ReadError(`A file has at most one frame, and ${frame.name} is one.`, start);
    if (components.size >= limits.lifelines)
      throw new ReadError(`A file has at most ${limits.lifelines} components.`, start);
    const component = { id: record(start, reader.end), name, isFrame, term: reader.read() };
    components.set(name, component);
    if (isFrame) frame = component;
  }
  const protocols: ProtocolSystem = {
    kind: 'protocols',
    id: claim(memory?.document.protocols?.id),
    name: frame?.name ?? 'Protocols',
    components: [...components.values()],
  };
  return {
    text,
    document: { architecture: defaultArchitecture, diagrams: [], protocols },
    statements,
    habits: new Map([[protocols.id, { kind: 'protocols' }]]),
  };
}
