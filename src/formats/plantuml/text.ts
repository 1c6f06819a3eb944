import { characterFor } from '../sequence/builder';

const markup =
  /<\/?(?:b|i|u|s|w|del|strike|sub|sup|color|back|size|font|img|plain)(?:[:\s][^<>]{0,200})?>|<[&$][\w-]{1,60}>/gi;

/** Creole and HTML styling is dropped, and the words stay. */
export const decode = (text: string): string =>
  text
    .replace(
      /\\(.)/g,
      (whole, escaped: string) => ({ n: '\n', r: '\n', l: '\n', t: ' ', '\\': '\\' })[escaped] ?? whole,
    )
    .replace(markup, '')
    .replace(/(\*\*|"")([^\n]{1,300}?)\1/g, '$2')
    .replace(/~(?=[*"/_~[<#-])/g, '')
    .replace(/<U\+([\da-f]{4,5})>|&#(\d{1,7});/gi, (whole, hex?: string, decimal?: string) =>
      characterFor(hex ? parseInt(hex, 16) : Number(decimal), whole),
    )
    .split('\n')
    .map((line) => line.trim())
    .join('\n')
    .trim();

/** Whatever PlantUML could take for markup, a macro or a comment is written by its code point. */
export const encode = (text: string): string =>
  text
    .trim()
    .replace(
      /[<~"\\]|([*/_=.[-])(?=\1)|&(?=#)|%(?=\w+\()|\/(?=')|^[#*=|]|[^\P{Cc}\t\r\n]/gu,
      (character) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
    )
    .replace(/\r?\n/g, '\\n');
