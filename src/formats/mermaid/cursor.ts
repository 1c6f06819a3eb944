import type { Role, Token } from '../syntax';

const space = /\s/;
const isSpace = (text: string, at: number): boolean => {
  const code = text.charCodeAt(at);
  return code <= 32 ? space.test(text[at]) : code >= 0xa0 && space.test(text[at]);
};

/** Cuts one statement into tokens, from left to right. `offset` is the place of `text` in the file. */
export class Cursor {
  readonly tokens: Token[] = [];

  constructor(
    readonly text: string,
    public at: number,
    private readonly offset: number,
  ) {}

  /** Makes a token of the text up to `end`, without the space around it, and says whether there was any. */
  take(role: Role, end: number): boolean {
    const { text, offset } = this;
    let [from, to] = [this.at, end];
    while (from < to && isSpace(text, from)) from++;
    while (from < to && isSpace(text, to - 1)) to--;
    this.at = end;
    if (from < to) this.tokens.push({ role, start: offset + from, end: offset + to });
    return from < to;
  }

  /** Takes what a sticky pattern matches here. */
  accept(role: Role, pattern: RegExp): boolean {
    return this.sees(pattern) && this.take(role, pattern.lastIndex);
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** Where a global pattern next matches, or else the end of the text. */
  find(pattern: RegExp, from = this.at): number {
    pattern.lastIndex = from;
    return pattern.exec(this.text)?.index ?? this.text.length;
  }

  upTo(end: number): string {
    return this.text.slice(this.at, end);
  }

  skipSpace(): void {
    while (isSpace(this.text, this.at)) this.at++;
  }
}
