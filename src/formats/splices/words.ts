import { spliced } from './text';

const word = /\/\*[^]*?\*\/|\/\/.*|'(?:[^']|'')*'|[\p{L}\p{N}_.]+|\S/gu;

const wordsOf = (text: string): RegExpExecArray[] =>
  [...text.matchAll(word)].filter(([one]) => !/^\/[*/](?!\s*mscope:)/i.test(one));

/**
 * A Z.120 statement as it is written, with only those words replaced in which two spellings of it differ. Gives nothing
 * unless all three agree word for word otherwise.
 */
export function withChangedWords(written: string, before: string, after: string): string | undefined {
  if (before === after) return undefined;
  const [own, old, now] = [written, before, after].map(wordsOf);
  const isAlike = own.length === old.length && own.every(([one], at) => one.toLowerCase() === old[at][0].toLowerCase());
  if (!isAlike || own.length === 0 || old.length !== now.length) return undefined;
  const splices = own.flatMap(({ 0: one, index }, at) =>
    old[at][0] === now[at][0] ? [] : { start: index, end: index + one.length, text: now[at][0] },
  );
  const result = spliced(written, splices);
  // Space inside parameters is part of a label, and two words that touch become one.
  const shape = (text: string): string => text.replace(word, 'w');
  return shape(before) === shape(after) && wordsOf(result).length === own.length ? result : undefined;
}
