import type { Mutable } from '../../model/document';
import type { FlatNode } from '../sequence/tree';
import type { Role, Span, Token } from '../syntax';
import { type Lexeme, Scanner } from './scanner';

export interface Attribute extends Span {
  /** In lower case, and with `color` for `colour`. */
  readonly name: string;
  readonly value: string;
}

/** An entity's name. The code of a broadcast's `*` is undefined. */
export interface Mention extends Span {
  readonly code: string | undefined;
}

export interface MscgenNode extends FlatNode {
  /** An `expression` is xù's inline expression. Its closing brace is a `close`, and the diagram's is the `end`. */
  readonly kind:
    'head' | 'comment' | 'option' | 'entity' | 'arc' | 'box' | 'rule' | 'expression' | 'close' | 'end' | 'error';
  /** Its arrow or keyword, in lower case. */
  readonly word: string;
  /** In the order of the text. */
  readonly entities: readonly Mention[];
  readonly attributes: readonly Attribute[];
  readonly endsRow: boolean;
}

const arrows = /^(?:<<=>>|<<>>|<[-=:]>|=>>|<<=|[-=:>]>|<[-=:<]|-x|x-|--|==|\.\.|::)$/;
const boxes = /^(?:[ar]?box|note)$/;
const expressions = /^(?:alt|else|opt|break|par|seq|strict|neg|critical|ignore|consider|assert|loop|ref|exc)$/;
const rules = ['...', '---', '|||'];

export const pointsLeft = (arrow: string): boolean => /^[<x]/.test(arrow) && !arrow.endsWith('>');

type Draft = Mutable<MscgenNode> & { tokens: Token[]; entities: Mention[] };

const draft = (kind: MscgenNode['kind'], { start, end }: Span, tokens: Token[] = []): Draft => ({
  kind,
  start,
  end,
  tokens,
  word: '',
  entities: [],
  attributes: [],
  endsRow: true,
});

/** After the first error in a statement, its methods take nothing more, and `recover` takes the rest. */
class Parser {
  private current: Lexeme;
  private following: Lexeme | undefined;
  private node: Draft;
  private depth = 0;
  private part: 'options' | 'entities' | 'arcs' = 'options';

  constructor(
    private readonly text: string,
    region: Span,
    private readonly scanner = new Scanner(text.slice(region.start, region.end), region.start),
  ) {
    this.current = scanner.next();
    this.node = draft('error', region);
  }

  private peek(): Lexeme {
    return (this.following ??= this.scanner.next());
  }

  private take(role: Role): Lexeme {
    const { current, node } = this;
    if (node.tokens.length > 0) for (const span of current.comments) node.tokens.push({ role: 'comment', ...span });
    node.tokens.push({ role, start: current.start, end: (node.end = current.end) });
    this.current = this.following ?? this.scanner.next();
    this.following = undefined;
    return current;
  }

  private accept(symbol: string, role: Role = 'punctuation'): boolean {
    if (this.node.error || this.current.text !== symbol) return false;
    this.take(role);
    return true;
  }

  private expected(what: string): void {
    const { kind, text, start } = this.current;
    const found = text ? `“${text.slice(0, 40)}”` : 'the end of the diagram';
    const closer = text.startsWith('"') ? 'quotation mark' : '“*/”';
    const message = kind === 'unclosed' ? `This has no closing ${closer}.` : `Expected ${what}, but found ${found}.`;
    this.node.error ??= { message, start };
  }

  private value(role: Role, what: string): string {
    const { kind, text } = this.current;
    if (kind !== 'word' && kind !== 'string') this.expected(what);
    if (this.node.error) return '';
    this.take(role);
    return kind === 'string' ? text.slice(1, -1) : text;
  }

  private attribute(labelRole: Role): Attribute {
    const { start, text } = this.current;
    const isLabel = text.toLowerCase() === 'label';
    const name = this.value(isLabel ? 'keyword' : 'style', 'an attribute');
    if (!this.accept('=', isLabel ? 'punctuation' : 'style')) this.expected('“=”');
    const value = this.value(isLabel ? labelRole : 'style', 'a value');
    return { name: name.toLowerCase().replace('colour', 'color'), value, start, end: this.node.end };
  }

  private attributes(labelRole: Role): Attribute[] {
    const attributes: Attribute[] = [];
    if (!this.accept('[')) return attributes;
    if (this.current.text !== ']')
      do attributes.push(this.attribute(labelRole));
      while (this.accept(','));
    if (!this.accept(']')) this.expected('“]”');
    return attributes;
  }

  private entity(role: Role): void {
    const { start, end } = this.current;
    const isDeclared = this.node.kind === 'entity';
    const code = !isDeclared && this.accept('*', role) ? undefined : this.value(role, 'the name of an entity');
    this.node.entities.push({ code, start, end });
  }

  /** Says whether the statement is whole but for its semicolon, so that the next line can be read as it is. */
  private terminator(): boolean {
    const { node, current } = this;
    if (this.accept(',')) node.endsRow = false;
    else if (!node.error && !this.accept(';')) {
      const isLastOnLine = current.text === '}' || /[\r\n]/.test(this.text.slice(node.end, current.start));
      if (isLastOnLine) node.error = { message: 'Expected “,” or “;” after this statement.', start: node.end };
      else this.expected('“,” or “;”');
      return isLastOnLine;
    }
    return !node.error;
  }

  private arc(): void {
    const { node } = this;
    if (rules.includes(this.current.text)) [node.kind, node.word] = ['rule', this.take('keyword').text];
    else {
      const word = (node.word = this.peek().text.toLowerCase());
      node.kind = arrows.test(word) ? 'arc' : boxes.test(word) ? 'box' : 'expression';
      const roles: Role[] = node.kind === 'arc' ? ['sender', 'receiver'] : ['participant', 'participant'];
      if (pointsLeft(word)) roles.reverse();
      this.entity(roles[0]);
      if (node.kind === 'expression' && !expressions.test(word)) this.expected('an arrow such as “=>”, or a box');
      if (!node.error) this.take(node.kind === 'arc' ? 'arrow' : 'keyword');
      this.entity(roles[1]);
    }
    node.attributes = this.attributes('label');
  }

  /** Takes what is left of a faulty statement, and keeps count of braces. */
  private recover(): void {
    const { node } = this;
    node.kind = 'error';
    while (this.current.kind !== 'end' && this.current.text !== '}') {
      const { kind, text } = this.take('error');
      if (text === '{' || (kind === 'unclosed' && text.endsWith('{'))) node.edge = 'opens';
      if (text === ';' || kind === 'unclosed' || node.edge) return;
    }
  }

  private statement(isFirst: boolean): void {
    const { node } = this;
    const { text } = this.current;
    if (isFirst && /^(?:msc|xu)$/i.test(text) && this.peek().text === '{') {
      node.kind = 'head';
      this.take('keyword');
      return void this.take('punctuation');
    }
    if (text === '}') {
      this.take('punctuation');
      // Only a statement by itself begins with the brace of an expression that it has not opened.
      if (this.depth === 0 && !isFirst) return void (node.kind = 'end');
      [node.kind, node.edge] = ['close', 'closes'];
      return void (this.accept(';') || this.accept(','));
    }
    if (this.part === 'options' && this.peek().text === '=') {
      node.kind = 'option';
      node.attributes = [this.attribute('style')];
    } else if (this.part !== 'arcs' && !rules.includes(text) && !this.isBetweenEntities(this.peek())) {
      node.kind = 'entity';
      this.entity('participant');
      node.attributes = this.attributes('name');
      this.part = this.current.text === ',' && !node.error ? 'entities' : 'arcs';
    } else this.arc();
    if (node.kind === 'expression' && this.accept('{')) node.edge = 'opens';
    else if (!this.terminator()) this.recover();
  }

  private isBetweenEntities({ text }: Lexeme): boolean {
    return [arrows, boxes, expressions].some((pattern) => pattern.test(text.toLowerCase()));
  }

  *nodes(): Generator<MscgenNode> {
    for (let isFirst = true; this.node.kind !== 'end'; isFirst = false) {
      for (const span of this.current.comments) yield draft('comment', span, [{ role: 'comment', ...span }]);
      if (this.current.kind === 'end') return;
      const node = (this.node = draft('error', this.current));
      this.statement(isFirst);
      if (node.edge) this.depth += node.edge === 'opens' ? 1 : -1;
      yield node;
    }
  }
}

/** The statements and comments of a diagram, in order, up to its closing brace. */
export const parseMscgen = (text: string, region: Span): Generator<MscgenNode> => new Parser(text, region).nodes();
