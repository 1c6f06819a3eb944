import { Fault } from './allowance';

/** A place in one statement's text. */
export class Cursor {
  constructor(
    readonly text: string,
    public at = 0,
  ) {}

  get rest(): string {
    return this.text.slice(this.at);
  }

  /** Passes over what a sticky pattern matches here, and returns its first group or else all of it. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match?.at(1) ?? match?.[0];
  }

  /** Passes over a mark and the space before it, if it is next. */
  skip(mark: string): boolean {
    this.take(/\s*/y);
    const isNext = this.text.startsWith(mark, this.at);
    if (isNext) this.at += mark.length;
    return isNext;
  }

  expect(mark: string): void {
    if (!this.skip(mark)) this.fail(`“${mark}”`);
  }

  fail(wanted: string): never {
    const rest = this.rest.trim().slice(0, 20);
    throw new Fault(`${wanted} is missing ${rest ? `before “${rest}”` : 'at the end of this line'}.`);
  }

  quoted(): string | undefined {
    return this.take(/\s*("[^"]*"|'[^']*')/y)?.slice(1, -1);
  }

  /** An argument that needs no quotes. */
  bareArgument(): string {
    const from = this.at;
    for (let depth = 0; this.at < this.text.length; this.at++) {
      const character = this.text[this.at];
      if (depth === 0 && (character === ',' || character === ')')) break;
      depth += character === '(' ? 1 : character === ')' ? -1 : 0;
    }
    return this.text.slice(from, this.at).trim();
  }

  /** Reads the items between commas, up to and with the closing bracket. */
  list(readItem: () => void): void {
    if (this.skip(')')) return;
    do readItem();
    while (this.skip(','));
    this.expect(')');
  }
}
