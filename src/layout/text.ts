import type { Markup } from '../model/styles';
import { type Font, lineHeight, measure } from './font-metrics';
import { breakLine, wordWidth, type WidthOf } from './line-breaks';
import { richText, type RichText } from './rich-text';

export const fonts = {
  label: { size: 13 },
  detail: { size: 11 },
  head: { size: 13, bold: true },
  tab: { size: 11, bold: true },
  title: { size: 15, bold: true },
} as const satisfies Record<string, Font>;

/** Wrapped text. Lines from `mainCount` on are details, set smaller. */
export interface TextBlock {
  readonly lines: readonly string[];
  readonly mainCount: number;
  readonly font: Font;
  readonly width: number;
  readonly height: number;
  /** The main lines with their author's styles. */
  readonly rich?: RichText;
  /** A message's number, in a badge to the left of the lines. The block's width includes it. */
  readonly number?: { readonly text: string; readonly width: number };
}

const paragraphsOf = (text: string): string[] => text.split('\n').map((line) => line.replace(/[ \t]+/g, ' ').trim());

const widthIn =
  (line: string, font: Font): WidthOf =>
  (start, end) =>
    measure(line.slice(start, end), font);

export const wrap = (text: string, font: Font, maxWidth: number): string[] =>
  paragraphsOf(text).flatMap((line) =>
    breakLine(line, widthIn(line, font), maxWidth).map((stretch) => line.slice(...stretch)),
  );

function wrapWords(text: string, font: Font, maxWidth: number): string[] {
  const paragraphs = paragraphsOf(text);
  if (paragraphs.every((line) => measure(line, font) <= maxWidth)) return paragraphs;
  const width = paragraphs.reduce((most, line) => Math.max(most, wordWidth(line, widthIn(line, font))), maxWidth);
  return wrap(text, font, width);
}

/** The block is wider than `maxWidth` where a word or a table is. */
export function textBlock(
  text: string,
  font: Font,
  maxWidth: number,
  details: readonly string[] = [],
  markup?: Markup,
): TextBlock {
  const whole = measure(text, font);
  if (whole <= maxWidth && details.length === 0 && !markup && !text.includes('\n')) {
    return { lines: [text], mainCount: 1, font, width: whole, height: lineHeight };
  }
  // A very long text gets a wider column rather than a tower.
  const limit = whole > 8 * maxWidth ? Math.max(maxWidth, Math.min(2 * maxWidth, 900)) : maxWidth;
  const rich = markup && richText(text, markup, font, limit);
  const main = rich?.lines ?? (text || details.length === 0 ? wrapWords(text, font, limit) : []);
  const lines = main.concat(details.flatMap((detail) => wrapWords(detail, fonts.detail, limit)));
  const width = lines.reduce(
    (most, line, index) =>
      Math.max(most, index < main.length ? (rich?.width ?? measure(line, font)) : measure(line, fonts.detail)),
    0,
  );
  return { lines, mainCount: main.length, font, width, height: lines.length * lineHeight, rich };
}

export function numbered(block: TextBlock, text: string | undefined): TextBlock {
  if (text === undefined) return block;
  const width = measure(text, fonts.detail) + 14;
  return { ...block, width: block.width + width, number: { text, width } };
}

/** The text, or as much of it as fits before an ellipsis. */
export function shortened(text: string, font: Font, maxWidth: number): string {
  const [first, ...rest] = wrap(
    text.slice(0, 200).replace(/[\s_,;/(-]/g, (gap) => (/\s/.test(gap) ? '\u00a0' : gap)),
    font,
    maxWidth - font.size,
  );
  return measure(text, font) <= maxWidth || rest.length === 0 ? text : `${first}…`;
}
