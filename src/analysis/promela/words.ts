import { getOrAdd } from '../../basics/collections';

// Users' text in a model. Spin passes it through the C preprocessor, and turns its names into C.

const longestWords = 40;

/** The ASCII letters and digits of a text, with accents dropped and a space for everything else. */
export const plainWords = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^A-Za-z0-9]+/g, ' ')
    .slice(0, longestWords)
    .trim();

/** On one line, and with nothing that could begin or end a comment. */
export const comment = (text: string): string =>
  `/* ${text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/\*(?=\/)|\/(?=\*)/g, '$& ')} */`;

/** Gives each thing a name of its own. The prefix keeps it apart from the words of Promela and C. */
export function namer(prefix: string): (...parts: string[]) => string {
  const names = new Map<string, string>();
  const uses = new Map<string, number>();
  return (...parts) =>
    getOrAdd(names, JSON.stringify(parts), () => {
      const stem = [prefix, ...parts.map(plainWords).filter(Boolean)].join(' ').replaceAll(' ', '_');
      const count = (uses.get(stem) ?? 0) + 1;
      uses.set(stem, count);
      // No stem has two underscores in a row.
      return count === 1 ? stem : `${stem}__${count}`;
    });
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** The smallest of Promela's types that holds every number up to this one. */
export const typeFor = (most: number): string => (most < 2 ** 8 ? 'byte' : most < 2 ** 15 ? 'short' : 'int');
