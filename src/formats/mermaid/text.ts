import { decodeHTMLStrict } from 'entities';

/** The character that a number or an HTML name stands for in `#code;`. */
export function entity(code: string): string | undefined {
  const reference = /^\d+$/.test(code) ? `&#${code};` : `&${code};`;
  const character = decodeHTMLStrict(reference);
  return character === reference ? undefined : character;
}

export const decode = (text: string): string =>
  /[:<;]/.test(text)
    ? text
        .replace(/^:?(?:no)?wrap:/, '')
        .split(/<br\s*\/?>|<\/br>/i)
        .map((line) => line.trim())
        .join('\n')
        .replace(/(?:&#?|#)(\w+);/g, (whole, code: string) => entity(code) ?? whole)
        .trim()
    : text;
