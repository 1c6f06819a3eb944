/** A stretch of a text, by offsets. */
export type Stretch = readonly [start: number, end: number];

export type WidthOf = (start: number, end: number) => number;

/** A column widens this far to keep a word whole. */
const widestWord = 720;

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Extended_Pictographic}`;
/** Words end at spaces, at the punctuation of a call or list, and anywhere in scripts that have no spaces. */
const wordEnd = new RegExp(
  String.raw`(?<=[ 、。，]|[,;](?!\d)|\((?!\)))(?! )|(?<=[${unspaced}]\uFE0F?)(?=[${unspaced}])`,
  'u',
);

let graphemes: Intl.Segmenter | undefined;

const charactersOf = (text: string): string[] =>
  /^[ -~]*$/.test(text)
    ? [...text]
    : // Segmenting is quadratic in some engines, so a long word is cut first.
      (text.match(/.{1,200}\p{M}*/gsu) ?? []).flatMap((part) =>
        Array.from((graphemes ??= new Intl.Segmenter()).segment(part), ({ segment }) => segment),
      );

/** The ways to cut a text, best first. */
const cuts: readonly ((text: string) => string[])[] = [
  (text) => text.split(wordEnd),
  (text) => text.split(/(?<=[/_.&?=-])(?! )/),
  charactersOf,
];

/** The width that keeps every word of a line whole, as far as a column widens for that. */
export function wordWidth(line: string, widthOf: WidthOf): number {
  let [at, widest] = [0, 0];
  for (const word of line.split(wordEnd)) {
    widest = Math.max(widest, widthOf(at, at + word.trimEnd().length));
    at += word.length;
  }
  return Math.min(widest, widestWord);
}

/** Breaks one line between words, and inside a word only when that cannot fit alone. */
export function breakLine(line: string, widthOf: WidthOf, maxWidth: number): Stretch[] {
  const stretches: Stretch[] = [];
  let [start, end, at, width] = [0, 0, 0, 0];
  const append = (piece: string, level: number): void => {
    const inked = at + piece.trimEnd().length;
    const needed = widthOf(at, inked);
    if (needed > maxWidth && level < cuts.length) return cuts[level](piece).forEach((part) => append(part, level + 1));
    if (end > start && width + needed > maxWidth) {
      stretches.push([start, end]);
      [start, width] = [at, 0];
    }
    width += widthOf(at, at + piece.length);
    [end, at] = [inked, at + piece.length];
  };
  append(line, 0);
  return [...stretches, [start, end]];
}
