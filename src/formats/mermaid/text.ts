import { characterFor } from '../sequence/builder';

const named: Partial<Record<string, string>> = {
  quot: '"',
  amp: '&',
  lt: '<',
  gt: '>',
  nbsp: '\u00a0',
  apos: "'",
  hearts: '♥',
  infin: '∞',
  copy: '©',
  rarr: '→',
  larr: '←',
  semi: ';',
  colon: ':',
  num: '#',
};

export const decode = (text: string): string =>
  text
    .replace(/^:?(?:no)?wrap:/, '')
    .split(/<br\s?\/?>|<\/br>/i)
    .map((line) => line.trim())
    .join('\n')
    .replace(/(?:&#?|#)(\w{1,8});/g, (whole, code: string) =>
      /^\d+$/.test(code) ? characterFor(Number(code), whole) : (named[code] ?? whole),
    )
    .trim();

/** Mermaid ends a statement at `;` and a line at `#`, and takes `<` for markup. */
export const encode = (text: string): string =>
  text
    .trim()
    .replace(
      /[#;<]|%(?=%)|&(?=\w+;)|(?<=^:?(?:no)?wrap):|[^\P{Cc}\t\r\n]/gu,
      (character) => `#${character.charCodeAt(0)};`,
    )
    .replace(/\r?\n/g, '<br/>');
