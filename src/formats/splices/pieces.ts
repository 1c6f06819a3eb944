import { addTo } from '../../basics/collections';
import type { Id } from '../../model/ids';
import type { Line, Patch } from '../patch';
import type { Statement } from '../source';
import { lineEndAt, lineStart, marginAt, type Splice, spliced } from './text';

/** A statement as the edited text will have it. */
export interface Entry {
  text: string;
  /** What it says, unless it is only kept. */
  line?: Line;
  /** Where it stood, if it has moved. */
  readonly origin?: Statement;
  /** How many messages it says, if it is a broadcast. */
  messages?: number;
  /** Set where it is new, has moved, or did not read back as it should. */
  isUnsettled?: boolean;
}

/** A statement of the text, and what an edit does there. */
export interface Piece extends Entry {
  readonly statement: Statement;
  isGone?: boolean;
  /** The depth that its indentation stands for, which is that before the edit. */
  oldDepth?: number;
  above?: Entry[];
  below?: Entry[];
}

export function entriesOf(pieces: readonly Piece[]): Entry[] {
  const entries: Entry[] = [];
  for (const piece of pieces) {
    for (const entry of piece.above ?? []) entries.push(entry);
    if (!piece.isGone) entries.push(piece);
    for (const entry of piece.below ?? []) entries.push(entry);
  }
  return entries;
}

/** Whether a statement is its element's own, and no further part of it. */
const isWhole = (part: string): boolean => part === '' || part === ':rule';

interface Placed extends Splice {
  /** The element whose statement the text begins with. */
  readonly id?: Id;
}

const restOfLine = /((?:[ \t]*(?:\/\*.*?\*\/|\/'.*?'\/))*(?:[ \t]*(?:\/\/|#|%%).*)?)[ \t\u00a0]*(\r\n?|\n)/y;
const commentLine = /^[\s>]*(?:'|%%(?!\{)|#|\/\/(?![/!]))/;

/** Lays entries into a text whose last line has an end. */
class Setter {
  readonly splices: Placed[] = [];
  private readonly moved = new Set<Statement | undefined>();

  constructor(
    private readonly text: string,
    private readonly pieces: readonly Piece[],
  ) {
    for (const { above = [], below = [] } of pieces)
      for (const { origin } of [...above, ...below]) this.moved.add(origin);
    pieces.forEach((piece, index) => {
      const { statement, above, below, isGone } = piece;
      if (above) this.putAbove(index, above);
      if (isGone) this.remove(statement);
      else this.keep(piece);
      if (below) this.putBelow(index, below);
    });
  }

  private keep({ statement: { start, end, id, part }, text }: Piece): void {
    const isSame = text.length === end - start && this.text.startsWith(text, start);
    this.splices.push({
      start,
      end: isSame ? start : end,
      text: isSame ? '' : text,
      id: isWhole(part) ? id : undefined,
    });
  }

  /** What follows a statement, where that is only a comment and the line's end. */
  private restOf({ end }: Statement): { comment: string; end: number } | undefined {
    restOfLine.lastIndex = end;
    const match = restOfLine.exec(this.text);
    return match ? { comment: match[1], end: end + match[0].length } : undefined;
  }

  private beginsLine({ start }: Statement): boolean {
    return lineStart(this.text, start) + marginAt(this.text, start).length === start;
  }

  /** A comment beside a statement moves with it, and outlives it. An annotation is a statement of its own. */
  private commentBeside(statement: Statement | undefined): string {
    const comment = (statement && this.restOf(statement)?.comment) ?? '';
    return /mscope:/i.test(comment) ? '' : comment;
  }

  private remove(statement: Statement): void {
    const { text } = this;
    const rest = this.restOf(statement);
    const taken = this.moved.has(statement) ? this.commentBeside(statement) : '';
    let { start, end } = statement;
    end += taken.length;
    if (this.beginsLine(statement) && rest?.comment === taken) [start, end] = [lineStart(text, start), rest.end];
    else if (rest && !this.beginsLine(statement)) while (' \t'.includes(text[start - 1])) start--;
    else while (' \t'.includes(text[end])) end++;
    this.splices.push({ start, end, text: '' });
  }

  /** A new line is indented like a neighbour of its depth. */
  private marginFor(index: number, { line }: Entry): string {
    const near = [index, index + 1, index - 1].flatMap((at) => this.pieces[at] ?? []);
    const depth = line?.depth ?? 1;
    const depthOf = (piece: Piece): number | undefined => piece.oldDepth ?? piece.line?.depth;
    const model = near.find((piece) => depthOf(piece) === depth && this.beginsLine(piece.statement)) ?? near[0];
    const margin = marginAt(this.text, model.statement.start);
    const deeper = depth - (depthOf(model) ?? depth);
    return deeper >= 0 ? margin + '  '.repeat(deeper) : margin.replace(/(?: {2}|\t)$/, '');
  }

  private put(at: number, lead: string, { text, line }: Entry, tail: string): void {
    const id = line && isWhole(line.part) ? line.id : undefined;
    this.splices.push({ start: at, end: at, text: lead }, { start: at, end: at, text: text + tail, id });
  }

  private putLines(index: number, at: number, entries: readonly Entry[]): void {
    const lineEnd = lineEndAt(this.text, this.pieces[index].statement.end);
    for (const entry of entries)
      this.put(at, this.marginFor(index, entry), entry, this.commentBeside(entry.origin) + lineEnd);
  }

  /** Statements that close themselves can share a line. */
  private putInLine(index: number, at: number, entries: readonly Entry[], isAbove: boolean): void {
    for (const entry of entries) {
      const comment = this.commentBeside(entry.origin);
      const lineBreak = lineEndAt(this.text, at) + this.marginFor(index, entry);
      if (!comment && entry.line?.prefix !== null && /[,;]$/.test(entry.text) && !entry.text.includes(':'))
        this.put(at, isAbove ? '' : ' ', entry, isAbove ? ' ' : '');
      else this.put(at, lineBreak, entry, comment + lineBreak);
    }
  }

  private putAbove(index: number, entries: readonly Entry[]): void {
    const { text } = this;
    const { statement } = this.pieces[index];
    if (!this.beginsLine(statement)) return this.putInLine(index, statement.start, entries, true);
    // The comments directly above a statement stay there, unless they follow the head and so are the diagram's.
    const previous = this.pieces[index - 1] as Piece | undefined;
    const own = lineStart(text, statement.start);
    const gap = text.slice(previous?.statement.end ?? own, own).split(/(?<=\n|\r(?!\n))/);
    const comments = gap.slice(Math.max(1, gap.findLastIndex((line) => !commentLine.test(line)) + 1));
    const followsHead = previous?.line?.depth === 0 && comments.length === gap.length - 1;
    const count = entries.findLastIndex(({ line }) => line?.prefix !== null) + 1;
    this.putLines(index, followsHead ? own : own - comments.join('').length, entries.slice(0, count));
    this.putLines(index, own, entries.slice(count));
  }

  private putBelow(index: number, entries: readonly Entry[]): void {
    const { statement } = this.pieces[index];
    const rest = this.restOf(statement);
    const isInList = !this.beginsLine(statement) && entries.every(({ line }) => line?.part === ':declaration');
    if (statement.start === statement.end) this.putLines(index, statement.end, entries);
    else if (rest && !isInList) this.putLines(index, rest.end, entries);
    else this.putInLine(index, statement.end, entries, false);
  }
}

/** The text with the pieces' changes, and no other byte changed. */
export function setPieces(text: string, pieces: readonly Piece[]): Patch {
  const missingEnd = /[\r\n]$/.test(text.slice(-1)) ? '' : lineEndAt(text, text.length);
  const idAt = new Map<number, Id[]>();
  const result = spliced(text + missingEnd, new Setter(text + missingEnd, pieces).splices, ({ id }, offset) => {
    if (id !== undefined && id > 0) addTo(idAt, offset, id);
  });
  return { text: missingEnd ? result.replace(/(?:\r\n?|\n)$/, '') : result, idAt };
}
