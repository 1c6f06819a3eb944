// Creole and PlantUML's HTML tags become plain text with markup beside it.
import type { Mutable } from '../../model/document';
import type { LineStyle, Markup, TextSpan, TextStyle } from '../../model/styles';
import { characterFor } from '../sequence/builder';
import { colourIn, linkIn } from './appearance';

export interface RichText {
  readonly text: string;
  readonly markup?: Markup;
}

const marks: Partial<Record<string, TextStyle>> = {
  '**': { bold: true },
  '//': { italic: true },
  '""': { code: true },
  __: { underline: true },
  '~~': { underline: true },
  '--': { strike: true },
};

const tags: Partial<Record<string, (value: string) => TextStyle>> = {
  b: () => ({ bold: true }),
  i: () => ({ italic: true }),
  u: () => ({ underline: true }),
  w: () => ({ underline: true }),
  s: () => ({ strike: true }),
  del: () => ({ strike: true }),
  strike: () => ({ strike: true }),
  sub: () => ({ shift: 'sub' }),
  sup: () => ({ shift: 'sup' }),
  code: () => ({ code: true }),
  color: (value) => ({ colour: colourIn(value) }),
  back: (value) => ({ background: colourIn(value) }),
  font: (value) => ({
    colour: colourIn(/color\s*=(.*)/i.exec(value)?.[1]),
    code: /mono|courier/i.test(value) || undefined,
  }),
  size: () => ({}),
  plain: () => ({}),
};

const barePieces = [
  String.raw`~(?<escaped>[*"/_[\]<#=|.-]|~(?![^~]{1,300}~~))`,
  String.raw`&#(?<decimal>\d{1,7});`,
  String.raw`\[\[(?<link>[^[\]]{1,1000})\]\]`,
  String.raw`(?<mark>\*\*|//|""|__|~~|--)`,
];

const bracketedPieces = [
  String.raw`<U\+(?<hex>[\da-f]{4,6})>`,
  String.raw`<(?<slash>/)?(?<tag>${Object.keys(tags).join('|')})(?<value>[:\s][^<>]{0,200})?>`,
  // Pictures and icons leave no text.
  String.raw`<img[:\s][^<>]{1,1000}>|<(?:#\w{1,20})?[&$][\w-]{1,60}(?:[,{*][^<>]{0,60})?>|<(?:#\w{1,20})?:\w{1,60}:>`,
];

/** Most lines close no bracket, and the shorter pattern is much quicker to compile and to run. */
const barePiece = new RegExp(barePieces.join('|'), 'gi');
const anyPiece = new RegExp([...barePieces, ...bracketedPieces].join('|'), 'gi');

const isWordAt = (text: string, index: number): boolean => /[\p{L}\p{N}]/u.test(text.charAt(index));

/** A mark needs a partner on its line. Those in addresses and inside names, as in `load__all__rows`, are text. */
function opens(mark: string, line: string, index: number): boolean {
  if (mark === '//' && line[index - 1] === ':') return false;
  if ((mark === '__' || mark === '--') && isWordAt(line, index - 1)) return false;
  const partner = line.slice(index + 3, index + 1003).indexOf(mark);
  return (
    partner >= 0 &&
    !(mark === '//' && line.startsWith('://', index + 2 + partner) && isWordAt(line, index + partner + 5))
  );
}

interface Run {
  text: string;
  readonly style: TextStyle;
}

/** Styles end with their line. */
function runsOf(line: string): Run[] {
  const runs: Run[] = [];
  const open = new Map<string, TextStyle>();
  const add = (text: string, extra?: TextStyle): void => {
    if (!text) return;
    const entries = [...open.values(), extra ?? {}].flatMap((style) => Object.entries(style));
    runs.push({ text, style: Object.fromEntries(entries.filter(([, value]) => value)) });
  };
  let reached = 0;
  for (const { 0: whole, index, groups } of line.matchAll(line.includes('>') ? anyPiece : barePiece)) {
    const { escaped, hex, decimal, slash, tag, value = '', link, mark }: Partial<Record<string, string>> = groups ?? {};
    if (mark && !open.has(mark) && !opens(mark, line, index)) continue;
    add(line.slice(reached, index));
    reached = index + whole.length;
    if (escaped) add(escaped);
    else if (hex ?? decimal) add(characterFor(hex ? parseInt(hex, 16) : Number(decimal), whole));
    else if (link) {
      const { link: address, words } = linkIn(link);
      for (const run of runsOf(words)) add(run.text, { ...run.style, link: address });
    } else if (mark) {
      if (!open.delete(mark)) open.set(mark, marks[mark] ?? {});
    } else if (tag) {
      const name = tag.toLowerCase();
      if (slash) open.delete(name);
      else open.set(name, tags[name]?.(value) ?? {});
    }
  }
  add(line.slice(reached));
  return trimmed(runs);
}

function trimmed(runs: readonly Run[]): Run[] {
  const hasText = ({ text }: Run): boolean => /\S/.test(text);
  const kept = runs.slice(Math.max(0, runs.findIndex(hasText)), runs.findLastIndex(hasText) + 1);
  if (kept.length === 0) return kept;
  kept[0].text = kept[0].text.trimStart();
  kept[kept.length - 1].text = kept[kept.length - 1].text.trimEnd();
  return kept;
}

interface Row extends Omit<LineStyle, 'line'> {
  readonly runs: readonly Run[];
}

function tableRow(line: string): Row {
  const cells = line.slice(line.indexOf('|') + 1, -1).split(/(?<!~)\|/);
  const runs = cells.flatMap((cell, index) => [
    ...(index > 0 ? [{ text: '\t', style: {} }] : []),
    ...runsOf(cell.replace(/^=?\s*(?:<#[\w,#]+>)?/, '')),
  ]);
  return { kind: cells[0].startsWith('=') ? 'head-row' : 'row', runs };
}

function rowOf(written: string): Row {
  const line = written.trim();
  const indent = (line && written.search(/\S/)) || undefined;
  if (/^(?:-{4,}|={4,}|_{4,}|\.{4})$/.test(line)) return { kind: 'rule', runs: [] };
  if (/^(?:<#[\w,#]+>)?\|.+\|$/.test(line)) return tableRow(line);
  const [, rule, title = ''] = /^(==|\.\.)([^=.].*)\1$/.exec(line) ?? [];
  if (rule) return { kind: 'rule', runs: runsOf(title) };
  const bullets = /^(?:\*+|#+)(?=\s)/.exec(line)?.[0];
  if (bullets && !(bullets === '**' && line.split('**').length % 2 === 1))
    return {
      kind: bullets[0] === '*' ? 'bullet' : 'numbered',
      indent: bullets.length,
      runs: runsOf(line.slice(bullets.length)),
    };
  const heading = /^=+(?=[\s\p{L}<*])/u.exec(line)?.[0];
  return heading ? { kind: 'heading', runs: runsOf(line.slice(heading.length)) } : { indent, runs: runsOf(line) };
}

/** The lines of a block, each with its indentation. */
export function richLines(written: readonly string[]): RichText {
  const rows = written.map(rowOf);
  const hasText = ({ runs }: Row): boolean => runs.some(({ text }) => text !== '\t');
  const spans: Mutable<TextSpan>[] = [];
  const lines: LineStyle[] = [];
  let text = '';
  const shown = rows.slice(Math.max(0, rows.findIndex(hasText)), rows.findLastIndex(hasText) + 1);
  for (const [line, { runs, kind, indent }] of shown.entries()) {
    if (line > 0) text += '\n';
    if (kind ?? indent) lines.push({ line, ...(kind && { kind }), ...(indent && { indent }) });
    for (const run of runs) {
      if (Object.keys(run.style).length > 0)
        spans.push({ start: text.length, end: text.length + run.text.length, ...run.style });
      text += run.text;
    }
  }
  if (spans.length + lines.length === 0) return { text };
  return { text, markup: { ...(spans.length > 0 && { spans }), ...(lines.length > 0 && { lines }) } };
}

const escapes: Partial<Record<string, string>> = { n: '\n', r: '\n', l: '\n', t: '    ', '\\': '\\' };

/** A text on a statement's own line, where `\n` breaks it. */
export function richText(written = ''): RichText {
  const text = written.trim();
  if (!/[\\<~]|&#|\[\[|([*/"_-])\1|^[*#=|.]/.test(text)) return { text };
  return richLines(text.replace(/\\(.)/g, (whole, letter: string) => escapes[letter] ?? whole).split('\n'));
}
