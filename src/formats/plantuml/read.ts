import type { Fragment, Mutable, Note, Operator } from '../../model/document';
import type { Caption } from '../../model/styles';
import { coveredLifelines } from '../../model/well-formed';
import { SequenceBuilder, type Reading } from '../sequence/builder';
import type { Region } from '../sequence/language';
import type { Span } from '../syntax';
import { appearanceOf, colourIn } from './appearance';
import type { RichText } from './creole';
import { unquoted, type Kind } from './grammar';
import { Messages } from './messages';
import { renumbered, type Numbering } from './numbering';
import { isOtherKind } from './other-kinds';
import { diagramIn, parse, type Parsed } from './parse';
import { Participants } from './participants';
import { preprocess, type Preprocessed } from './preprocessor';
import { spanIn, statementLines } from './statement-lines';
import { textOf } from './texts';

const operators: Partial<Record<string, Operator>> = {
  alt: 'alt',
  opt: 'opt',
  loop: 'loop',
  par: 'par',
  par2: 'par',
  break: 'break',
};

const captionKinds: Record<string, Caption['kind']> = {
  header: 'header',
  footer: 'footer',
  legend: 'legend',
  caption: 'caption',
  mainframe: 'frame',
};

const wordOf = ({ fields }: Parsed): string => fields.keyword?.toLowerCase() ?? '';

class PlantUmlReader {
  private readonly participants: Participants;
  private readonly messages: Messages;
  private numbering: Numbering = { levels: [1], step: 1 };
  /** A line that was not understood may have been the call or the opening that a later one lacks. */
  private hasGaps = false;

  constructor(
    private readonly builder: SequenceBuilder,
    private readonly preprocessed: Preprocessed,
  ) {
    this.participants = new Participants(builder);
    this.messages = new Messages(builder, this.participants);
  }

  private readonly readers: Record<Kind, (statement: Parsed) => void> = {
    message: (statement) => this.messages.read(statement),
    return: (statement) =>
      this.hasGaps && !this.messages.calls.last ? this.readUnread(statement) : this.messages.readReturn(statement),
    activation: (statement) => this.messages.readActivation(statement),
    declaration: (statement) => this.participants.declare(statement),
    box: (statement) => this.participants.openBox(statement),
    'end-box': (statement) => this.participants.closeBox(statement),
    fragment: (statement) => this.readFragment(statement),
    operand: (statement) => this.readOperand(statement),
    end: (statement) => this.readEnd(statement),
    note: (statement) => this.readNote(statement),
    reference: (statement) => this.readReference(statement),
    divider: (statement) => this.readBand(statement, 'divider'),
    page: (statement) => this.readBand(statement, 'divider'),
    delay: (statement) => this.readBand(statement, 'delay'),
    title: (statement) => {
      const { text, markup } = this.textOf(statement);
      this.builder.setTitle(text, statement, markup);
    },
    caption: (statement) => {
      const kind = captionKinds[wordOf(statement)];
      this.builder.captions.push({ kind, ...this.textOf(statement) });
      this.builder.keep(statement);
    },
    autonumber: (statement) => {
      const { style = '' } = statement.fields;
      this.numbering = renumbered(this.numbering, style);
      this.builder.numbering = /^stop/i.test(style) ? undefined : this.numbering;
      this.builder.keep(statement, style.includes('"') ? 'number formats' : undefined);
    },
    autoactivate: (statement) => {
      this.messages.autoactivates = statement.fields.style?.toLowerCase() === 'on';
      this.builder.keep(statement);
    },
    link: (statement) => {
      const lifeline = this.participants.mention(statement.fields.who ?? '', statement);
      lifeline.appearance = appearanceOf(statement.fields.style, lifeline.appearance);
      this.builder.keep(statement);
    },
    setting: (statement) => {
      const word = wordOf(statement);
      this.builder.keep(statement, word === '<style>' ? 'styles' : word === 'sprite' ? 'sprites' : 'skinparam');
    },
    spacing: (statement) => this.builder.keep(statement, 'spacing'),
    duration: (statement) => this.builder.keep(statement, 'durations'),
    comment: (statement) => this.builder.comment(statement.label ?? '', statement),
    head: (statement) =>
      this.builder.lifelines.length === 0
        ? this.builder.keep(statement)
        : this.builder.error('The diagram above this has no “@enduml”.', statement),
    tail: (statement) => this.builder.keep(statement),
    macro: (statement) => this.readUnread(statement),
    error: (statement) => this.readError(statement),
  };

  read(statements: readonly Parsed[]): void {
    const { builder } = this;
    const recorded = builder.reading.statements;
    for (const statement of statements) {
      const { line, body } = statement;
      const count = recorded.length;
      builder.attempt(() => this.readers[line.isUnread ? 'macro' : statement.kind](statement));
      if (line.isExpanded ?? body?.some(({ isExpanded }) => isExpanded))
        for (const made of recorded.slice(count)) made.isExpanded = true;
    }
    // PlantUML draws a group that is never ended down to the diagram's foot.
    while (builder.isInFragment) builder.close();
    this.participants.sort();
  }

  private textOf(statement: Parsed): RichText {
    return textOf(this.builder.reading.text, statement);
  }

  private readError(statement: Parsed): void {
    const { line, fault } = statement;
    // The line may use a definition from the file that is missing.
    if (this.preprocessed.missing.length > 0 || !fault) return this.readUnread(statement);
    this.hasGaps = true;
    this.builder.error(fault.message, spanIn(line, fault.index, fault.index));
  }

  /** What cannot be expanded shows on the chart, and has a finding. */
  private readUnread(statement: Parsed): void {
    this.hasGaps = true;
    this.builder.note({ label: statement.line.text, style: 'unread' }, statement);
  }

  private readFragment(statement: Parsed): void {
    const { builder } = this;
    const { tab, style } = statement.fields;
    const [word, outer] = [wordOf(statement), builder.items];
    const { text, markup } = this.textOf(statement);
    const appearance = appearanceOf(style, { tab: colourIn(tab) });
    builder.open(operators[word] ?? 'seq', text, statement, operators[word] ? undefined : word, { markup, appearance });
    if (word === 'group' || word === 'partition')
      (outer.at(-1) as Mutable<Fragment>).title = (text.endsWith(']') ? text.split('[')[0].trim() : text) || undefined;
  }

  private readOperand(statement: Parsed): void {
    if (this.hasGaps && !this.builder.isInFragment) return this.readUnread(statement);
    const { tab, style = tab } = statement.fields;
    const { text, markup } = this.textOf(statement);
    this.builder.nextOperand(wordOf(statement), text, statement, { markup, appearance: appearanceOf(style) });
  }

  private readEnd(statement: Parsed): void {
    const { builder } = this;
    if (!builder.isInFragment && builder.box) return this.participants.closeBox(statement);
    if (!builder.isInFragment && this.hasGaps) return this.readUnread(statement);
    builder.close(statement);
    this.messages.calls.endGroup();
  }

  private readBand(statement: Parsed, style: Note['style']): void {
    const { text, markup } = this.textOf(statement);
    this.builder.note({ label: text, markup, style }, statement);
  }

  private readNote(statement: Parsed): void {
    const { builder } = this;
    const { names, early = '', style = '' } = statement.fields;
    const place = statement.fields.place?.toLowerCase().split(/\s/)[0];
    const named = this.participants.all(names, statement);
    const { last } = this.messages.calls;
    // With no participant, a note stands beside the last message.
    const beside = named.length > 0 || place?.endsWith('cross') ? [] : [last?.from ?? [], last?.to ?? []].flat();
    const over = named.at(0) ?? coveredLifelines(builder.lifelines, beside, []).at(place === 'left' ? 0 : -1);
    const styling = `${early} ${style}`.trim() || undefined;
    const { text, markup } = this.textOf(statement);
    builder.note(
      {
        label: text,
        markup,
        over,
        through: named.at(-1) === over ? undefined : named.at(-1),
        side: over !== undefined && (place === 'left' || place === 'right') ? place : undefined,
        styling,
        appearance: appearanceOf(styling),
      },
      statement,
    );
  }

  private readReference(statement: Parsed): void {
    const { builder } = this;
    const { names, early = '', style = '' } = statement.fields;
    const lifelines = this.participants.all(names, statement);
    const { text, markup } = this.textOf(statement);
    builder.items.push({
      kind: 'reference',
      id: builder.element(statement),
      lifelines: coveredLifelines(builder.lifelines, lifelines, []),
      expression: { kind: 'name', name: text },
      mayBeCaption: true,
      markup,
      appearance: appearanceOf(`${early} ${style}`),
    });
  }
}

/** Records what the preprocessor used up, unless it lies inside a statement such as a note. */
function keepConsumed(builder: SequenceBuilder, consumed: readonly Span[], statements: readonly Parsed[]): void {
  let at = 0;
  for (const span of consumed) {
    while (at < statements.length && statements[at].end <= span.start) at++;
    if (at === statements.length || statements[at].start >= span.end) builder.keep(span);
  }
}

export function readPlantUml(reading: Reading, region: Region): { builder?: SequenceBuilder; end: number } {
  const diagram = diagramIn(reading.text, region);
  const lines = statementLines(reading.text, diagram);
  const head = /^@startuml/i.test(lines.at(0)?.text ?? '') ? lines.shift() : undefined;
  const tail = /^@enduml/i.test(lines.at(-1)?.text ?? '') ? lines.pop() : undefined;
  const preprocessed = preprocess(lines, { include: reading.include });
  const statements = parse(preprocessed.lines, head !== undefined);
  const hasParticipants = statements.some(({ kind }) => kind === 'message' || kind === 'declaration');
  if ((!head && lines.length === 0) || isOtherKind(statements) || (preprocessed.isOtherKind && !hasParticipants))
    return { end: diagram.end };

  const builder = new SequenceBuilder(reading, head ?? { start: region.start, end: region.start });
  if (head && !tail) builder.error('This has no “@enduml”.', head);
  for (const error of preprocessed.errors) builder.error(error.message, error);
  const name = head?.text.slice('@startuml'.length).replace(/^\(id=(.*)\)$/, '$1');
  builder.title = unquoted(name?.trim() ?? '') || undefined;
  new PlantUmlReader(builder, preprocessed).read(statements);
  keepConsumed(builder, preprocessed.consumed, statements);
  if (tail) reading.record(builder.id, ':end', tail);
  return { builder, end: diagram.end };
}
