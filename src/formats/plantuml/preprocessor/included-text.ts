import { Fault } from './allowance';
import type { Line } from './blocks';

/** The lines of a file, without the space around them. A backslash at the end of one continues it. */
export function linesOf(text: string, file: string): Line[] {
  const lines: Line[] = [];
  let above = '';
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const piece = written.trim().replace(/^\/'.*?'\/\s*/, '');
    if (/^[^'].*[^\\-]\\$/.test(piece)) above += piece.slice(0, -1);
    else {
      if (above + piece) lines.push({ text: above + piece, start: index + 1, end: index + 1, file });
      above = '';
    }
  }
  return lines;
}

/** The lines of the diagram with some number or id. A file with no `@startuml` is one diagram. */
export function diagramIn(lines: readonly Line[], choice = '0'): readonly Line[] {
  const heads = lines.flatMap(({ text }, index) => (/^@start/i.test(text) ? index : []));
  if (heads.length === 0) return lines;
  const head = /^\d+$/.test(choice)
    ? heads.at(Number(choice))
    : heads.find((index) => /\bid=([^\s)]+)/.exec(lines[index].text)?.[1] === choice);
  if (head === undefined) throw new Fault(`The included file has no diagram “${choice}”.`);
  const rest = lines.slice(head + 1);
  const end = rest.findIndex(({ text }) => /^@end/i.test(text));
  return end < 0 ? rest : rest.slice(0, end);
}

/** The lines of all parts that `!startsub` gives one name. */
export function partsIn(lines: readonly Line[], name: string): Line[] {
  const parts: Line[] = [];
  let [isInside, isFound] = [false, false];
  for (const line of lines) {
    const edge = /^!(start|end)sub\b\s*(.*)/.exec(line.text);
    if (edge) isInside = edge[1] === 'start' && edge[2] === name;
    else if (isInside) parts.push(line);
    isFound ||= isInside;
  }
  if (!isFound) throw new Fault(`There is no “!startsub ${name}” to include.`);
  return parts;
}
