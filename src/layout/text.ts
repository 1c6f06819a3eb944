import { type Font, measure } from './font-metrics';

export const fonts = {
  label: { size: 13 },
  detail: { size: 11 },
  head: { size: 13, bold: true },
  tab: { size: 11, bold: true },
  title: { size: 15, bold: true },
} as const satisfies Record<string, Font>;

export const lineHeight = 16;

/** Wrapped text. Lines from `mainCount` on are details, set smaller. */
export interface TextBlock {
  readonly lines: readonly string[];
  readonly mainCount: number;
  readonly font: Font;
  readonly width: number;
  readonly height: number;
}

let graphemes: Intl.Segmenter | undefined;

const charactersOf = (text: string): string[] =>
  /^[ -~]*$/.test(text)
    ? [...text]
    : // Segmenting is quadratic in some engines, so a long word is cut first.
      (text.match(/.{1,200}\p{M}*/gsu) ?? []).flatMap((part) =>
        Array.from((graphemes ??= new Intl.Segmenter()).segment(part), ({ segment }) => segment),
      );

/** Lines break after spaces and punctuation, and inside a word only when it cannot fit alone. */
export function wrap(text: string, font: Font, maxWidth: number): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    let [line, width] = ['', 0];
    const append = (piece: string): void => {
      if (line && width + measure(piece.trimEnd(), font) > maxWidth) {
        lines.push(line.trimEnd());
        [line, width] = ['', 0];
      }
      line += piece;
      width += measure(piece, font);
    };
    for (const word of paragraph
      .replace(/[ \t]+/g, ' ')
      .trim()
      .split(/(?<=[ ,;/(_、。，-])(?! )/)) {
      if (measure(word.trimEnd(), font) <= maxWidth) append(word);
      else charactersOf(word).forEach(append);
    }
    lines.push(line.trimEnd());
  }
  return lines;
}

export function textBlock(text: string, font: Font, maxWidth: number, details: readonly string[] = []): TextBlock {
  const whole = measure(text, font);
  if (whole <= maxWidth && details.length === 0 && !text.includes('\n')) {
    return { lines: [text], mainCount: 1, font, width: whole, height: lineHeight };
  }
  // A very long text gets a wider column rather than a tower.
  const limit = whole > 8 * maxWidth ? 2 * maxWidth : maxWidth;
  const main = text || details.length === 0 ? wrap(text, font, limit) : [];
  const lines = main.concat(details.flatMap((detail) => wrap(detail, fonts.detail, limit)));
  const width = lines.reduce(
    (most, line, index) => Math.max(most, measure(line, index < main.length ? font : fonts.detail)),
    0,
  );
  return { lines, mainCount: main.length, font, width, height: lines.length * lineHeight };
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
