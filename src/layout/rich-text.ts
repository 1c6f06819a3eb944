import { firstIndex } from '../basics/collections';
import type { LineStyle, Markup, Styled, TextSpan, TextStyle } from '../model/styles';
import type { Box } from './box';
import { type Font, lineHeight, measure } from './font-metrics';
import { breakLine, wordWidth, type WidthOf } from './line-breaks';

/** A stretch of one style. */
export interface Run {
  readonly text: string;
  readonly style: TextStyle;
  readonly font: Font;
  readonly width: number;
}

/** Runs that follow each other on a line: all of it, a list's mark, or a table's cell. */
export interface Phrase {
  readonly line: number;
  readonly x: number;
  readonly width: number;
  readonly runs: readonly Run[];
}

export interface RichText {
  readonly phrases: readonly Phrase[];
  /** Rules, and the edges of tables' cells. */
  readonly rules: readonly Box[];
  /** Lists, tables and indented lines keep their places. Other lines may be centred. */
  readonly isAligned: boolean;
  readonly lines: readonly string[];
  readonly width: number;
}

const cellPad = 6;
const listIndent = 14;
const deepestIndent = 240;

const isRow = (style: LineStyle | undefined): boolean => style?.kind === 'row' || style?.kind === 'head-row';

const widthOfRuns = (runs: readonly Run[]): number => runs.reduce((sum, { width }) => sum + width, 0);

interface Line {
  readonly text: string;
  readonly start: number;
  readonly style: LineStyle | undefined;
}

class Typesetter {
  readonly phrases: Phrase[] = [];
  readonly rules: Box[] = [];
  readonly lines: string[] = [];
  /** The heights of the rules that run across the whole text. */
  readonly dividers: number[] = [];
  width = 0;
  /** How far the numbered lists have counted, by level. */
  private counts: number[] = [];

  constructor(
    private readonly text: string,
    private readonly spans: readonly TextSpan[],
    private readonly font: Font,
  ) {}

  private runs(start: number, end: number, line: LineStyle | undefined): Run[] {
    const { spans, text } = this;
    const isBold = this.font.bold === true || line?.kind === 'heading' || line?.kind === 'head-row';
    const runs: Run[] = [];
    let index = firstIndex(spans.length, (one) => spans[one].end > start);
    for (let at = start; at < end;) {
      const span = spans.at(index);
      const isInside = span !== undefined && span.start <= at;
      const style: TextStyle = isInside ? span : {};
      const to = Math.min(end, (isInside ? span.end : span?.start) ?? end);
      const size = this.font.size - (style.shift ? 3 : style.code ? 1 : 0);
      const font = { size, bold: isBold || style.bold, code: style.code };
      const piece = text.slice(at, to).replace(/\t/g, ' ');
      runs.push({ text: piece, style, font, width: measure(piece, font) });
      if (isInside) index++;
      at = to;
    }
    return runs;
  }

  private place(x: number, runs: readonly Run[]): void {
    const width = widthOfRuns(runs);
    if (runs.length > 0) this.phrases.push({ line: this.lines.length, x, width, runs });
    this.width = Math.max(this.width, x + width);
  }

  /** The bullet or number before a line. */
  private markOf({ kind, indent = 1 }: Partial<LineStyle> = {}): string {
    this.counts.length = kind === 'numbered' ? indent + 1 : kind === 'bullet' ? indent : 0;
    if (kind !== 'numbered') return kind === 'bullet' ? '•' : '';
    this.counts[indent] = (this.counts.at(indent) ?? 0) + 1;
    return `${this.counts[indent]}.`;
  }

  paragraph({ text, start, style }: Line, maxWidth: number): void {
    const { font } = this;
    const mark = this.markOf(style);
    const steps = style?.indent ?? 0;
    let x = Math.min(deepestIndent, mark ? (steps - 1) * listIndent : steps * measure(' ', font));
    if (mark) {
      const width = measure(mark, font);
      this.place(x, [{ text: mark, style: {}, font, width }]);
      x += Math.max(listIndent, width + 4);
    }
    if (style?.kind === 'rule') this.dividers.push((this.lines.length + (text ? 1 : 0.5)) * lineHeight);
    const widthOf: WidthOf = (from, to) => widthOfRuns(this.runs(start + from, start + to, style));
    for (const [from, to] of breakLine(text, widthOf, Math.max(maxWidth, wordWidth(text, widthOf)))) {
      this.place(x, this.runs(start + from, start + to, style));
      this.lines.push(text.slice(from, to));
    }
  }

  table(rows: readonly Line[]): void {
    const widths: number[] = [];
    const cells = rows.map(({ text, start, style }) => {
      let at = start;
      return text.split('\t').map((cell, column) => {
        const runs = this.runs(at, at + cell.length, style);
        widths[column] = Math.max(widths.at(column) ?? 0, widthOfRuns(runs) + 2 * cellPad);
        at += cell.length + 1;
        return runs;
      });
    });
    cells.forEach((row, index) => {
      const top = this.lines.length * lineHeight;
      let left = 0;
      row.forEach((runs, column) => {
        this.place(left + cellPad, runs);
        this.rules.push({ left, right: (left += widths[column]), top, bottom: top + lineHeight });
      });
      this.width = Math.max(this.width, left);
      this.lines.push(rows[index].text);
    });
  }
}

/** Sets a text with its author's styles, lists and tables. */
export function richText(text: string, markup: Markup, font: Font, maxWidth: number): RichText {
  const styles = new Map(markup.lines?.map((style) => [style.line, style]));
  const setter = new Typesetter(text, markup.spans ?? [], font);
  let rows: Line[] = [];
  let start = 0;
  text.split('\n').forEach((written, index) => {
    const line = { text: written, start, style: styles.get(index) };
    start += written.length + 1;
    if (!isRow(line.style)) return setter.paragraph(line, maxWidth);
    rows.push(line);
    if (isRow(styles.get(index + 1))) return;
    setter.table(rows);
    rows = [];
  });
  const { phrases, lines, width, dividers } = setter;
  const rules = setter.rules.concat(dividers.map((y) => ({ left: 0, right: width, top: y, bottom: y })));
  return { phrases, rules, lines, width, isAligned: styles.size > 0 };
}

/** The markup of a text that has gained characters at its start, or lost some. */
export const shifted = (markup: Markup | undefined, by: number): Markup | undefined =>
  markup && {
    ...markup,
    spans: markup.spans?.map((span) => ({ ...span, start: span.start + by, end: span.end + by })),
  };

/** An element's markup. Its own link covers whatever of its text has no other. */
export function markupOf({ markup, appearance }: Styled, text: string): Markup | undefined {
  const link = appearance?.link;
  if (link === undefined) return markup;
  let at = 0;
  const spans = (markup?.spans ?? []).flatMap((span): TextSpan[] => {
    const gap = { start: at, end: span.start, link };
    at = span.end;
    return [gap, { link, ...span }];
  });
  return {
    ...markup,
    spans: [...spans, { start: at, end: text.length, link }].filter(({ start, end }) => start < end),
  };
}
