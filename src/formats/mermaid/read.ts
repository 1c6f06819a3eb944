import type { Arrow, Operator } from '../../model/document';
import { linesIn, type Reading, SequenceBuilder, styled, type TextLine } from '../sequence/builder';
import type { Region } from '../sequence/language';
import type { Span } from '../syntax';
import { decode } from './text';

const arrowPattern =
  /(?:\(\))?(<<--?>>|--?(?:>>|>|\)|\|[\\/]|\\\\|\/\/)|(?:[\\/]\||\\\\|\/\/)--?|--?[xX](?![^:]{0,200}?-[>)]))(?:\(\))?/;
const operators: Partial<Record<string, Operator>> = {
  loop: 'loop',
  alt: 'alt',
  opt: 'opt',
  par: 'par',
  par_over: 'par',
  break: 'break',
  critical: 'seq',
  rect: 'seq',
};
const ignored: Partial<Record<string, string>> = {
  link: 'menus',
  links: 'menus',
  properties: 'menus',
  details: 'menus',
  acctitle: 'accessibility text',
  accdescr: 'accessibility text',
};
const colours =
  /^(?:(?:rgb|hsl)a?\s*\([^)]*\)|transparent|(?:light|dark)?(?:aqua|black|blue|brown|cyan|gold|gr[ae]y|green|lime|magenta|maroon|navy|olive|orange|pink|purple|red|silver|teal|violet|white|yellow)\b)\s*/i;
const statementStart =
  /^\s*(?:$|%%|end\s*(?:;|$)|(?:participant|actor|(?:de)?activate|loop|alt|opt|par|else)\s|note\s+(?:over|left|right)\s|[\p{L}\p{N}_ .-]{1,60}?--?(?:>>?|[x)])[^:;]{1,60}:)/iu;

/** A semicolon ends a statement only where another one, or nothing, follows. Otherwise it is part of the label. */
function statementsOf(line: TextLine): TextLine[] {
  const { text, start } = line;
  if (!text.includes(';')) return [line];
  const cuts = [...text.matchAll(/[&#]\w{1,8};|;/g)]
    .filter(({ 0: found, index }) => found === ';' && statementStart.test(text.slice(index + 1, index + 200)))
    .map(({ index }) => index);
  return [...cuts, text.length].flatMap((end, index) => {
    const raw = text.slice(index > 0 ? cuts[index - 1] + 1 : 0, end);
    const from = start + end - raw.trimStart().length;
    return raw.trim() ? { text: raw.trim(), start: from, end: start + Math.min(text.length, end + 1) } : [];
  });
}

function arrowOf(token: string, sign: string): Arrow | undefined {
  const head = /x$/i.test(token) ? 'cross' : token.endsWith('>>') ? undefined : token.endsWith('>') ? 'none' : 'open';
  return styled({
    dashed: token.includes('--') || undefined,
    head,
    bothWays: token.startsWith('<<') || undefined,
    activates: sign === '+' || undefined,
    deactivates: sign === '-' || undefined,
  });
}

class MermaidReader {
  constructor(readonly builder: SequenceBuilder) {}

  private idOf(code: string, line: Span): number {
    return this.builder.lifeline(code.trim() || this.builder.fail('Expected the name of a participant.', line), line)
      .id;
  }

  read(line: TextLine): void {
    const { builder } = this;
    const { text } = line;
    if (text.startsWith('%%'))
      return text.startsWith('%%{') ? builder.keep(line, 'configuration') : builder.comment(text.slice(2), line);
    const [, first = '', rest = ''] = /^(\w+)(?:\s+|(?=[:{])|$)(.*)$/s.exec(text) ?? [];
    const word = first.toLowerCase();
    // A participant may be called `link` or `box`, so an arrow straight after the word makes it a message.
    if (arrowPattern.exec(rest.slice(0, 8))?.index === 0 || !this.readKeyword(word, rest, line)) this.readMessage(line);
  }

  private readKeyword(word: string, rest: string, line: TextLine): boolean {
    const { builder } = this;
    const operator = Object.hasOwn(operators, word) ? operators[word] : undefined;
    if (operator) {
      if (word === 'rect') builder.reading.leftOut.add('colours');
      builder.open(operator, word === 'rect' ? '' : decode(rest), line, operator === word ? undefined : word);
    } else if (word === 'else' || word === 'and' || word === 'option') builder.nextOperand(word, decode(rest), line);
    else if (word === 'end' && /^(?:%%|#|$)/.test(rest)) {
      if (builder.box === undefined) builder.close(line);
      else this.setBox(undefined, line);
    } else if (word === 'participant' || word === 'actor')
      builder.reading.record(this.declare(word, rest, line), ':declaration', line);
    else if (word === 'create' && /^(participant|actor)\s/i.test(rest))
      builder.marker(
        'born',
        this.declare(rest.split(/\s/, 1)[0].toLowerCase(), rest.replace(/^\w+\s+/, ''), line),
        line,
      );
    else if (/^(destroy|activate|deactivate)$/.test(word) && !rest.includes(':'))
      builder.marker(
        word as 'destroy',
        this.idOf(rest.replace(/\s(?:%%|#).*/, ''), line),
        line,
        word === 'destroy' ? 'next' : undefined,
      );
    else if (word === 'note') this.readNote(rest, line);
    else if (word === 'title') builder.setTitle(decode(rest.replace(/^:/, '')), line);
    else if (word === 'box' && !/-[>)].*:/.test(rest.slice(0, 200))) this.setBox(rest, line);
    else if (word === 'autonumber') {
      const [from = 1, step = 1] = rest.match(/[\d.]+/g)?.map(Number) ?? [];
      builder.numbering = /^off/i.test(rest) ? undefined : { levels: [from], step };
      builder.keep(line);
    } else if (Object.hasOwn(ignored, word) && !/^[^:{]*-[>)]/.test(rest)) builder.keep(line, ignored[word]);
    else return false;
    return true;
  }

  private setBox(text: string | undefined, line: Span): void {
    this.builder.setBox(text && decode(text.replace(colours, '')));
    this.builder.keep(line, colours.test(text ?? '') ? 'colours' : undefined);
  }

  private declare(word: string, rest: string, line: Span): number {
    const [, settings = ''] = /@\{([^}]*)\}/.exec(rest) ?? [];
    const setting = (key: string): string | undefined =>
      new RegExp(`${key}["']?\\s*:\\s*["']?([^"',]+)`).exec(settings)?.[1].trim();
    const plain = rest.replace(/@\{[^}]*\}/, '');
    const as = /\sas\s/i.exec(plain);
    const code = plain
      .slice(0, as?.index)
      .replace(/\s(?:%%|#).*/, '')
      .trim();
    this.idOf(code, line);
    const name = as ? decode(plain.slice(as.index + 4)) : (setting('alias') ?? decode(code));
    return this.builder.declare(code, line, { name, type: setting('type') ?? word }).id;
  }

  private readNote(rest: string, line: Span): void {
    const [, place, names, text] =
      /^(left of|right of|over)\s([^:]*):(.*)$/is.exec(rest) ??
      this.builder.fail('Expected “Note over A: text”, or “left of” or “right of”.', line);
    const [over, through] = names.split(',').map((code) => this.idOf(code, line));
    const side = place.toLowerCase() === 'over' ? undefined : (place.slice(0, -3).toLowerCase() as 'left' | 'right');
    this.builder.note({ label: decode(text), over, through: through === over ? undefined : through, side }, line);
  }

  private readMessage(line: TextLine): void {
    const { builder } = this;
    const colon = line.text.indexOf(':');
    const ends = colon < 0 ? line.text : line.text.slice(0, colon);
    const arrow = ends.length < 1000 ? arrowPattern.exec(ends) : null;
    if (!arrow) return builder.fail(`“${line.text.slice(0, 40)}” is no statement of a Mermaid sequence diagram.`, line);
    const right = ends.slice(arrow.index + arrow[0].length).trim();
    const sign = /^[+-]/.exec(right)?.[0] ?? '';
    // Without its colon, a label or a name that was cut short would become a new participant.
    if (colon < 0 && !builder.has(right.slice(sign.length).trim()))
      builder.fail(`Expected “:” and a label after the receiver in “${line.text.slice(0, 40)}”.`, line);
    const pair = [this.idOf(ends.slice(0, arrow.index), line), this.idOf(right.slice(sign.length), line)];
    if (/^[\\/]/.test(arrow[1])) pair.reverse();
    builder.items.push(
      ...builder.ends(
        pair[0],
        pair[1],
        colon < 0 ? '' : decode(line.text.slice(colon + 1)),
        arrowOf(arrow[1], sign),
        line,
      ),
    );
  }
}

/** The title in the front matter above a diagram. */
function frontMatterTitle(text: string, start: number): string | undefined {
  const above = text.slice(Math.max(0, start - 2000), start).replace(/%%.*/g, '');
  const closing = above.trimEnd().endsWith('---') ? above.lastIndexOf('---') : -1;
  const opening = closing > 0 ? above.lastIndexOf('---', closing - 1) : -1;
  const match = opening < 0 ? null : /^[ \t]*title:(.*)$/m.exec(above.slice(opening, closing));
  return match?.[1].trim().replace(/^(["'])(.*)\1$/, '$2');
}

export function readMermaid(reading: Reading, region: Region): { builder: SequenceBuilder; end: number } {
  const next = reading.text
    .slice(region.start, region.end)
    .search(/[\r\n][ \t]*(?:sequenceDiagram\b|<\/(?:div|pre)>)/i);
  const end = next < 0 ? region.end : region.start + next;
  const [head, ...lines] = linesIn(reading.text, { start: region.start, end }, region.isQuoted).flatMap((line) =>
    line.text.startsWith('%%') ? line : statementsOf(line),
  );
  const reader = new MermaidReader(new SequenceBuilder(reading, head));
  reader.builder.title = frontMatterTitle(reading.text, region.start);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    // These two may run over several lines.
    const closer = /^%%\{/.test(line.text) ? '}%%' : /^accDescr\s*\{/i.test(line.text) ? '}' : undefined;
    while (closer && index + 1 < lines.length && !lines[index].text.includes(closer)) index++;
    if (closer && !lines[index].text.includes(closer)) reader.builder.fail(`This has no closing “${closer}”.`, line);
    if (!line.text.startsWith('#')) reader.read({ ...line, end: lines[index].end });
  }
  return { builder: reader.builder, end };
}
