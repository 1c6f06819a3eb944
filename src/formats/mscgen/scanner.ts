import type { Span } from '../syntax';

export interface Lexeme extends Span {
  /** `unclosed` is a string or comment that lacks its end, up to the end of its line. */
  readonly kind: 'word' | 'string' | 'symbol' | 'unclosed' | 'end';
  readonly text: string;
  /** The comments between it and the one before. */
  readonly comments: readonly Span[];
}

const space = /\s*/y;
const restOfLine = /[^\r\n]*/y;
const symbol =
  /<<=>>|<<>>|<[-=:]>|=>>|<<=|\.\.\.|---|\|\|\||[-=:>]>|<[-=:<]|-[xX](?!\w)|[xX]-(?![->]|[xX]\s)|--|==|\.\.|::/y;
const word = /[\p{L}\p{N}_]+(?:\.\d+)?/uy;
const plainCharacters = /[^"\\]*/y;
const anyCharacter = /[^]/uy;
const afterValue = /\s*(?:[,;\]#]|\/[/*]|$)/y;

/** Cuts mscgen's text into words, strings and symbols. `offset` is the place of `text` in the file. */
export class Scanner {
  private at = 0;
  /** Where the last searches for the end of a string and of a comment arrived, so that none is repeated. */
  private quoteAt = 0;
  private commentEndAt = 0;

  constructor(
    private readonly text: string,
    private readonly offset: number,
  ) {}

  private endOf(pattern: RegExp, from = this.at): number | undefined {
    pattern.lastIndex = from;
    return pattern.test(this.text) ? pattern.lastIndex : undefined;
  }

  private lineEnd(): number {
    return this.at + this.text.slice(this.at, this.endOf(restOfLine)).trimEnd().length;
  }

  private commentEnd(): number | undefined {
    const { text, at } = this;
    if (text[at] === '#' || text.startsWith('//', at)) return this.lineEnd();
    if (!text.startsWith('/*', at)) return undefined;
    if (this.commentEndAt >= 0) this.commentEndAt = text.indexOf('*/', at + 2);
    return this.commentEndAt < 0 ? undefined : this.commentEndAt + 2;
  }

  /** A string may span lines. But if it then ends where no value can, its own quotation mark was forgotten. */
  private stringEnd(): number | undefined {
    const { text, at } = this;
    if (this.quoteAt <= at) {
      let end = this.endOf(plainCharacters, at + 1) as number;
      while (text[end] === '\\') end = this.endOf(plainCharacters, end + 2) ?? text.length;
      this.quoteAt = end;
    }
    const end = this.quoteAt + 1;
    if (end > text.length) return undefined;
    return this.endOf(afterValue, end) !== undefined || !/[\r\n]/.test(text.slice(at, end)) ? end : undefined;
  }

  /** Moves past the next lexeme. */
  private scan(): Lexeme['kind'] {
    const { text, at } = this;
    if (at >= text.length) return 'end';
    if (text[at] === '"' || text.startsWith('/*', at)) {
      const end = text[at] === '"' ? this.stringEnd() : undefined;
      this.at = end ?? this.lineEnd();
      return end ? 'string' : 'unclosed';
    }
    const symbolEnd = this.endOf(symbol);
    const wordEnd = symbolEnd ? undefined : this.endOf(word);
    this.at = wordEnd ?? symbolEnd ?? this.endOf(anyCharacter) ?? at;
    return wordEnd ? 'word' : 'symbol';
  }

  next(): Lexeme {
    const { text, offset } = this;
    const comments: Span[] = [];
    for (;;) {
      this.at = this.endOf(space) ?? this.at;
      const end = this.commentEnd();
      if (end === undefined) break;
      comments.push({ start: offset + this.at, end: offset + end });
      this.at = end;
    }
    const start = this.at;
    const kind = this.scan();
    return { kind, text: text.slice(start, this.at), start: offset + start, end: offset + this.at, comments };
  }
}
