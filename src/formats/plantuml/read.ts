import type { Arrow, Lifeline, Mutable, Note, Operator } from '../../model/document';
import type { Id } from '../../model/ids';
import { coveredLifelines } from '../../model/rules';
import { linesIn, SequenceBuilder, styled, type Reading, type TextLine } from '../sequence/builder';
import type { Region } from '../sequence/language';
import type { Statement } from '../source';
import type { Span } from '../syntax';
import { statementLines } from './lines';
import * as patterns from './patterns';
import { decode } from './text';

const operators: Record<string, Operator> = {
  alt: 'alt',
  opt: 'opt',
  loop: 'loop',
  par: 'par',
  par2: 'par',
  break: 'break',
};
const unquoted = (text: string): string => text.replace(/^"(.*)"$/s, '$1');

/** Who called whom. `return` answers the latest call that is still active. */
interface Call {
  readonly from: Id | undefined;
  readonly to: Id | undefined;
}

class PlantUmlReader {
  private at = 0;
  private last: Call | undefined;
  private active: Call[] = [];
  /** The active calls where each open fragment began, which its next operand starts from again. */
  private readonly activeAtEntry: Call[][] = [];
  private autoactivates = false;
  private stoppedNumbering: SequenceBuilder['numbering'];
  private readonly orders = new Map<Lifeline, number>();
  /** Whether a statement has shown this to be a sequence diagram. */
  private isSequence = false;
  private hasMacros = false;

  constructor(
    private readonly builder: SequenceBuilder,
    private readonly lines: readonly TextLine[],
  ) {}

  /** Returns false on finding that it is another kind of diagram. */
  read(): boolean {
    const { builder, lines } = this;
    for (; this.at < lines.length; this.at++) {
      const line = lines[this.at];
      if (/^@startuml/i.test(line.text) && builder.lifelines.length === 0) {
        builder.keep(line);
        continue;
      }
      if (
        this.readComment(line) ||
        this.readMessage(line) ||
        this.readKeyword(line) ||
        this.readStyling(line) ||
        this.readMacro(line)
      )
        continue;
      if (!this.isSequence && this.isOtherKind()) return false;
      builder.fail(`“${line.text.slice(0, 40)}” is no statement of a PlantUML sequence diagram.`, line);
    }
    // PlantUML draws a group that is never ended down to the diagram's foot.
    while (builder.isInFragment) builder.close();
    builder.lifelines.sort((one, other) => (this.orders.get(one) ?? 0) - (this.orders.get(other) ?? 0));
    return (
      builder.lifelines.length > 0 ||
      !lines.some(({ text }) => /^!include.*(?:C4_(?!Seq)|awslib|azure|archimate)/i.test(text))
    );
  }

  /** Asked at a line that cannot be read. A typo must not hide a diagram's findings, so the other lines have a say too. */
  private isOtherKind(): boolean {
    const texts = this.lines.map(({ text }) => text.slice(0, 500));
    const has = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
    if (has(patterns.sequenceOnly)) return false;
    if (patterns.otherKind.test(texts[this.at])) return true;
    const [isDoubtful, hasMessages] = [patterns.perhapsOtherKind.test(texts[this.at]), has(patterns.shortArrow)];
    return has(patterns.otherKind) ? isDoubtful || !hasMessages : isDoubtful && !hasMessages;
  }

  /** The lines up to the one that closes a block, and the whole block's span. */
  private block(line: TextLine, closer: RegExp): { text: string; span: Span } {
    const from = this.at + 1;
    for (this.at = from; !closer.test(this.lines[this.at]?.text ?? this.builder.fail('This is never closed.', line));)
      this.at++;
    return {
      text: this.lines
        .slice(from, this.at)
        .map(({ text }) => text)
        .join('\n'),
      span: { start: line.start, end: this.lines[this.at].end },
    };
  }

  private readComment(line: TextLine): boolean {
    const { text } = line;
    if (text.startsWith("'")) this.builder.comment(text.slice(1), line);
    else if (!text.startsWith("/'")) return false;
    else if (!text.includes("'/", 2)) this.block(line, /'\//);
    else if (text.endsWith("'/")) this.builder.comment(text.slice(2, -2), line);
    else this.builder.fail('Put this comment on a line of its own.', line);
    return true;
  }

  private mention(text: string, line: Span): Mutable<Lifeline> {
    const [first, second] = text.trim().split(/\s+as\s+(?=(?:"[^"]*"|[^"\s]+)$)/i) as [string, string?];
    const [code, name] = second?.startsWith('"') ? [first, second] : [second ?? first, first];
    const isNew = !this.builder.has(unquoted(code));
    const lifeline = this.builder.lifeline(unquoted(code), line);
    if (isNew || second) lifeline.name = decode(unquoted(name)) || lifeline.name;
    return lifeline;
  }

  private addMessage(call: Call, label: string, arrow: Arrow, line: Span, statement?: Statement): void {
    const { builder } = this;
    if (arrow.styling) builder.reading.leftOut.add('colours');
    builder.items.push(...builder.ends(call.from, call.to, label, styled(arrow), line, statement));
    if (arrow.deactivates) this.deactivate(call.from);
    if (arrow.activates) this.active.push(call);
    this.last = call;
  }

  private deactivate(lifeline: Id | undefined): void {
    const index = this.active.findLastIndex(({ to }) => to === lifeline);
    if (index >= 0) this.active.splice(index, 1);
  }

  private readMessage(line: TextLine): boolean {
    const start = line.text.slice(0, 1000);
    const groups =
      start.includes('-') && (start === line.text || start.includes(':'))
        ? patterns.message.exec(line.text)?.groups
        : undefined;
    if (!groups || !(groups.from ?? groups.to) || !/[<>/\\x]/i.test(groups.tail + groups.head)) return false;
    const { tail, line: shaft, head, signs, others = '', label = '' } = groups;
    const [left, right] = [groups.from, groups.to].map((text: string | undefined) =>
      text === undefined ? undefined : this.mention(text, line).id,
    );
    const pointsLeft = /[</\\]/.test(tail) && !/[>/\\]/.test(head);
    const tip = pointsLeft ? tail : head;
    const dashed = shaft.replace(/\[.*?\]/g, '').length > 1 || undefined;
    const isAutomatic = this.autoactivates && !signs && !/x/i.test(tip);
    const arrow: Arrow = {
      dashed,
      head: /x/i.test(tip) ? 'cross' : /<<|>>|[/\\]/.test(tip) ? 'open' : undefined,
      bothWays: (tail.includes('<') && head.includes('>')) || undefined,
      activates: signs.includes('++') || (isAutomatic && !dashed) || undefined,
      deactivates: signs.includes('--') || (isAutomatic && dashed) || undefined,
      creates: signs.includes('**') || undefined,
      destroys: signs.includes('!!') || undefined,
      styling: /\[.*?\]/.exec(shaft)?.[0],
    };
    this.isSequence ||= signs !== '' || tip.includes('>>');
    if (/hidden/i.test(arrow.styling ?? '')) this.builder.keep(line, 'hidden arrows');
    else {
      const further = others
        .split('&')
        .slice(1)
        .map((text) => this.mention(text, line).id);
      for (const [index, end] of [right, ...further].entries()) {
        const statement = index > 0 ? this.builder.reading.statements.at(-1) : undefined;
        this.addMessage(
          pointsLeft ? { from: end, to: left } : { from: left, to: end },
          decode(label),
          arrow,
          line,
          statement,
        );
      }
    }
    return true;
  }

  private readKeyword(line: TextLine): boolean {
    const { builder } = this;
    const { text } = line;
    const [, first = '', rest = ''] = /^&?\s*(\w*)\s*(.*)$/s.exec(text) ?? [];
    const word = first.toLowerCase();
    const fragment = patterns.fragment.exec(text)?.groups;
    const note = /^[/&]?\s*(?:[hr]?note|ref)/i.test(text) ? patterns.note.exec(text)?.groups : undefined;
    if (word === 'create' || patterns.participantKinds.includes(word)) return this.readDeclaration(line);
    if (note) return this.readNote(note, line);
    if (fragment && !/^(?:partition.*\{$|else\s*\()/i.test(text)) this.readFragment(fragment, line);
    else if (/^end\s?box$/i.test(text)) this.setBox(undefined, line);
    else if (word === 'end' && builder.isInFragment) {
      this.activeAtEntry.pop();
      builder.close(line);
    } else if (word === 'end' && builder.box !== undefined) this.setBox(undefined, line);
    else if (word === 'box') this.setBox(rest, line);
    else if (word === 'activate' || word === 'deactivate' || word === 'destroy') this.readActivation(word, rest, line);
    else if (word === 'return') {
      const call = this.active.at(-1) ?? this.last ?? builder.fail('There is no call to return from.', line);
      this.addMessage(
        { from: call.to, to: call.from },
        decode(rest.replace(/^#\w+/, '')),
        { dashed: true, deactivates: this.active.length > 0 || undefined },
        line,
      );
    } else if (word === 'autonumber') this.readNumbering(rest, line);
    else if (word === 'autoactivate') {
      this.autoactivates = !/^off/i.test(rest);
      builder.keep(line);
    } else if (word === 'title') {
      const title = rest ? { text: rest.replace(/^:/, ''), span: line } : this.block(line, /^end\s?title/i);
      builder.setTitle(decode(title.text), title.span);
      return true;
    } else if (word === 'newpage') builder.note({ label: decode(rest), style: 'divider' }, line);
    else if (/^==.*==$/s.test(text))
      builder.note({ label: decode(text.slice(2, -2).replace(/^=+|=+$/g, '')), style: 'divider' }, line);
    else if (/^(?:\.\.\.|…)/.test(text))
      builder.note({ label: decode(text.replace(/^[.…]+/, '').replace(/(?:\.{3,9}|…)$/, '')), style: 'delay' }, line);
    else return false;
    this.isSequence ||= word !== 'newpage';
    return true;
  }

  private setBox(text: string | undefined, line: Span): void {
    this.builder.setBox(text && decode(unquoted(text.replace(/#\w+$/, '').trim())));
    this.builder.keep(line, text?.includes('#') ? 'colours' : undefined);
  }

  private readDeclaration(line: TextLine): boolean {
    const { builder } = this;
    const groups = patterns.declaration.exec(line.text)?.groups;
    if (!groups || line.text.endsWith('{')) return false;
    const { create, kind = '', who, styling = '' } = groups;
    const lifeline = this.mention(who, line);
    const body = styling.endsWith('[') ? this.block(line, /^\]/) : undefined;
    const order = /\border\s+(-?\d+)/i.exec(styling);
    if (order) this.orders.set(lifeline, Number(order[1]));
    const rest = styling.replace(/\border\s+-?\d+|\[$/gi, '').trim();
    if (rest) builder.reading.leftOut.add(rest.includes('<<') ? 'stereotypes' : 'colours');
    const name = body && decode(body.text.replace(/^(?:=+|-{4,}$)/gm, '')).replace(/\n+/g, '\n');
    if (kind) builder.declare(lifeline.alias ?? '', line, { name, type: kind.toLowerCase(), styling: rest });
    if (create) builder.marker('born', lifeline.id, line);
    else builder.reading.record(lifeline.id, ':declaration', body?.span ?? line);
    this.isSequence ||= kind.toLowerCase() === 'participant';
    return true;
  }

  private readActivation(kind: 'activate' | 'deactivate' | 'destroy', rest: string, line: Span): void {
    const who = rest.replace(/#.*/, '').trim();
    const lifeline = who
      ? this.mention(who, line).id
      : (this.active.at(-1)?.to ?? this.builder.fail('Say which participant this is about.', line));
    if (kind === 'activate')
      this.active.push({ from: this.last?.to === lifeline ? this.last.from : this.last?.to, to: lifeline });
    else this.deactivate(lifeline);
    this.builder.marker(kind, lifeline, line);
  }

  private readFragment({ word: written, colour, guard }: Record<string, string>, line: Span): void {
    const { builder } = this;
    const word = written.toLowerCase();
    if (colour) builder.reading.leftOut.add('colours');
    if (word === 'else' || word === 'also') {
      builder.nextOperand(word, decode(guard), line);
      this.active = [...(this.activeAtEntry.at(-1) ?? [])];
    } else {
      builder.open(operators[word] ?? 'seq', decode(guard), line, word in operators ? undefined : word);
      this.activeAtEntry.push(this.active.slice(-100));
    }
  }

  private readNote(
    { shape, place: written, who, colour, label }: Record<string, string | undefined>,
    line: TextLine,
  ): boolean {
    const { builder, last } = this;
    const place = written?.toLowerCase();
    const isReference = shape?.toLowerCase() === 'ref';
    const { text, span } =
      label === undefined
        ? this.block(line, isReference ? /^end(?:\s?ref)?$/i : /^end\s?[hr]?note$/i)
        : { text: label, span: line };
    const named = (who?.match(/"[^"]*"|[^,\s]+/g) ?? []).map((code) => this.mention(code, line).id);
    if (colour) builder.reading.leftOut.add('colours');
    if (isReference) {
      if (named.length === 0) builder.fail('Say which participants this covers.', line);
      const name = decode(text.replace(/\[\[\S+\s*([^\]]*)\]\]/g, '$1'));
      builder.items.push({
        kind: 'reference',
        id: builder.element(span),
        lifelines: coveredLifelines(builder.lifelines, named, []),
        expression: { kind: 'name', name },
      });
      return true;
    }
    // With no participant, a note stands beside the last message.
    const beside = coveredLifelines(builder.lifelines, [last?.from ?? [], last?.to ?? []].flat(), []);
    const over = named.at(0) ?? (place === 'across' ? undefined : beside.at(place === 'left' ? 0 : -1));
    const side: Note['side'] = over !== undefined && (place === 'left' || place === 'right') ? place : undefined;
    builder.note(
      {
        label: decode(text),
        over,
        through: named.at(-1) === over ? undefined : named.at(-1),
        side,
        styling: colour?.trim(),
      },
      span,
    );
    return true;
  }

  private readNumbering(rest: string, line: Span): void {
    const { builder } = this;
    const [from, step] = rest.replace(/".*"/, '').match(/\d+(?:[.:;,]\d+)*/g) ?? [];
    const current = builder.numbering ?? this.stoppedNumbering ?? { levels: [1], step: 1 };
    const level = /^inc\s*([a-z])?/i.exec(rest);
    if (/^stop/i.test(rest)) [this.stoppedNumbering, builder.numbering] = [current, undefined];
    else if (/^resume/i.test(rest)) builder.numbering = { ...current, step: Number(from ?? current.step) };
    else if (level) {
      const raised = level[1] ? level[1].toUpperCase().charCodeAt(0) - 65 : current.levels.length - 2;
      builder.numbering = {
        ...current,
        levels: current.levels.map((value, index) => (index < raised ? value : index === raised ? value + 1 : 1)),
      };
    } else builder.numbering = { levels: (from ?? '1').split(/\D/).map(Number), step: Number(step ?? 1) };
    builder.keep(line, rest.includes('"') ? 'number formats' : undefined);
  }

  private readStyling(line: TextLine): boolean {
    const [, kind, closer] = patterns.styling.find(([pattern]) => pattern.test(line.text)) ?? [];
    if (kind) this.builder.keep(closer && !closer.test(line.text) ? this.block(line, closer).span : line, kind);
    return kind !== undefined;
  }

  /** Nothing is fetched or expanded. Each such statement shows on the chart, and has a finding. */
  private readMacro(line: TextLine): boolean {
    if (
      !line.text.startsWith('!') &&
      !patterns.macroCall.test(line.text) &&
      !(this.hasMacros && /^\}$|^[^:]*\$\w/.test(line.text))
    )
      return false;
    const { span } = patterns.macroDefinition.test(line.text)
      ? this.block(line, /^!end\s?(?:procedure|function|definelong)/i)
      : { span: line };
    this.hasMacros = true;
    this.builder.note(
      { label: this.builder.reading.text.slice(span.start, span.end).replace(/\r\n?/g, '\n'), style: 'unread' },
      span,
    );
    return true;
  }
}

export function readPlantUml(reading: Reading, region: Region): { builder?: SequenceBuilder; end: number } {
  const closing = /^[ \t>\u00a0]*@enduml/im.exec(reading.text.slice(region.start, region.end));
  const end = closing ? region.start + closing.index + closing[0].length : region.end;
  const lines = statementLines(linesIn(reading.text, { start: region.start, end }, region.isQuoted));
  const head = /^@startuml/i.test(lines.at(0)?.text ?? '') ? lines.shift() : undefined;
  const builder = new SequenceBuilder(reading, head ?? { start: region.start, end: region.start });
  if (head && !closing) builder.fail('This has no “@enduml”.', head);
  const tail = closing ? lines.pop() : undefined;
  builder.title =
    head?.text
      .slice('@startuml'.length)
      .replace(/^\(id=|[")]/g, '')
      .trim() || undefined;
  const isSequence = (head !== undefined || lines.length > 0) && new PlantUmlReader(builder, lines).read();
  if (tail) reading.record(builder.id, ':end', tail);
  return { builder: isSequence ? builder : undefined, end };
}
