import {
  channelKey,
  faultKinds,
  nameText,
  verbs,
  type EventPattern,
  type FaultKind,
  type Faults,
  type RuleTerms,
} from '../model/event-rules';
import { limits } from '../model/limits';
import { ReadError } from './source';

// The words of `mscope: rule …` and `mscope: faults …`.

interface Word {
  readonly text: string;
  readonly isQuoted: boolean;
}

const wordPattern = /"((?:[^"]|"")*)"|'((?:[^']|'')*)'|“([^”]*)”|->|(?:(?!->)[^\s"“])+|\S/g;

/** The words of an annotation after its first. Faults are reported at the annotation, with an example. */
class Words {
  private readonly words: Word[];
  private at = 1;

  constructor(
    text: string,
    private readonly offset: number,
    private readonly example: string,
  ) {
    this.words = [...text.matchAll(wordPattern)].map(([whole, double, single, curly]) => {
      const inner: string | undefined = double?.replaceAll('""', '"') ?? single?.replaceAll("''", "'") ?? curly;
      if (inner === undefined && /^["'“]/.test(whole)) this.fail('A quotation mark is not closed.');
      return { text: inner ?? whole, isQuoted: inner !== undefined };
    });
  }

  private fail(message: string): never {
    throw new ReadError(`${message} An example: ${this.example}`, this.offset);
  }

  expected(what: string): never {
    const found = this.words.at(this.at);
    return this.fail(`Expected ${what}, but found ${found ? `“${found.text}”` : 'the end of the annotation'}.`);
  }

  private isAt(keyword: string, ahead = 0): boolean {
    const word = this.words.at(this.at + ahead);
    return word?.isQuoted === false && word.text.toLowerCase() === keyword;
  }

  has(keyword: string): boolean {
    return this.words.some((_, ahead) => this.isAt(keyword, ahead));
  }

  accept(phrase: string): boolean {
    const keywords = phrase.split(' ');
    const isThere = keywords.every((keyword, ahead) => this.isAt(keyword, ahead));
    if (isThere) this.at += keywords.length;
    return isThere;
  }

  /** A name in quotes, or else the words up to one of `ends`. */
  name(what: string, ends: readonly string[]): string {
    const first = this.words.at(this.at);
    if (!first || this.isAt('->')) this.expected(what);
    const length = first.isQuoted
      ? 1
      : this.words.slice(this.at).findIndex((_, ahead) => ahead > 0 && ends.some((end) => this.isAt(end, ahead)));
    const taken = this.words.slice(this.at, (this.at += Math.max(length, 1)));
    return taken.map(({ text }) => text).join(' ');
  }

  label(): string {
    return this.words.at(this.at)?.isQuoted ? this.words[this.at++].text : this.expected('a label in quotes');
  }

  count(): number {
    const text = this.words.at(this.at)?.text ?? '';
    if (!/^\d+$/.test(text) || Number(text) > limits.count) this.expected(`a whole number up to ${limits.count}`);
    this.at++;
    return Number(text);
  }

  ending<Value>(value: Value, orElse = ''): Value {
    return this.at < this.words.length ? this.expected(`${orElse}nothing more`) : value;
  }
}

function readPattern(words: Words): EventPattern {
  const lifeline = words.name('a lifeline', verbs);
  const verb = verbs.find((one) => words.accept(one)) ?? words.expected('“sends”, “receives” or “does”');
  return { lifeline, verb, label: words.label() };
}

export function readRule(text: string, offset: number): RuleTerms {
  const words = new Words(text, offset, 'rule Bank receives "debit*" at most 1');
  const isNever = words.accept('never');
  const first = readPattern(words);
  if (isNever) {
    if (!words.accept('then')) return words.ending({ form: 'never', first }, '“then” or ');
    const second = readPattern(words);
    if (!words.accept('without')) return words.ending({ form: 'never', first, second }, '“without” or ');
    return words.ending({ form: 'never', first, second, without: readPattern(words) });
  }
  if (words.accept('at most')) return words.ending({ form: 'at-most', first, count: words.count() });
  if (words.accept('before')) return words.ending({ form: 'before', first, second: readPattern(words) });
  if (!words.accept('leads to')) words.expected('“at most”, “before” or “leads to”');
  return words.ending({ form: 'leads-to', first, second: readPattern(words) });
}

export function readFaults(text: string, offset: number): Faults {
  const words = new Words(text, offset, 'faults Queue -> Worker lose duplicate');
  let ends: { from: string; to: string } | undefined;
  if (words.has('->')) {
    const from = words.name('the sender', ['->']);
    if (!words.accept('->')) words.expected('“->”');
    ends = { from, to: words.name('the receiver', faultKinds) };
  } else if (words.accept('at most')) return words.ending({ channels: [], most: words.count() });
  const nextKind = (): FaultKind | undefined => faultKinds.find((kind) => words.accept(kind));
  const kinds = [nextKind() ?? words.expected(ends ? '“lose” or “duplicate”' : '“lose”, “duplicate” or “at most”')];
  for (let kind = nextKind(); kind; kind = nextKind()) kinds.push(kind);
  return words.ending({ channels: [{ ...ends, kinds }] }, '“lose”, “duplicate” or ');
}

/** The annotations that say some faults, each with the key that stands for it among its scope's. */
export function faultTexts({ channels, most }: Faults): [key: string, text: string][] {
  const texts = channels.map((channel): [string, string] => {
    const { from, to, kinds } = channel;
    const ends = from === undefined || to === undefined ? [] : [nameText(from), '->', nameText(to)];
    return [channelKey(channel), ['faults', ...ends, ...kinds].join(' ')];
  });
  return most === undefined ? texts : [...texts, ['most faults', `faults at most ${most}`]];
}
