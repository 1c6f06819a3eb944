import type { Appearance, Colour } from '../../model/styles';
import { colourOf } from '../colours';
import { attribute } from './grammar';

/** PlantUML puts `#` before names too, and may leave it out before a code. Of a gradient, the first colour counts. */
export function colourIn(text = ''): Colour | undefined {
  const word = /\w+/.exec(text)?.[0];
  return word === undefined ? undefined : (colourOf(word) ?? colourOf(`#${word}`));
}

/** The address and the words of `address{tooltip} words`. */
export function linkIn(inside: string): { link: string; words: string } {
  const [, quoted, bare, words = ''] = (/^\s*(?:"([^"]*)"|([^\s{]*))\s*(?:\{[^}]*\})?(.*)$/s.exec(inside) ?? []) as (
    string | undefined
  )[];
  const link = quoted ?? bare ?? '';
  return { link, words: words.trim() || link };
}

const eachAttribute = new RegExp(attribute, 'giu');
const parts: Partial<Record<string, 'fill' | 'line' | 'text'>> = { back: 'fill', line: 'line', text: 'text' };

/** What a run of colours, stereotypes and links says, together with what is `known` from elsewhere. */
export function appearanceOf(attributes = '', known: Appearance = {}): Appearance | undefined {
  const found: Partial<Record<keyof Appearance, string>> = { ...known };
  for (const [text] of attributes.matchAll(eachAttribute)) {
    if (text.startsWith('[[')) found.link = linkIn(text.slice(2, -2)).link;
    else if (text.startsWith('<<')) {
      // A spot such as `(C,#ADD1B2)` is a picture, and no part of the words.
      const words = text
        .slice(2, -2)
        .replace(/^\s*\([^)]*\)/, '')
        .trim();
      found.stereotype = [found.stereotype, words].filter(Boolean).join(', ');
    } else if (text.startsWith('#'))
      for (const setting of text.slice(1).split(';')) {
        const [key, value] = setting.includes(':') ? setting.split(':') : ['back', setting];
        const part = parts[key.toLowerCase().split('.')[0]];
        if (part) found[part] ??= colourIn(value);
      }
  }
  const entries = Object.entries(found).filter(([, value]) => value);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
