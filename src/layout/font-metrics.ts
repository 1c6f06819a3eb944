import { getOrAdd } from '../basics/collections';

/** Arial and Liberation Sans have the same metrics, so text measures alike on every system. */
export const fontFamily = "Arial, 'Liberation Sans', Helvetica, sans-serif";
export const codeFamily = "Menlo, Consolas, 'Liberation Mono', monospace";

export const lineHeight = 16;

/** Advance widths in thousandths of an em, for consecutive code points. */
const ascii = `
  278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 278 278
  584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 722 667 944
  667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 556 333 500
  278 556 500 722 500 500 500 334 260 334 584`;
const boldAscii = `
  278 333 474 556 556 889 722 238 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 333 333
  584 584 584 611 975 722 722 722 722 667 611 778 722 278 556 722 611 833 722 778 667 778 722 667 611 722 667 944
  667 667 611 333 278 333 584 556 333 556 611 556 611 556 333 611 611 278 278 556 278 889 611 611 611 611 389 556
  333 611 556 778 556 556 500 389 280 389 584`;
const latin = `
  278 333 556 556 556 556 260 556 333 737 370 556 584 0 737 552 400 549 333 333 333 576 537 278 333 333 365 556
  834 834 834 611 667 667 667 667 667 667 1000 722 667 667 667 667 278 278 278 278 722 722 778 778 778 778 778 584
  778 722 722 722 722 667 667 611 556 556 556 556 556 556 889 500 556 556 556 556 278 278 278 278 556 556 556 556
  556 556 556 549 611 556 556 556 556 500 556 500`;
const greek = `
  667 667 551 668 667 611 722 778 278 667 668 833 722 650 778 722 667 365 618 611 667 798 667 835 748 278 667 578
  446 556 222 547 578 575 500 557 446 441 556 556 222 500 500 576 500 448 556 690 569 482 617 395 547 648 525 713
  781`;
const cyrillic = `
  667 656 667 542 677 667 923 604 719 719 583 656 833 722 778 719 667 722 611 635 760 667 740 667 917 938 792 885
  656 719 1010 722 556 573 531 365 583 556 669 458 559 559 438 583 688 552 556 542 556 500 458 500 823 500 573 521
  802 823 625 719 521 510 750 542`;

function table(runs: Record<number, string>): Uint16Array {
  const widths = new Uint16Array(0x450);
  for (const [first, run] of Object.entries(runs)) widths.set(run.trim().split(/\s+/).map(Number), Number(first));
  return widths;
}

const regular = table({ 0x20: ascii, 0xa0: latin, 0x391: greek, 0x410: cyrillic });
const bold = table({ 0x20: boldAscii });
const monospaced = new Uint16Array(0x450).fill(602);

/** Other scripts come from whatever font the system has, so these estimates err on the wide side. */
const estimates: readonly (readonly [RegExp, number])[] = [
  [/[\p{Mn}\p{Me}\p{Cf}\p{Cc}]/u, 0],
  [/[\p{Extended_Pictographic}\p{Regional_Indicator}]/u, 1300],
  [/[‘’“”]/u, 340],
  [/[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thai}\p{sc=Lao}]/u, 700],
  [/[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Devanagari}\p{sc=Armenian}]/u, 850],
  [/[\p{sc=Tamil}\p{sc=Malayalam}\p{sc=Myanmar}\p{sc=Khmer}\p{sc=Sinhala}]/u, 1250],
];

const estimated = new Map<number, number>();

const estimate = (code: number): number =>
  getOrAdd(estimated, code, () => {
    const character = String.fromCodePoint(code);
    const base = regular[character.normalize('NFD').charCodeAt(0)];
    return base ? base * 1.1 : (estimates.find(([pattern]) => pattern.test(character))?.[1] ?? 1000);
  });

export interface Font {
  readonly size: number;
  readonly bold?: boolean;
  readonly code?: boolean;
}

export function measure(text: string, font: Font): number {
  const widths = font.code ? monospaced : font.bold ? bold : regular;
  let total = 0;
  for (let index = 0; index < text.length; index++) {
    const known = widths[text.charCodeAt(index)];
    if (known) {
      total += known;
      continue;
    }
    const code = text.codePointAt(index) as number;
    if (code > 0xffff) index++;
    total += (regular[code] || estimate(code)) * (font.bold ? 1.1 : 1);
  }
  return (total * font.size) / 1000;
}
