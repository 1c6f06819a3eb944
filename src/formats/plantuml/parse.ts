import { getOrAdd } from '../../basics/collections';
import type { Span } from '../syntax';
import { faultIn, type Fault } from './faults';
import { arePaired, blockEnd, forms, messageForm, type Form, type Kind } from './grammar';
import { partOf, type Line } from './statement-lines';

/** The groups of a form's pattern. */
export type Fields = Readonly<Partial<Record<string, string>>>;

/** One statement or comment. */
export interface Parsed extends Span {
  readonly kind: Kind;
  readonly line: Line;
  readonly fields: Fields;
  readonly label?: string;
  readonly form?: Form;
  /** The further lines of a block, and the one that closes it. */
  readonly body?: readonly Line[];
  readonly closer?: Line;
  readonly fault?: Fault;
}

/** Patterns take time by the square of a run of blanks, so this bounds what a line costs. */
const longestGap = 1000;
const longGap = new RegExp(String.raw`(?<!\s)\s{${longestGap + 1}}`);

function asMessage(text: string): Fields | undefined {
  if (!text.includes('-')) return undefined;
  const fields: Fields | undefined = messageForm.pattern.exec(text)?.groups;
  if (!fields) return undefined;
  const { left, leftEdge, right, arrow = '', tail = '', head = '', signs } = fields;
  if (left && right && !arePaired(signs)) return undefined;
  const hasTwoLeftEnds = left !== undefined && leftEdge !== undefined;
  const hasTwoRightEnds = right !== undefined && /[[\]?]$/.test(arrow) && /[<>/\\x]\s*.$/i.test(arrow);
  return (left ?? right) && /[<>/\\x]/i.test(tail + head) && !hasTwoLeftEnds && !hasTwoRightEnds ? fields : undefined;
}

/** Most lines are messages that begin as another did. `starts` lets them share their fields. */
function parseLine(line: Line, starts: Map<string, Fields | undefined>): Parsed {
  const { text, start, end } = line;
  const gap = text.length > longestGap ? text.search(longGap) : -1;
  if (gap >= 0) {
    const fault = { index: gap, message: `A statement has at most ${longestGap} spaces in a row.` };
    return { kind: 'error', start, end, line, fields: {}, fault };
  }
  const colon = text.indexOf(':');
  const before = colon < 0 ? text : text.slice(0, colon);
  const shared = getOrAdd(starts, before, () => asMessage(before));
  // The first colon may be inside a name or a link.
  const fields = shared ?? (colon < 0 ? undefined : asMessage(text));
  const label = shared && colon >= 0 ? text.slice(colon + 1) : fields?.label;
  if (fields) return { kind: 'message', start, end, line, fields, label, form: messageForm };
  for (const form of forms) {
    const match = form.pattern.exec(text);
    if (match)
      return { kind: form.kind, start, end, line, fields: match.groups ?? {}, label: match.groups?.label, form };
  }
  return { kind: 'error', start, end, line, fields: {}, fault: faultIn(text) };
}

const comment = (line: Line, label?: string): Parsed => ({
  kind: 'comment',
  start: line.start,
  end: line.end,
  line,
  fields: {},
  label,
});

const isTail = ({ text }: Line): boolean => /^@enduml/i.test(text);

const noteStart = /^[/&]?\s*[hr]?note/i;

class Parser {
  readonly parsed: Parsed[] = [];
  private at = 0;
  private readonly starts = new Map<string, Fields | undefined>();
  /** The next line that each closer matches, so that many open blocks cost one search. */
  private readonly found = new Map<RegExp, number>();

  constructor(private readonly lines: readonly Line[]) {
    for (; this.at < lines.length; this.at++) this.parse(lines[this.at]);
  }

  private parse(whole: Line): void {
    let line = whole;
    while (line.text.startsWith("/'")) line = this.afterComment(line);
    if (line.text.startsWith("'")) return void this.parsed.push(comment(line, line.text.slice(1)));
    const opened = line.text.endsWith("'/") ? line.text.lastIndexOf("/'", line.text.length - 4) : -1;
    if (opened > 0) this.parsed.push(parseLine(partOf(line, 0, opened), this.starts));
    else if (line.text) this.parsed.push(parseLine(line, this.starts));
    else return;
    if (opened > 0) this.parsed.push(comment(partOf(line, opened), line.text.slice(opened + 2, -2)));
    const index = this.parsed.length - (opened > 0 ? 2 : 1);
    const closer = this.parsed[index].form?.closer;
    if (closer) this.parsed.splice(index, 2, this.block(this.parsed[index], closer, line));
    else if (this.parsed[index].kind === 'error' && blockEnd.test(line.text)) this.blameOpening();
  }

  /** An end with unreadable lines above it closes a block whose first line is the only fault. */
  private blameOpening(): void {
    const from = this.parsed.findLastIndex(({ kind, body }) => kind !== 'error' || body !== undefined) + 1;
    const [first, ...rest] = this.parsed.splice(from);
    this.parsed.push({ ...first, end: (rest.at(-1) ?? first).end, body: rest.map(({ line }) => line) });
  }

  /** Takes the comment at a line's start, and gives what follows it. */
  private afterComment(line: Line): Line {
    const close = line.text.indexOf("'/", 2);
    if (close >= 0) {
      this.parsed.push(comment(partOf(line, 0, close + 2), line.text.slice(2, close)));
      return partOf(line, close + 2);
    }
    const last = this.find(commentEnd);
    if (last === undefined) {
      const fault = { index: 0, message: "This comment is never closed. End it with “'/”." };
      this.parsed.push({ ...comment(line), kind: 'error', fault });
      return partOf(line, line.text.length);
    }
    const length = this.lines[last].text.indexOf("'/") + 2;
    const closer = partOf(this.lines[last], 0, length);
    this.parsed.push({ ...comment(line), end: closer.end, body: this.lines.slice(this.at + 1, last), closer });
    this.at = last;
    return partOf(this.lines[last], length);
  }

  private find(closer: RegExp, opener?: RegExp): number | undefined {
    const known = this.found.get(closer);
    if (known === Infinity) return undefined;
    if (known !== undefined && known > this.at) return known;
    for (let at = this.at + 1, depth = 0; at < this.lines.length && !isTail(this.lines[at]); at++) {
      const { text } = this.lines[at];
      if (closer.test(text) && depth-- === 0) {
        this.found.set(closer, at);
        return at;
      }
      if (opener?.test(text)) depth++;
    }
    this.found.set(closer, Infinity);
    return undefined;
  }

  /** Messages and then the opening of a note, inside a note, show that its own end was forgotten. */
  private runsIntoNote(from: number, to: number): boolean {
    // Prose is slow to parse, since every form is tried on it.
    if (!this.lines.slice(from, to).some(({ text }) => noteStart.test(text))) return false;
    let hasMessage = false;
    for (let at = from; at < to; at++) {
      const { kind, form } = parseLine(this.lines[at], this.starts);
      hasMessage ||= kind === 'message';
      if (hasMessage && kind === 'note' && form?.closer) return true;
    }
    return false;
  }

  /** A block that is never closed is blamed on its first line, and takes the lines up to the next statement. */
  private block(first: Parsed, { pattern, opener, name }: NonNullable<Form['closer']>, line: Line): Parsed {
    const from = this.at + 1;
    const last = this.find(pattern, opener);
    if (last !== undefined && !(first.kind === 'note' && this.runsIntoNote(from, last))) {
      this.at = last;
      return { ...first, end: this.lines[last].end, body: this.lines.slice(from, last), closer: this.lines[last] };
    }
    while (this.at + 1 < this.lines.length && parseLine(this.lines[this.at + 1], this.starts).kind === 'error')
      this.at++;
    const body = this.lines.slice(from, this.at + 1);
    const fault = { index: 0, message: `This is never closed. End it with “${name}”.` };
    return { ...first, kind: 'error', form: undefined, end: (body.at(-1) ?? line).end, body, fault };
  }
}

const commentEnd = /'\//;

/**
 * The statements of some lines, in order. One that cannot be read is an `error`, and the next is read as usual.
 * A diagram with no head may be one of js-sequence-diagrams, whose comments begin with `#`.
 */
export function parse(lines: readonly Line[], hasHead: boolean): Parsed[] {
  const { parsed } = new Parser(lines);
  const isComment = ({ kind, line, body }: Parsed): boolean =>
    kind === 'error' && !body && /^#(?!\w+:)/.test(line.text);
  return hasHead ? parsed : parsed.map((one) => (isComment(one) ? comment(one.line, one.line.text.slice(1)) : one));
}

/** The end of the diagram that begins a region: after its `@enduml`, if it has one. */
export function diagramIn(text: string, { start, end }: Span): Span {
  const closing = /^[ \t\u00a0]*@enduml/im.exec(text.slice(start, end));
  return { start, end: closing ? start + closing.index + closing[0].length : end };
}
