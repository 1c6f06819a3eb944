import { lazily } from '../../basics/collections';
import type { Id } from '../../model/ids';
import { limits } from '../../model/limits';
import type { Term } from '../../model/protocol';
import { ReadError } from '../source';
import { quote } from '../z120/spelling';

const part = String.raw`(?:[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*|'(?:[^'\r\n]|'')*')`;
export const protocolName = String.raw`${part}(?:\.${part})*`;
const eventPattern = lazily(() => new RegExp(String.raw`([!?])[ \t]*(${protocolName})([\^$]?)`, 'uy'));
const gap = /(?:\s+|#.*){0,1000}/y;

export const unquoted = (name: string): string =>
  name.replace(/'((?:[^']|'')*)'/g, (_, inner: string) => inner.replaceAll("''", "'"));

export const spellProtocolName = (name: string): string =>
  new RegExp(`^${protocolName}$`, 'u').test(name) && !name.includes("'") ? name : quote(name.replace(/\s+/g, ' '));

/** Reads protocols. From loosest to tightest: `|` and `||`, `+`, `;`, `*`. */
export class TermReader {
  at = 0;
  /** The end of the last token read. */
  end = 0;
  private depth = 0;

  /** In a contract each event is one message, where a protocol's `!i.m` is a request and its response. */
  constructor(
    readonly text: string,
    private readonly idOf: (start: number, end: number) => Id,
    private readonly isContract = false,
  ) {
    this.advance(0);
  }

  advance(to: number): void {
    this.end = to;
    for (this.at = -1; this.at < to; to = gap.lastIndex) {
      this.at = gap.lastIndex = to;
      gap.test(this.text);
    }
  }

  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.advance(pattern.lastIndex);
    return match;
  }

  private accept(symbol: string): boolean {
    const isThere = this.text.startsWith(symbol, this.at);
    if (isThere) this.advance(this.at + symbol.length);
    return isThere;
  }

  expected(what: string): never {
    const [found] = /^\S{1,40}/u.exec(this.text.slice(this.at, this.at + 80)) ?? [];
    throw new ReadError(`Expected ${what}, but found ${found ? `“${found}”` : 'the end'}.`, found ? this.at : this.end);
  }

  private deeper(): void {
    if (++this.depth > limits.nesting)
      throw new ReadError(`Protocols nest at most ${limits.nesting} deep.`, this.end - 1);
  }

  read(): Term {
    const { depth } = this;
    const operator = (): 'some' | 'par' | undefined =>
      this.accept('||') ? 'some' : this.accept('|') ? 'par' : undefined;
    let term = this.readList('alt');
    for (let kind = operator(); kind;) {
      const parts = [term, this.readList('alt')];
      let next = operator();
      for (; next === kind; next = operator()) parts.push(this.readList('alt'));
      [term, kind] = [{ kind, parts }, next];
      if (next) this.deeper();
    }
    this.depth = depth;
    return term;
  }

  private readList(kind: 'alt' | 'seq'): Term {
    const parts: Term[] = [];
    do {
      const term = kind === 'alt' ? this.readList('seq') : this.readRepeated();
      for (const inner of term.kind === kind ? term.parts : [term]) parts.push(inner);
    } while (this.accept(kind === 'alt' ? '+' : ';'));
    return parts.length === 1 ? parts[0] : { kind, parts };
  }

  private readRepeated(): Term {
    let term = this.readPrimary();
    while (this.accept('*')) if (term.kind !== 'star') term = { kind: 'star', parts: [term] };
    return term;
  }

  private readInside(close: string): Term {
    this.deeper();
    const term = close === '}' && this.text[this.at] === close ? nothingTerm : this.read();
    if (!this.accept(close)) this.expected(`an operator or “${close}”`);
    this.depth--;
    return term;
  }

  private readPrimary(): Term {
    const start = this.at;
    if (this.accept('(')) return this.readInside(')');
    if (this.match(/null\b/iy)) return nothingTerm;
    const [, sign, written, suffix] =
      this.match(eventPattern()) ?? this.expected('an event such as “!file.open” or “?file.open”');
    const [id, emits, name] = [this.idOf(start, this.end), sign === '!', unquoted(written).normalize()];
    if (this.isContract || suffix) return { kind: 'event', id, emits, name: this.isContract ? name : name + suffix };
    const body = this.accept('{') ? [this.readInside('}')] : [];
    return {
      kind: 'seq',
      parts: [
        { kind: 'event', id, emits, name: `${name}^` },
        ...body,
        { kind: 'event', id, emits: !emits, name: `${name}$` },
      ],
    };
  }
}

const nothingTerm: Term = { kind: 'seq', parts: [] };

/** Throws a `ReadError`. */
export function readContract(text: string): Term {
  const reader = new TermReader(text, (start) => start, true);
  const term = reader.read();
  return reader.at < text.length ? reader.expected('“;”, “+”, “|” or “*”') : term;
}
