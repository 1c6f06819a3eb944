import type { Arrow, Operator } from '../../model/document';
import type { Id } from '../../model/ids';
import type { Appearance } from '../../model/styles';
import { colourOf } from '../colours';
import { type Reading, SequenceBuilder, styled } from '../sequence/builder';
import type { Region } from '../sequence/language';
import type { Statement } from '../source';
import type { Span } from '../syntax';
import { type Attribute, type Mention, type MscgenNode, parseMscgen, pointsLeft } from './parse';
import { Rows } from './rows';

/** xù's other expressions only group their contents. */
const operators: Partial<Record<string, Operator>> = {
  alt: 'alt',
  opt: 'opt',
  loop: 'loop',
  par: 'par',
  break: 'break',
  exc: 'break',
  else: 'opt',
  neg: 'opt',
};

function decode(text: string): string {
  if (!/[\r\n\\]/.test(text)) return text.trim();
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/\\(["n])/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

const arrowOf = (word: string, styling: string | undefined): Arrow | undefined =>
  styled({
    dashed: /^(?:>>|<<|<<>>|\.\.)$/.test(word) || undefined,
    head: word.includes('x')
      ? 'cross'
      : !/[<>]/.test(word)
        ? 'none'
        : /^(?:->|<-|<->|=>>|<<=|<<=>>)$/.test(word)
          ? 'open'
          : undefined,
    bothWays: (word.startsWith('<') && word.endsWith('>')) || undefined,
    styling,
  });

interface Attributes {
  readonly label: string;
  readonly skip: number;
  /** The others, as written. */
  readonly styling?: string;
  readonly appearance?: Appearance;
}

/** What stands between a pair of braces. */
interface Block {
  readonly opener: Span;
  readonly word: string;
  /** Unset where the braces are no fragment's own, as with an `else` inside its `alt`. */
  readonly isFragment?: boolean;
  readonly outer: Rows;
}

class MscgenReader {
  private readonly blocks: Block[] = [];
  private rows: Rows;
  /** The brace after an `alt`, until it is clear that no `else` goes on with it. */
  private closing: MscgenNode | undefined;
  /** Set until the list of entities has ended well, so that an error in it is not blamed on their uses too. */
  private lacksEntities = false;

  constructor(private readonly builder: SequenceBuilder) {
    this.rows = new Rows(builder.items);
  }

  private attributes(all: readonly Attribute[]): Attributes {
    const { reading } = this.builder;
    if (all.length === 1 && all[0].name === 'label') return { label: decode(all[0].value), skip: 0 };
    const value = (name: string): string => all.findLast((one) => one.name === name)?.value ?? '';
    const [label, skip] = [decode(value('label')), Math.ceil(Number(value('arcskip'))) || 0];
    const others = all.filter(({ name }) => name !== 'label' && name !== 'arcskip');
    if (others.length === 0) return { label, skip };
    for (const { name } of others)
      if (!['textbgcolor', 'linecolor', 'textcolor', 'url'].includes(name)) reading.leftOut.add(name);
    const appearance = {
      fill: colourOf(value('textbgcolor')),
      line: colourOf(value('linecolor')),
      text: colourOf(value('textcolor')),
      link: value('url') || undefined,
    };
    return {
      label,
      skip,
      styling: others.map(({ start, end }) => reading.text.slice(start, end)).join(', '),
      appearance: Object.values(appearance).some(Boolean) ? appearance : undefined,
    };
  }

  private idOf(mention: Mention): Id | undefined {
    const { builder } = this;
    const { code } = mention;
    if (code === undefined) return undefined;
    if (!builder.has(code) && !this.lacksEntities) builder.error(`There is no entity named ${code}.`, mention);
    return builder.lifeline(code, mention).id;
  }

  comment({ start, end }: Span): void {
    const text = this.builder.reading.text.slice(start, end);
    this.builder.comment(text.startsWith('/*') ? text.slice(2, -2) : text.replace(/^(?:#|\/\/)/, ''), { start, end });
  }

  read(node: MscgenNode): void {
    const { builder } = this;
    const { kind, word } = node;
    if (kind === 'comment') return;
    if (word !== 'else' || node.edge !== 'opens') this.closeBlock();
    if (node.error) builder.error(node.error.message, node.error);
    if (kind === 'error') {
      this.lacksEntities ||= builder.lifelines.length === 0;
      if (node.edge) this.blocks.push({ opener: node, word: '', outer: this.rows });
    } else if (kind === 'option') builder.keep(node, 'options');
    else if (kind === 'entity') this.readEntity(node);
    else if (kind === 'close') {
      this.closing = node;
      if (this.blocks.at(-1)?.word !== 'alt') this.closeBlock();
    } else if (kind === 'end') builder.reading.record(builder.id, ':end', node);
    else if (node.edge) this.openBlock(node);
    else if (word === '---' && ['alt', 'par'].includes(this.blocks.at(-1)?.word ?? '')) this.nextOperand(node);
    else {
      if (kind === 'arc') this.readArc(node);
      else this.readNote(node);
      if (node.endsRow) this.rows.endRow();
    }
  }

  /** `last` is the diagram's last node, which should be its closing brace. */
  finish(head: Span, last: MscgenNode): void {
    this.closeBlock();
    this.rows.finish();
    if (last.kind !== 'end' && !last.error)
      this.builder.error('This has no closing “}”.', this.blocks.at(-1)?.opener ?? head);
    for (const { isFragment } of this.blocks) if (isFragment) this.builder.close();
  }

  private readEntity(node: MscgenNode): void {
    const { builder } = this;
    const { label, styling, appearance } = this.attributes(node.attributes);
    const { id } = builder.declare(node.entities[0].code ?? '', node, { name: label, styling, appearance });
    builder.reading.record(id, ':declaration', node);
    this.lacksEntities = !node.endsRow || node.error !== undefined;
  }

  private nextOperand(node: MscgenNode): void {
    const { label, appearance } = this.attributes(node.attributes);
    this.rows.finish();
    this.builder.nextOperand(node.word, label, node, { appearance });
    this.rows = new Rows(this.builder.items);
  }

  private openBlock(node: MscgenNode): void {
    const { builder, blocks, closing } = this;
    const { word } = node;
    for (const entity of node.entities) this.idOf(entity);
    if (word === 'else' && blocks.at(-1)?.word === 'alt') {
      if (closing) builder.keep(closing);
      else blocks.push({ opener: node, word, outer: this.rows });
      this.closing = undefined;
      return this.nextOperand(node);
    }
    const { label, appearance } = this.attributes(node.attributes);
    const operator = operators[word] ?? 'seq';
    builder.open(operator, label, node, operator === word ? undefined : word, { appearance });
    blocks.push({ opener: node, word, isFragment: true, outer: this.rows });
    this.rows = new Rows(builder.items);
  }

  private closeBlock(): void {
    const { builder, closing } = this;
    const block = closing && this.blocks.pop();
    this.closing = undefined;
    if (!block) return;
    if (!block.isFragment) return builder.keep(closing);
    this.rows.finish();
    builder.close(closing);
    this.rows = block.outer;
    this.rows.endRow();
  }

  private readNote(node: MscgenNode): void {
    const { builder } = this;
    const { kind, word } = node;
    const { label, styling, appearance } = this.attributes(node.attributes);
    if (word === '|||' && !label) return builder.keep(node, 'spacing');
    if (kind === 'rule')
      return builder.note({ label, style: word === '---' ? 'divider' : 'delay', styling, appearance }, node);
    const [over, last] = node.entities.map((entity) => this.idOf(entity));
    const through = last === over ? undefined : last;
    builder.note({ label, over, through, style: word === 'note' ? undefined : 'box', styling, appearance }, node);
  }

  private readArc(node: MscgenNode): void {
    const { builder } = this;
    const { label, skip, styling, appearance } = this.attributes(node.attributes);
    const ids = node.entities.map((entity) => this.idOf(entity));
    const [from, to] = pointsLeft(node.word) ? ids.reverse() : ids;
    if (from === undefined) return builder.error('A broadcast needs a sender.', node);
    const arrow = arrowOf(node.word, styling);
    const traits = { appearance, isLost: arrow?.head === 'cross' };
    let statement: Statement | undefined;
    for (const target of to === undefined ? builder.lifelines.map(({ id }) => id).filter((id) => id !== from) : [to]) {
      this.rows.add(builder.ends(from, target, label, arrow, node, statement, traits), skip);
      statement = builder.reading.statements.at(-1);
    }
  }
}

export function readMscgen(reading: Reading, region: Region): { builder: SequenceBuilder; end: number } {
  const nodes = parseMscgen(reading.text, region);
  const head = nodes.next().value as MscgenNode;
  const builder = new SequenceBuilder(reading, head);
  const reader = new MscgenReader(builder);
  let last = head;
  for (const node of nodes) {
    for (const token of node.tokens) if (token.role === 'comment') builder.attempt(() => reader.comment(token));
    builder.attempt(() => reader.read(node));
    last = node;
  }
  reader.finish(head, last);
  return { builder, end: last.end };
}
