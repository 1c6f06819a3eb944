import type { Span } from '../syntax';
import { Cursor } from './cursor';
import { forms, type Kind, lineEnd, message, statementEnd, type TextEnd } from './statements';
import { entity } from './text';
import type { FlatNode } from '../sequence/tree';

export interface MermaidNode extends FlatNode {
  readonly kind: Kind;
  /** Its keyword in lower case, if it begins with one. */
  readonly word: string;
}

const firstWord = /\w+/y;
const textStop = /[\r\n;]|&#?(\w{1,32});|#(?:\w{1,32};)?/g;
const semicolon = /[ \t]*;/y;
const restOfSender = /[^\s:([]|[ \t]*(?:--?[>)xX|\\/]|[\\/][|\\/]-|<<-|\(\))/y;
const edges: Partial<Record<Kind, FlatNode['edge']>> = { box: 'opens', fragment: 'opens', end: 'closes' };
const dividedBy: Partial<Record<string, string>> = { alt: 'else', par: 'and', par_over: 'and', critical: 'option' };

/**
 * A text ends with its line or at a semicolon. Mermaid hides a line from a `#` on, as a comment. Authors mean it as
 * text, as in “order #42”, so it stays in the label, and no statement can follow it.
 */
function nextStop(text: string, from: number): number {
  textStop.lastIndex = from;
  for (let stop; (stop = textStop.exec(text));) {
    if (stop[0] === '#') return new Cursor(text, stop.index, 0).find(lineEnd);
    if (stop[0].length === 1) return stop.index;
    if (stop[0][0] === '&' && entity(stop[1]) === undefined) return textStop.lastIndex - 1;
  }
  return text.length;
}

const hasColon = ({ tokens }: Cursor): boolean => tokens.some(({ role }) => role === 'punctuation');

const strictEnd: TextEnd = ({ text, at }) => nextStop(text, at);

class Parser {
  private at = 0;
  /** The keywords of the blocks that are open. */
  private readonly blocks: string[] = [];

  constructor(
    private readonly text: string,
    private readonly offset: number,
  ) {}

  /** A semicolon ends a text only where a statement, or nothing, follows. Mermaid would refuse the rest. */
  private readonly textEnd: TextEnd = ({ text, at }) => {
    let end = nextStop(text, at);
    while (text[end] === ';' && !this.beginsStatement(end + 1)) end = nextStop(text, end + 1);
    return end;
  };

  private cursorAt(at: number): Cursor {
    return new Cursor(this.text, at, this.offset);
  }

  private beginsStatement(at: number): boolean {
    const cursor = this.cursorAt(at);
    if (cursor.sees(statementEnd)) return true;
    cursor.skipSpace();
    const found = this.statement(cursor.at, strictEnd);
    if (found?.kind === 'message') return hasColon(found.cursor);
    return found !== undefined && (found.kind !== 'operand' || dividedBy[this.blocks.at(-1) ?? ''] === found.word);
  }

  private wordAt(at: number): string {
    firstWord.lastIndex = at;
    return firstWord.exec(this.text)?.[0].toLowerCase() ?? '';
  }

  private statement(at: number, textEnd: TextEnd): { kind: Kind; word: string; cursor: Cursor } | undefined {
    const word = this.wordAt(at);
    const form = forms.get(word);
    const asMessage = (): ReturnType<Parser['statement']> => {
      const cursor = this.cursorAt(at);
      return message(cursor, textEnd) ? { kind: 'message', word: '', cursor } : undefined;
    };
    if (!form) return asMessage();
    const cursor = this.cursorAt(at);
    cursor.take('keyword', at + word.length);
    // A participant may be called `link`, `opt-in` or `Details Page`.
    const early = cursor.sees(restOfSender) ? asMessage() : undefined;
    if (early && hasColon(early.cursor)) return early;
    return form.rule(cursor, textEnd) ? { kind: form.kind, word, cursor } : asMessage();
  }

  private node(kind: Kind, { tokens, at }: Cursor, word = '', problem?: string): MermaidNode {
    this.at = at;
    const { start } = tokens[0];
    const error = problem === undefined ? undefined : { message: problem, start };
    return { kind, word, start, end: tokens[tokens.length - 1].end, tokens, edge: edges[kind], error };
  }

  private failed(cursor: Cursor, problem: string): MermaidNode {
    cursor.take('error', cursor.find(lineEnd));
    return this.node('error', cursor, '', problem);
  }

  private directive(cursor: Cursor): MermaidNode {
    const end = cursor.find(/\}%%|%%\{/g, cursor.at + 3);
    if (this.text[end] !== '}') return this.failed(cursor, 'This has no closing “}%%”.');
    cursor.take('macro', end + 3);
    return this.node('directive', cursor);
  }

  next(): MermaidNode | undefined {
    const { text, blocks } = this;
    const cursor = this.cursorAt(this.at);
    cursor.skipSpace();
    const { at } = cursor;
    if (at >= text.length) return undefined;
    if (text.startsWith('%%{', at)) return this.directive(cursor);
    if (text[at] === '%' || text[at] === '#') {
      cursor.take('comment', cursor.find(lineEnd));
      return this.node('comment', cursor);
    }
    if (text[at] === ';') {
      cursor.take('punctuation', at + 1);
      return this.node('comment', cursor);
    }
    if (this.at === 0 && cursor.accept('macro', /---[^]*?[\r\n][ \t]*---/y)) return this.node('front-matter', cursor);
    const found = this.statement(at, this.textEnd);
    if (!found) {
      const expected = forms.get(this.wordAt(at))?.expected;
      const line = cursor.upTo(cursor.find(lineEnd)).slice(0, 40).trim();
      return this.failed(
        cursor,
        expected ? `Expected ${expected}.` : `“${line}” is no statement of a Mermaid sequence diagram.`,
      );
    }
    found.cursor.accept('punctuation', semicolon);
    if (edges[found.kind] === 'opens') blocks.push(found.word);
    else if (found.kind === 'end') blocks.pop();
    return this.node(found.kind, found.cursor, found.word);
  }
}

/** The statements and comments of a diagram, in order. A line that cannot be read is one `error` node. */
export function* parseMermaid(text: string, { start, end }: Span): Generator<MermaidNode> {
  const parser = new Parser(text.slice(start, end), start);
  for (let node; (node = parser.next());) yield node;
}
