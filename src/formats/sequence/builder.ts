import { getOrAdd } from '../../basics/collections';
import type {
  Arrow,
  Chart,
  Fragment,
  Item,
  Lifeline,
  LifelineBox,
  Marker,
  MessageEvent,
  Mutable,
  Note,
  Operand,
  Operator,
} from '../../model/document';
import type { Id } from '../../model/ids';
import { limits } from '../../model/limits';
import { findRow, rowIndexes, rowsOf } from '../../model/rows';
import type { Caption, Markup, Styled } from '../../model/styles';
import { coveredLifelines } from '../../model/well-formed';
import { type Annotation, firstWord, readAnnotation } from '../annotations';
import type { Include } from '../includes';
import { addStatement, idClaimer } from '../recording';
import { type Memory, type PassedOver, ReadError, type Statement } from '../source';
import type { Span } from '../syntax';

/** What the diagrams of one text share while it is read. */
export class Reading {
  readonly statements: Statement[] = [];
  readonly annotations: Annotation[] = [];
  /** The kinds of styling that are not drawn. */
  readonly leftOut = new Set<string>();
  readonly passedOver: PassedOver[] = [];
  /** A diagram whose reading adds to these is left out of the model. */
  readonly errors: ReadError[] = [];
  readonly claim = idClaimer();

  constructor(
    readonly text: string,
    readonly memory?: Memory,
    readonly include?: Include,
  ) {}

  record(id: Id, part: string, { start, end }: Span): Statement {
    return addStatement(this.statements, { id, part, start, body: start, end });
  }
}

interface Frame {
  readonly fragment: Mutable<Fragment>;
  readonly operands: Mutable<Operand>[];
  readonly outer: Item[];
  readonly start: number;
}

/** A lost message has a send only, which keeps the name of its addressee. */
interface MessageTraits extends Styled {
  readonly isLost?: boolean;
}

/** Builds a chart from the statements of a language in which a message is one line. */
export class SequenceBuilder {
  readonly id: Id;
  title: string | undefined;
  private titleMarkup: Markup | undefined;
  readonly lifelines: Mutable<Lifeline>[] = [];
  /** The box that declarations now go into. */
  box: LifelineBox | undefined;
  private boxCount = 0;
  /** The next message's number and the step to the one after, while numbering is on. */
  numbering: { levels: number[]; step: number } | undefined;
  items: Item[] = [];
  readonly captions: Caption[] = [];
  /** The lost messages, whose addressees have their final names only at the end. */
  private readonly losses: [send: Mutable<MessageEvent>, addressee: Id][] = [];
  private readonly byCode = new Map<string, Mutable<Lifeline>>();
  private readonly frames: Frame[] = [];
  private readonly closed: Frame[] = [];
  private readonly remembered: Chart | undefined;
  private readonly oldLifelines: Map<string, Id>;

  constructor(
    readonly reading: Reading,
    head: Span,
  ) {
    this.id = this.element(head);
    const old = reading.memory?.document.diagrams.find(({ id }) => id === this.id);
    this.remembered = old?.kind === 'chart' ? old : undefined;
    this.oldLifelines = new Map(this.remembered?.lifelines.map(({ id, alias, name }) => [alias ?? name, id]));
  }

  fail(message: string, { start }: Pick<Span, 'start'>): never {
    throw new ReadError(message, start);
  }

  /** Unlike `fail`, this lets reading go on. */
  error(message: string, { start }: Pick<Span, 'start'>): void {
    this.reading.errors.push(new ReadError(message, start));
  }

  /** Reads one statement. If that fails, the error is recorded and reading goes on, unless the file is too large. */
  attempt(read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof ReadError) || this.isFull) throw error;
      this.reading.errors.push(error);
    }
  }

  private get isFull(): boolean {
    return (
      this.reading.statements.length > limits.elements ||
      this.lifelines.length >= limits.lifelines ||
      this.frames.length >= limits.nesting
    );
  }

  /** Records a statement as a new element's. */
  element(span: Span): Id {
    const { reading } = this;
    return reading.record(reading.claim(reading.memory?.idAt(span.start, span.end)), '', span).id;
  }

  /** Passes over a statement that only styles the diagram. `kind` names it in the list of what is left out. */
  keep(span: Span, kind?: string): void {
    this.reading.record(-1, '', span);
    if (kind) this.reading.leftOut.add(kind);
  }

  comment(text: string, span: Span): void {
    const content = /^\s*mscope:(.*)$/is.exec(text)?.[1];
    if (content === undefined) return;
    const annotation = { start: span.start, end: span.end, text: content, diagram: this.id };
    const loop = this.frames.at(-1)?.fragment;
    if (firstWord(annotation) !== 'bounds') return void this.reading.annotations.push(annotation);
    if (loop?.operator !== 'loop') this.fail('Bounds must stand directly inside a loop.', span);
    loop.bounds = readAnnotation(annotation, (words) => ({
      min: words.name('the least rounds'),
      max: words.name('the most rounds'),
    }));
    this.reading.record(loop.id, ':bounds', span);
  }

  setTitle(title: string, span: Span, markup?: Markup): void {
    this.title = title.replace(/\s+/g, ' ').trim() || undefined;
    // Its offsets hold only while the text stays as it is.
    this.titleMarkup = this.title === title ? markup : undefined;
    this.reading.record(this.id, ':title', span);
  }

  /** Opens a box, or without a title closes it. */
  setBox(title: string | undefined, style?: Styled): void {
    this.box = title === undefined ? undefined : { index: this.boxCount++, title, ...style };
  }

  has(code: string): boolean {
    return this.byCode.has(code);
  }

  /** The lifeline that the text calls `code`. Its first mention makes it. */
  lifeline(code: string, span: Span): Mutable<Lifeline> {
    return getOrAdd(this.byCode, code, () => {
      if (this.lifelines.length >= limits.lifelines)
        this.fail(`A chart has at most ${limits.lifelines} lifelines.`, span);
      const lifeline = { id: this.reading.claim(this.oldLifelines.get(code)), name: code, alias: code };
      this.lifelines.push(lifeline);
      return lifeline;
    });
  }

  declare(code: string, span: Span, { name, type, styling, markup, appearance }: Partial<Lifeline>): Mutable<Lifeline> {
    const lifeline = this.lifeline(code, span);
    return Object.assign(lifeline, {
      name: name?.trim() || lifeline.name,
      type: type === 'participant' ? undefined : type,
      styling: styling || undefined,
      box: this.box ?? lifeline.box,
      markup,
      appearance,
    });
  }

  marker(kind: Marker['kind'], lifeline: Id, span: Span, text?: string): void {
    this.items.push({ kind, id: this.element(span), lifeline, text });
  }

  note(note: Omit<Note, 'id' | 'kind'>, span: Span): void {
    this.items.push({ kind: 'note', id: this.element(span), ...note });
  }

  /** The ends of a message, which the caller places. Without a lifeline at one end, that is the environment. */
  ends(
    from: Id | undefined,
    to: Id | undefined,
    label: string,
    arrow: Arrow | undefined,
    span: Span,
    statement?: Statement,
    { markup, appearance, isLost }: MessageTraits = {},
  ): MessageEvent[] {
    const id = statement ? this.furtherSend(statement, label) : this.element(span);
    const number = this.nextNumber();
    const own = statement ?? (this.reading.statements.at(-1) as Statement);
    if (from === undefined || to === undefined) {
      return [
        {
          kind: from === undefined ? 'receive' : 'send',
          id,
          lifeline: (from ?? to) as Id,
          label,
          arrow,
          number,
          markup,
          appearance,
          outside: { kind: isLost && from !== undefined ? 'lost' : 'env', address: '' },
        },
      ];
    }
    if (isLost) {
      const send: MessageEvent = { kind: 'send', id, lifeline: from, label, arrow, number, markup, appearance };
      if (statement) (own.also ??= []).push(id);
      this.losses.push([send, to]);
      return [send];
    }
    const old = this.remembered && findRow(this.remembered, id);
    const partner = this.reading.claim(old?.kind === 'send' ? old.partner : undefined);
    if (statement) (own.also ??= []).push(id, partner);
    else own.also = [partner];
    return [
      { kind: 'send', id, lifeline: from, label, arrow, number, markup, appearance, partner },
      { kind: 'receive', id: partner, lifeline: to, label, partner: id },
    ];
  }

  /** A broadcast's further messages have no place in the text, so each takes the id of the send that followed before. */
  private furtherSend({ id, also = [] }: Statement, label: string): Id {
    const { remembered } = this;
    const after = remembered && rowIndexes(remembered).get(also.at(-2) ?? id);
    const next =
      remembered && after !== undefined
        ? rowsOf(remembered)
            .slice(after + 1, after + 3)
            .find(({ kind }) => kind === 'send')
        : undefined;
    return this.reading.claim(next?.kind === 'send' && next.label === label ? next.id : undefined);
  }

  private nextNumber(): string | undefined {
    if (!this.numbering) return undefined;
    const { levels, step } = this.numbering;
    const number = levels.join('.');
    levels[levels.length - 1] = Math.round((levels[levels.length - 1] + step) * 100) / 100;
    return number;
  }

  get isInFragment(): boolean {
    return this.frames.length > 0;
  }

  /** `keyword` is the author's word where that is not the operator's name. */
  open(
    operator: Operator,
    guard: string,
    span: Span,
    keyword?: string,
    { markup, appearance, title }: Pick<Fragment, 'markup' | 'appearance' | 'title'> = {},
  ): void {
    if (this.frames.length >= limits.nesting) this.fail(`Fragments nest at most ${limits.nesting} deep.`, span);
    const [id, outer] = [this.element(span), this.items];
    const operands = [{ id, guard, markup, items: (this.items = []) }];
    const fragment: Mutable<Fragment> = {
      kind: 'fragment',
      id,
      operator,
      keyword,
      title,
      appearance,
      lifelines: [],
      operands,
    };
    outer.push(fragment);
    this.frames.push({ fragment, operands, outer, start: span.start });
  }

  /** Further operands of a group or `opt` are alternatives. */
  nextOperand(word: string, guard: string, span: Span, style?: Styled): void {
    const { fragment, operands } = this.frames.at(-1) ?? this.fail(`This “${word}” is in no fragment.`, span);
    if (fragment.operator === 'seq' || fragment.operator === 'opt')
      [fragment.keyword, fragment.operator] = [fragment.keyword ?? fragment.operator, 'alt'];
    operands.push({ id: this.element(span), guard, ...style, items: (this.items = []) });
  }

  close(span?: Span): void {
    const frame = this.frames.pop() ?? this.fail('This “end” closes nothing.', span ?? { start: 0 });
    if (span) this.reading.record(frame.fragment.id, ':end', span);
    this.closed.push(frame);
    this.items = frame.outer;
  }

  /** `name` is used unless the diagram has a title. Lifelines that would share a name keep their codes in it. */
  finish(name: string): Chart {
    for (const frame of this.frames) this.fail('This has no “end”.', frame);
    const { lifelines } = this;
    const names = new Set<string>();
    for (const lifeline of lifelines) {
      if (names.has(lifeline.name)) lifeline.name = `${lifeline.name} (${lifeline.alias})`;
      names.add(lifeline.name);
      if (lifeline.alias === lifeline.name) lifeline.alias = undefined;
    }
    const namesById = new Map(lifelines.map(({ id, name }) => [id, name]));
    for (const [send, to] of this.losses) send.outside = { kind: 'lost', address: '', addressee: namesById.get(to) };
    for (const { fragment, operands, start } of this.closed) {
      const noted = operands.flatMap(({ items }) =>
        items.flatMap((item) => (item.kind === 'note' ? [item.over ?? [], item.through ?? []].flat() : [])),
      );
      const covered = coveredLifelines(lifelines, noted, operands);
      fragment.lifelines = covered.length > 0 ? covered : lifelines.slice(0, 1).map(({ id }) => id);
      if (lifelines.length === 0) this.fail('A fragment needs a participant in its diagram.', { start });
    }
    return {
      kind: 'chart',
      id: this.id,
      name: this.title ?? name,
      lifelines,
      items: this.items,
      orderings: [],
      captions: this.captions.length > 0 ? this.captions : undefined,
      markup: this.titleMarkup,
      architecture: { links: [], buffers: [] },
      isSketch: true,
    };
  }
}

export interface TextLine extends Span {
  /** Without the space around it, or the marks of a Markdown quotation. */
  readonly text: string;
}

export function linesIn(text: string, { start, end }: Span, isQuoted: boolean): TextLine[] {
  const lines: TextLine[] = [];
  for (const { 0: raw, index } of text.slice(start, end).matchAll(/[^\r\n]+/g)) {
    const rest = isQuoted ? raw.replace(/^[\s>]+/, '') : raw.trimStart();
    const [from, content] = [start + index + raw.length - rest.length, rest.trimEnd()];
    if (content) lines.push({ text: content, start: from, end: from + content.length });
  }
  return lines;
}

/** An arrow with no field set is no arrow style at all. */
export const styled = (arrow: Arrow): Arrow | undefined => (Object.values(arrow).some(Boolean) ? arrow : undefined);

export const characterFor = (code: number, otherwise: string): string =>
  code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : otherwise;
