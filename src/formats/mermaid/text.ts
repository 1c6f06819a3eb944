import { decodeHTMLStrict } from 'entities';
import type { Markup, TextSpan, TextStyle } from '../../model/styles';

/** The character that a number or an HTML name stands for in `#code;`. */
export function entity(code: string): string | undefined {
  const reference = /^\d+$/.test(code) ? `&#${code};` : `&${code};`;
  const character = decodeHTMLStrict(reference);
  return character === reference ? undefined : character;
}

export interface Label {
  readonly text: string;
  readonly markup?: Markup;
}

const tagStyles: Record<string, TextStyle> = {
  b: { bold: true },
  strong: { bold: true },
  i: { italic: true },
  em: { italic: true },
  u: { underline: true },
  ins: { underline: true },
  s: { strike: true },
  strike: { strike: true },
  del: { strike: true },
  sub: { shift: 'sub' },
  sup: { shift: 'sup' },
};
const tag = new RegExp(String.raw`<(/?)(${Object.keys(tagStyles).join('|')}|a(?=\s+href)|(?<=/)a)(\s[^<>]*)?>`, 'gi');
const emphasis = /(?<![\w\\])(\*\*?|__?)(?=[^\s*_]|[*_]\w)(.{1,500}?)(?<![\s\\])\1(?![\w*])/g;

const withEmphasis = (text: string): string =>
  text.replace(emphasis, (_, mark: string, inner: string) =>
    mark.length > 1 ? `<b>${withEmphasis(inner)}</b>` : `<i>${withEmphasis(inner)}</i>`,
  );

/** Markdown counts only in a label of the form "`text`". */
function withTagsForMarkdown(text: string): string {
  const markdown = /^"`([^`]*)`"$/.exec(text)?.[1];
  return markdown === undefined
    ? text
    : withEmphasis(markdown.replace(/\[([^[\]]+)\]\(([^\s()"]+)\)/g, '<a href="$2">$1</a>')).replace(/\\([*_])/g, '$1');
}

/** A `\n` between two `$$` belongs to a formula. */
const withBreaks = (text: string): string =>
  text
    .replace(/\$\$.*?\$\$|<br\s*\/?>|<\/br>|\\n/gi, (found) => (found.startsWith('$') ? found : '\n'))
    .split('\n')
    .map((line) => line.trim())
    .join('\n')
    .trim();

const withCharacters = (text: string): string =>
  text.replace(/(?:&#?|#)(\w+);/g, (whole, code: string) => entity(code) ?? whole);

/** The plain text of a label, name or guard, and its styles. Tags that Mermaid does not draw stay text. */
export function decode(written: string): Label {
  if (!/[:<;\\`]/.test(written)) return { text: written };
  const source = withBreaks(withTagsForMarkdown(written.replace(/^:?(?:no)?wrap:\s*/, '')));
  const open = new Map<string, TextStyle>();
  const spans: TextSpan[] = [];
  let [text, reached] = ['', 0];
  const addUpTo = (end: number): void => {
    const start = text.length;
    text += withCharacters(source.slice(reached, end));
    if (open.size > 0)
      spans.push([...open.values()].reduce<TextSpan>((all, one) => ({ ...all, ...one }), { start, end: text.length }));
  };
  const tags = source.includes('>') ? source.matchAll(tag) : [];
  for (const { 0: whole, 1: slash, 2: spelled, 3: attributes = '', index } of tags) {
    const name = spelled.toLowerCase();
    addUpTo(index);
    reached = index + whole.length;
    if (slash) open.delete(name);
    else open.set(name, name === 'a' ? { link: /=\s*["']?([^\s"']*)/.exec(attributes)?.[1] } : tagStyles[name]);
  }
  addUpTo(source.length);
  const [margin, plain] = [text.length - text.trimStart().length, text.trim()];
  const kept = spans
    .map((span) => ({
      ...span,
      start: Math.max(0, span.start - margin),
      end: Math.min(plain.length, span.end - margin),
    }))
    .filter(({ start, end }) => start < end);
  return { text: plain, markup: kept.length > 0 ? { spans: kept } : undefined };
}
