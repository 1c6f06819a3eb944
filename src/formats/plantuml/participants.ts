import type { Lifeline, LifelineBox, Mutable } from '../../model/document';
import type { Id } from '../../model/ids';
import type { SequenceBuilder } from '../sequence/builder';
import type { Span } from '../syntax';
import { appearanceOf } from './appearance';
import { richText } from './creole';
import { partsOf, unquoted, who } from './grammar';
import type { Parsed } from './parse';
import { textOf } from './texts';

const eachName = new RegExp(who, 'gu');
const ordering = /(?:^|(?<=\s))order\s+(-?\d+)/i;

/** A diagram's participants and boxes. As in PlantUML, the first mention settles a participant's name and kind. */
export class Participants {
  private readonly byMention = new Map<string, Mutable<Lifeline>>();
  private readonly orders = new Map<Lifeline, number>();
  /** Among those of one `order`, participants stand by their first mention or last declaration. */
  private readonly ranks = new Map<Lifeline, number>();
  private rank = 0;
  private readonly outerBoxes: (LifelineBox | undefined)[] = [];

  constructor(private readonly builder: SequenceBuilder) {}

  mention(text: string, span: Span): Mutable<Lifeline> {
    const known = this.byMention.get(text);
    if (known) return known;
    const { builder } = this;
    const { id, name = id } = partsOf(text);
    const isNew = !builder.has(unquoted(id));
    const lifeline = builder.lifeline(unquoted(id), span);
    if (isNew) {
      const { text: shown, markup } = richText(unquoted(name));
      Object.assign(lifeline, { name: shown || lifeline.name, markup, box: builder.box });
      this.ranks.set(lifeline, this.rank++);
    }
    this.byMention.set(text, lifeline);
    return lifeline;
  }

  /** Those that a list names. */
  all(list: string | undefined, span: Span): Id[] {
    return (list?.match(eachName) ?? []).map((name) => this.mention(name, span).id);
  }

  declare(statement: Parsed): void {
    const { builder } = this;
    const { keyword = '', who: mentioned = '', style = '' } = statement.fields;
    const type = keyword.toLowerCase().replace(/^create\s*/, '');
    const count = builder.lifelines.length;
    const lifeline = this.mention(mentioned, statement);
    if (builder.lifelines.length > count) {
      const styling = style.replace(ordering, '').trim();
      const { text: name, markup } = statement.body
        ? textOf(builder.reading.text, statement)
        : { ...lifeline, text: lifeline.name };
      const appearance = appearanceOf(styling);
      builder.declare(lifeline.alias ?? '', statement, { name, markup, type: type || undefined, styling, appearance });
      this.orders.set(lifeline, Number(ordering.exec(style)?.[1] ?? 0));
    } else if (type) {
      lifeline.box = builder.box;
      this.ranks.set(lifeline, this.rank++);
    }
    if (type.length < keyword.length) builder.marker('born', lifeline.id, statement);
    else builder.reading.record(lifeline.id, ':declaration', statement);
  }

  /** Boxes nest, and a participant is in the innermost. */
  openBox(statement: Parsed): void {
    const { style } = statement.fields;
    const { text, markup } = richText(unquoted(statement.label ?? ''));
    this.outerBoxes.push(this.builder.box);
    this.builder.setBox(text, { markup, appearance: appearanceOf(style) });
    this.builder.keep(statement);
  }

  closeBox(span: Span): void {
    this.builder.box = this.outerBoxes.pop();
    this.builder.keep(span);
  }

  sort(): void {
    const by = (places: Map<Lifeline, number>, one: Lifeline, other: Lifeline): number =>
      (places.get(one) ?? 0) - (places.get(other) ?? 0);
    this.builder.lifelines.sort((one, other) => by(this.orders, one, other) || by(this.ranks, one, other));
  }
}
