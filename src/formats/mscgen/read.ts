import { addTo } from '../../basics/collections';
import type { Arrow, MessageEvent, Note } from '../../model/document';
import type { Id } from '../../model/ids';
import { type Reading, SequenceBuilder, styled } from '../sequence/builder';
import type { Region } from '../sequence/language';
import type { Span } from '../syntax';

const token =
  /\s+|(?:#|\/\/)[^\r\n]*|\/\*[^]*?\*\/|"[^"\\]*(?:\\[^][^"\\]*)*"|<<=>>|<<>>|<[-=:]>|=>>|<<=|\.\.\.|---|\|\|\||[-=:>]>|<[-=:<]|-[xX](?!\w)|[xX]-(?![->]|[xX]\s)|--|==|\.\.|::|[\p{L}\p{N}_]+(?:\.\d+)?|[^]/uy;
const arcs = /^(?:<<=>>|<<>>|<[-=:]>|=>>|<<=|[-=:>]>|<[-=:<]|-x|x-|--|==|\.\.|::)$/i;
const boxes: Partial<Record<string, Note['style']>> = { box: 'box', rbox: 'box', abox: 'box' };
const options = /^(?:hscale|width|arcgradient|wordwraparcs|wordwrapentities|wordwrapboxes|watermark)$/i;

const decode = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/\\(["n])/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');

interface Attributes {
  readonly label?: string;
  readonly skip: number;
  /** The others, as written. */
  readonly styling?: string;
}

class MscgenReader {
  text = '';
  start = 0;
  end: number;
  private previousEnd = 0;
  private builder!: SequenceBuilder;
  private row = 0;
  /** The receives that `arcskip` has put off, by the row that they come before. */
  private readonly arrivals = new Map<number, MessageEvent[]>();

  constructor(
    private readonly reading: Reading,
    private readonly region: Region,
  ) {
    this.end = region.start;
  }

  private next(): string {
    const { text: passed, region, reading } = this;
    this.previousEnd = this.end;
    for (;;) {
      token.lastIndex = this.start = this.end;
      this.text = this.start < region.end ? (token.exec(reading.text)?.[0] ?? '') : '';
      this.end = this.start + this.text.length;
      const comment = /^(?:#|\/\/|\/\*)/.exec(this.text);
      if (comment)
        this.builder?.comment(this.text.slice(comment[0].length, comment[0] === '/*' ? -2 : undefined), {
          start: this.start,
          end: this.end,
        });
      else if (!/^\s/.test(this.text) && !(region.isQuoted && this.text === '>')) return passed;
    }
  }

  private expected(what: string): never {
    return this.builder.fail(
      `Expected ${what}, but found ${this.text ? `“${this.text.slice(0, 40)}”` : 'the end of the diagram'}.`,
      this,
    );
  }

  private expect(symbol: string): void {
    if (this.text !== symbol) this.expected(`“${symbol}”`);
    this.next();
  }

  private value(what: string): string {
    if (!/^(?:"[^]|[\p{L}\p{N}_])/u.test(this.text)) this.expected(what);
    return this.next().replace(/^"([^]*)"$/, '$1');
  }

  private attributes(): Attributes {
    const values = new Map<string, string>();
    const others: string[] = [];
    for (let opener = '['; this.text === opener; opener = ',') {
      this.next();
      const { start } = this;
      const name = this.value('an attribute').toLowerCase();
      this.expect('=');
      values.set(name, this.value('a value'));
      if (name !== 'label' && name !== 'arcskip') others.push(this.reading.text.slice(start, this.previousEnd));
    }
    if (values.size > 0) this.expect(']');
    if (others.length > 0) this.reading.leftOut.add('colours and links');
    const label = values.get('label');
    return {
      label: label && decode(label),
      skip: Math.ceil(Number(values.get('arcskip') ?? 0)) || 0,
      styling: others.join(', ') || undefined,
    };
  }

  /** Reads the comma or semicolon after a statement, and says whether that ends the row. */
  private close(start: number): [span: Span, endsRow: boolean] {
    if (this.text !== ',' && this.text !== ';') this.expected('“,” or “;”');
    const endsRow = this.next() === ';';
    return [{ start, end: this.previousEnd }, endsRow];
  }

  read(): SequenceBuilder {
    const { start } = this.region;
    const brace = this.reading.text.indexOf('{', start) + 1;
    const builder = (this.builder = new SequenceBuilder(this.reading, { start, end: (this.end = brace) }));
    this.next();
    while (options.test(this.text)) {
      const from = this.start;
      this.next();
      this.expect('=');
      this.value('a value');
      builder.keep(this.close(from)[0], 'options');
    }
    const first = this.start;
    for (let isDone = this.text === '}'; !isDone;) {
      const at = { start: this.start, end: this.end };
      const code = this.value('the name of an entity');
      const { label, styling } = this.attributes();
      builder.declare(code, at, { name: label, styling });
      isDone = this.close(first)[1];
      if (isDone) this.reading.record(builder.id, ':entities', { start: first, end: this.previousEnd });
    }
    while (this.text !== '}') this.readRow();
    for (const [, late] of [...this.arrivals].sort(([one], [other]) => one - other))
      for (const receive of late) builder.items.push(receive);
    this.reading.record(builder.id, ':end', this);
    return builder;
  }

  private entity(): Id {
    const at = { start: this.start, end: this.end };
    const code = this.value('an entity');
    if (!this.builder.has(code)) this.builder.fail(`There is no entity named ${code}.`, at);
    return this.builder.lifeline(code, at).id;
  }

  /** Arcs that share a row follow each other, except that two in opposite directions cross. */
  private readRow(): void {
    const { builder, arrivals } = this;
    for (const receive of arrivals.get(this.row) ?? []) builder.items.push(receive);
    arrivals.delete(this.row);
    const level = new Map<string, MessageEvent>();
    for (let endsRow = false; !endsRow;) {
      const arc = this.readArc();
      endsRow = arc.endsRow;
      for (const [send, receive] of arc.messages) {
        const opposite =
          send.lifeline === receive.lifeline ? undefined : level.get(`${receive.lifeline}>${send.lifeline}`);
        const crossed = opposite ? builder.items.splice(builder.items.lastIndexOf(opposite), 1) : [];
        level.delete(`${receive.lifeline}>${send.lifeline}`);
        builder.items.push(send, ...crossed);
        if (arc.skip > 0) addTo(arrivals, this.row + arc.skip, receive);
        else
          level.set(
            `${send.lifeline}>${receive.lifeline}`,
            builder.items[builder.items.push(receive) - 1] as MessageEvent,
          );
      }
    }
    this.row++;
  }

  private readArc(): { messages: MessageEvent[][]; skip: number; endsRow: boolean } {
    const { builder, start } = this;
    const side = (): Id | undefined => (this.text === '*' ? void this.next() : this.entity());
    const isRule = ['...', '---', '|||'].includes(this.text);
    const left = isRule ? undefined : side();
    const kind = this.text.toLowerCase();
    if (!isRule && !arcs.test(kind) && !/^(?:[ar]?box|note)$/.test(kind))
      this.expected('an arrow such as “=>”, or a box');
    this.next();
    const right = isRule ? undefined : side();
    const { label = '', skip, styling } = this.attributes();
    const [span, endsRow] = this.close(start);
    const messages: MessageEvent[][] = [];
    if (kind === '|||' && !label) builder.keep(span, 'spacing');
    else if (isRule) builder.note({ label, style: kind === '---' ? 'divider' : 'delay', styling }, span);
    else if (!arcs.test(kind))
      builder.note(
        { label, over: left, through: right === left ? undefined : right, style: boxes[kind], styling },
        span,
      );
    else {
      const bothWays = (kind.startsWith('<') && kind.endsWith('>')) || undefined;
      const [from, to] = /^[<x]/.test(kind) && !bothWays ? [right, left] : [left, right];
      if (from === undefined) builder.fail('A broadcast needs a sender.', span);
      const head = kind.includes('x')
        ? 'cross'
        : !/[<>]/.test(kind)
          ? 'none'
          : /^(?:->|<-|<->|=>>|<<=|<<=>>)$/.test(kind)
            ? 'open'
            : undefined;
      const arrow: Arrow | undefined = styled({
        dashed: /^(?:>>|<<|<<>>|\.\.)$/.test(kind) || undefined,
        head,
        bothWays,
        styling,
      });
      for (const target of to === undefined
        ? builder.lifelines.map(({ id }) => id).filter((id) => id !== from)
        : [to]) {
        messages.push(
          builder.ends(
            from,
            target,
            label,
            arrow,
            span,
            messages.length > 0 ? this.reading.statements.at(-1) : undefined,
          ),
        );
      }
    }
    return { messages, skip, endsRow };
  }
}

export function readMscgen(reading: Reading, region: Region): { builder: SequenceBuilder; end: number } {
  const reader = new MscgenReader(reading, region);
  return { builder: reader.read(), end: reader.end };
}
