import { richLines, richText, type RichText } from './creole';
import type { Parsed } from './parse';
import type { Line } from './statement-lines';

/** The lines of a block as they stand in the file, without comments and the indentation that all share. */
function bodyOf(file: string, body: readonly Line[]): string[] {
  const lines: { indent: number; text: string }[] = [];
  let isInComment = false;
  for (const [index, { text, start, isExpanded }] of body.entries()) {
    const wasInComment: boolean = isInComment || text.startsWith("/'");
    isInComment = wasInComment && !text.includes("'/");
    if (wasInComment || text.startsWith("'")) continue;
    let from = start;
    while (file[from - 1] === ' ' || file[from - 1] === '\t') from--;
    const gap = index === 0 || isExpanded ? '' : file.slice(body[index - 1].end, from);
    if (/^\s*$/.test(gap) && gap.split(/\r\n?|\n/).length > 2) lines.push({ indent: Infinity, text: '' });
    lines.push({ indent: file.slice(from, start).replaceAll('\t', '    ').length, text });
  }
  const shared = lines.reduce((least, { indent }) => Math.min(least, indent), Infinity);
  return lines.map(({ indent, text }) => text && ' '.repeat(indent - shared) + text);
}

/** A statement's text, from its own line or from its block. */
export const textOf = (file: string, { body, label }: Parsed): RichText =>
  body ? richLines(bodyOf(file, body)) : richText(label);
