import type { TextLine } from '../sequence/builder';

/** The statement that follows a comment on one line. */
function afterComment(line: TextLine): TextLine {
  const length = /^\/'(?:(?!'\/).)*'\/\s*(?=\S)/.exec(line.text)?.[0].length;
  return length ? { ...line, text: line.text.slice(length), start: line.start + length } : line;
}

export function statementLines(written: readonly TextLine[]): TextLine[] {
  const lines: TextLine[] = [];
  for (const line of written.map(afterComment)) {
    // A backslash at the end of a line continues it, unless that is a comment.
    const last = lines.at(-1)?.text ?? '';
    const above = /[^\\-]\\$/.test(last.slice(-2)) && !last.startsWith("'") ? lines.pop() : undefined;
    lines.push(above ? { text: above.text.slice(0, -1) + line.text, start: above.start, end: line.end } : line);
  }
  return lines;
}
