import { ReadError } from '../source';

export type TokenKind = 'name' | 'string' | 'symbol' | 'end';

export interface Comment {
  readonly start: number;
  readonly end: number;
}

const asciiName = new Uint8Array(128).map((_, code) => Number(/[\w.$`\\|~^]/.test(String.fromCharCode(code))));
const statementWord = /^(?:in|out|action|label|(?:start|stop)timer|timeout|(?:end)?(?:msc|instance|concurrent))$/;
const space = /\s/;
const [apostrophe, quotationMark, slash, star, hyphen] = [...`'"/*-`].map((character) => character.charCodeAt(0));

const unclosed = (quote: string): string => `This text has no closing ${quote}.`;

const isSpace = (code: number): boolean => code <= 32 || (code > 127 && space.test(String.fromCharCode(code)));
const isName = (code: number): boolean => (code < 128 ? asciiName[code] === 1 : code >= 128 && !isSpace(code));

/**
 * Z.120's tokens, one at a time. Real files use keywords as names (`out in to text`), so the scanner
 * reserves no word and the reader decides by place.
 */
export class Scanner {
  kind: TokenKind = 'end';
  /** A name or symbol as written, or a string without its quotes. */
  value = '';
  /** A name in lower case, or a symbol; empty for a string, which is never a keyword. */
  word = '';
  start = 0;
  end = 0;
  previousEnd = 0;
  /** The start of a string in this statement that seems to run on to the opening quote of another. */
  private runaway: number | undefined;

  constructor(
    readonly text: string,
    readonly onComment?: (comment: Comment) => void,
  ) {}

  seek(offset: number): void {
    this.end = offset;
    this.runaway = undefined;
    this.next();
  }

  next(): void {
    const { text } = this;
    this.previousEnd = this.end;
    if (this.word === ';') this.runaway = undefined;
    const start = (this.start = this.skipGap(this.end, this.onComment));
    const code = text.charCodeAt(start);
    if (start >= text.length) {
      this.kind = 'end';
      this.value = this.word = '';
      this.end = start;
    } else if (isName(code)) {
      let end = start + 1;
      for (let next = text.charCodeAt(end); isName(next) || (next === hyphen && isName(text.charCodeAt(end + 1)));) {
        next = text.charCodeAt(++end);
      }
      this.kind = 'name';
      this.value = text.slice(start, (this.end = end));
      this.word = this.value.toLowerCase();
    } else if (code === apostrophe || code === quotationMark) {
      this.readString(text[start]);
    } else {
      this.kind = 'symbol';
      this.value = this.word = text[start];
      this.end = start + 1;
    }
  }

  private readString(quote: string): void {
    const { text, start } = this;
    let close = text.indexOf(quote, start + 1);
    while (close >= 0 && text[close + 1] === quote) close = text.indexOf(quote, close + 2);
    if (close < 0) this.fail(unclosed(quote));
    this.kind = 'string';
    this.value = this.plainBreaks(text.slice(start + 1, close).replaceAll(quote + quote, quote));
    this.word = '';
    this.end = close + 1;
    const lineEnd = this.value.indexOf('\n');
    if (lineEnd >= 0 && (isName(text.charCodeAt(this.end)) || this.value.lastIndexOf(';', lineEnd) >= 0))
      this.runaway ??= start;
  }

  /** The offset of the first character from `offset` on that is neither space nor comment. */
  skipGap(offset: number, onComment?: (comment: Comment) => void): number {
    const { text } = this;
    for (let at = offset; ;) {
      const code = text.charCodeAt(at);
      if (isSpace(code)) {
        at++;
        continue;
      }
      const second = code === slash ? text.charCodeAt(at + 1) : 0;
      if (second !== star && second !== slash) return at;
      const start = at;
      if (second === star) {
        at = text.indexOf('*/', at + 2) + 2;
        if (at < 2) this.fail('This comment has no closing */.', start);
      } else {
        while (at < text.length && text[at] !== '\n' && text[at] !== '\r') at++;
      }
      onComment?.({ start, end: at });
    }
  }

  /** The first character of the token after this one. */
  peek(): string {
    return this.text.charAt(this.skipGap(this.end));
  }

  at(word: string): boolean {
    return this.word === word;
  }

  get atName(): boolean {
    return this.kind === 'name' || this.kind === 'string';
  }

  get atEnd(): boolean {
    return this.kind === 'end';
  }

  accept(word: string): boolean {
    if (this.word !== word) return false;
    this.next();
    return true;
  }

  expect(word: string): void {
    if (!this.accept(word)) this.expected(`“${word}”`);
  }

  name(what: string): string {
    if (!this.atName) this.expected(what);
    const { value } = this;
    this.next();
    return value;
  }

  names(what: string, separator = ','): string[] {
    const names = [this.name(what)];
    while (this.accept(separator)) names.push(this.name(what));
    return names;
  }

  /** The text from `start` through the last token read. */
  since(start: number): string {
    return this.plainBreaks(this.text.slice(start, Math.max(start, this.previousEnd)));
  }

  /** A file's kind of line break is no part of what it says. */
  protected plainBreaks(text: string): string {
    return text.replace(/\r\n?/g, '\n');
  }

  /** Reads a parenthesised group as written. */
  group(): string {
    const { start } = this;
    let depth = 0;
    do {
      if (this.atEnd) this.fail('This “(” has no closing “)”.', start);
      depth += Number(this.at('(')) - Number(this.at(')'));
      this.next();
    } while (depth > 0);
    return this.since(start);
  }

  /** Whether a line break stands between the last token and this one. */
  get onNewLine(): boolean {
    return /[\r\n]/.test(this.text.slice(this.previousEnd, this.start));
  }

  /** Reads as written up to a semicolon or one of the given words. A missing semicolon swallows no statement. */
  until(stops: ReadonlySet<string>): string {
    const { start } = this;
    while (!this.atEnd && !this.at(';') && !stops.has(this.word) && !statementWord.test(this.word)) {
      if (this.kind === 'name' && this.onNewLine && /^\s*:(?!=)/.test(this.text.slice(this.end, this.end + 9))) break;
      if (this.at('(')) this.group();
      else this.next();
    }
    return this.since(start);
  }

  expected(what: string): never {
    const found = this.atEnd
      ? 'the end of the file'
      : `“${this.text.slice(this.start, Math.min(this.end, this.start + 40))}”`;
    // A missing word belongs on the line where it is missing, not on the next statement's.
    const onLaterLine = this.previousEnd > 0 && this.onNewLine;
    return this.fail(
      `Expected ${what}, but found ${found}.`,
      onLaterLine || this.atEnd ? this.previousEnd : this.start,
    );
  }

  fail(message: string, offset: number = this.start): never {
    const { runaway, text } = this;
    throw runaway === undefined ? new ReadError(message, offset) : new ReadError(unclosed(text[runaway]), runaway);
  }
}
