import { decodeHTMLStrict } from 'entities/decode';
import {
  afterOptions,
  blocksAt,
  diagramName,
  endOf,
  headingsAt,
  matchFrom,
  type Block,
  type Host,
  type Mask,
} from './host';
import { fenceInfo, markdown } from './markdown';

interface Wrapper {
  /** Its first group names the language. */
  readonly opening: string;
  /** A pattern for what closes that opening. */
  closing(opening: string): string;
  readonly isHtml?: boolean;
}

const name = `(${diagramName})(?![\\w-])`;

const kinds: readonly Wrapper[] = [
  {
    opening: String.raw`(?:<[^<>\r\n]{1,200}>[ \t]*){0,5}?<(?:div|pre|code)\s[^<>]{0,200}?class(?:Name)?=["']?(?:[\w-]+ ){0,9}(?:lang(?:uage)?-)?${name}[^<>]{0,500}>(?:\s*<(?:pre|code)\b[^<>]{0,200}>){0,2}`,
    closing: () => '</(?:div|pre|code)>',
    isHtml: true,
  },
  // Hugo and Liquid
  { opening: String.raw`\{\{[<%]\s*${name}.*?[>%]\}\}`, closing: () => String.raw`\{\{[<%]\s*/` },
  { opening: String.raw`\{%-?\s*${name}.*?%\}`, closing: () => String.raw`\{%-?\s*end` },
  // A component of MDX with a template string
  { opening: String.raw`<${name}[^<>\x60]{0,500}\{\s*\x60`, closing: () => '`' },
  { opening: String.raw`:{3,}[ \t]*\{?${name}.*`, closing: () => String.raw`^[ \t]*:::` },
  // What CommonMark takes for code: a fence in an indented tab or admonition, or in another fence
  {
    opening: String.raw`(?:\x60{3,}|~{3,})[ \t{.]*${name}[^\x60\r\n]*$`,
    closing: (opening) => String.raw`^[ \t]*${opening.trim().slice(0, 3)}`,
  },
];

const openings = new RegExp(`^[ \\t]*(?:${kinds.map(({ opening }) => opening).join('|')})`, 'gim');

/** Each line that has character references, as a browser would pass it on. */
const decodedLines = (text: string, start: number): Mask[] =>
  [...text.matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) => {
    const decoded = decodeHTMLStrict(line).replace(/[\r\n]/g, ' ');
    return decoded === line ? [] : { start: start + index, text: decoded.padEnd(line.length), isShifted: true };
  });

function blockAt(text: string, match: RegExpExecArray): Block {
  const which = match.findIndex((group, index) => index > 0 && group !== undefined);
  const { closing, isHtml } = kinds[which - 1];
  const end = matchFrom(new RegExp(closing(match[0]), 'gim'), text, endOf(match))?.index ?? text.length;
  const start = Math.min(afterOptions(text, endOf(match)), end);
  return {
    start,
    end,
    info: fenceInfo(match[which]),
    masks: isHtml ? decodedLines(text.slice(start, end), start) : [],
  };
}

/** The tags and shortcodes with which pages and site generators mark a diagram. */
export const wrappers: Host = {
  blocks: (text) => blocksAt(text, openings, (match) => blockAt(text, match)),
  headings: (text) => [
    ...markdown.headings(text),
    ...headingsAt(text, /<h[1-6]\b[^<>]{0,200}>(?<title>.{0,500}?)<\/h[1-6]>/gi).map(({ start, title }) => ({
      start,
      title: decodeHTMLStrict(title.replace(/<[^<>]*>/g, '')),
    })),
  ],
};
