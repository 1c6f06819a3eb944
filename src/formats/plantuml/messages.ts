import type { Arrow, Item, MessageEvent } from '../../model/document';
import type { Id } from '../../model/ids';
import { styled, type SequenceBuilder } from '../sequence/builder';
import type { Statement } from '../source';
import { appearanceOf, colourIn } from './appearance';
import { Calls, type Call } from './calls';
import { richText } from './creole';
import { arePaired, pointsLeft } from './grammar';
import type { Fields, Parsed } from './parse';
import type { Participants } from './participants';

/** Of signs that are not in pairs, PlantUML heeds the first. */
const signsOf = ({ signs = '' }: Fields): string => (arePaired(signs) ? signs : signs[0].repeat(2));

function arrowOf(fields: Fields, autoactivates: boolean): Arrow {
  const { tail = '', shaft = '', head = '' } = fields;
  const signs = signsOf(fields);
  const tip = pointsLeft(tail, head) ? tail : head;
  const styling = shaft.includes('[') ? /\[.*\]/.exec(shaft)?.[0] : undefined;
  const dashed = shaft.length - (styling?.length ?? 0) > 1 || /dashed|dotted/i.test(styling ?? '') || undefined;
  const isCrossed = /x/i.test(tip);
  const isAutomatic = autoactivates && !signs && !isCrossed;
  return {
    dashed,
    head: isCrossed ? 'cross' : /<<|>>|[/\\]/.test(tip) ? 'open' : undefined,
    bothWays: (/[</\\]/.test(tail) && /[>/\\]/.test(head)) || undefined,
    activates: signs.includes('++') || (isAutomatic && !dashed) || undefined,
    deactivates: signs.includes('--') || (isAutomatic && dashed) || undefined,
    creates: signs.includes('**') || undefined,
    destroys: signs.includes('!!') || undefined,
    styling,
  };
}

/** Reads messages, and the activations that decide where a `return` goes. */
export class Messages {
  readonly calls = new Calls();
  autoactivates = false;
  /** The receive of a slanted message, while nothing but messages on its row has followed. */
  private inFlight: Item | undefined;

  constructor(
    private readonly builder: SequenceBuilder,
    private readonly participants: Participants,
  ) {}

  read(statement: Parsed): void {
    const { builder, participants } = this;
    const { left, right, others, tail = '', head = '' } = statement.fields;
    const near = left === undefined ? undefined : participants.mention(left, statement).id;
    const far = right === undefined ? undefined : participants.mention(right, statement).id;
    const arrow = arrowOf(statement.fields, this.autoactivates);
    const callTo = (end: Id | undefined): Call =>
      pointsLeft(tail, head) ? { from: end, to: near, head: arrow.head } : { from: near, to: end, head: arrow.head };
    const call = callTo(far);
    const further = participants.all(others, statement);
    if (arrow.styling && /hidden/i.test(arrow.styling)) builder.keep(statement, 'hidden arrows');
    else {
      this.add(call, arrow, statement, arrow.styling);
      // A multicast has one number.
      const { numbering } = builder;
      builder.numbering = undefined;
      const first = builder.reading.statements.at(-1);
      for (const end of further) this.add(callTo(end), arrow, statement, arrow.styling, first);
      builder.numbering = numbering;
    }
    this.calls.add(call);
    const endsFirst = !signsOf(statement.fields).startsWith('++');
    if (arrow.deactivates && endsFirst) this.calls.deactivate();
    if (arrow.activates) this.calls.activate();
    if (arrow.deactivates && !endsFirst) this.calls.deactivate();
  }

  /** With no activation open, it answers the last message. It has the head of the call. */
  readReturn(statement: Parsed): void {
    const { activating, last } = this.calls;
    const { from, to, head } = activating ?? last ?? this.builder.fail('There is no call to return from.', statement);
    const reply = { from: to, to: from, head };
    this.add(reply, { dashed: true, head, deactivates: activating && true }, statement, statement.fields.style);
    this.calls.add(reply);
    if (activating) this.calls.deactivate();
  }

  readActivation(statement: Parsed): void {
    const { keyword, signs, who } = statement.fields;
    const word = keyword?.toLowerCase() ?? (signs === '++' ? 'activate' : 'deactivate');
    const kind = word === 'activate' || word === 'destroy' ? word : 'deactivate';
    const lifeline = who
      ? this.participants.mention(who, statement).id
      : (this.calls.activating?.to ?? this.builder.fail('Say which participant this is about.', statement));
    if (kind === 'activate') this.calls.activate();
    else if (kind === 'deactivate') this.calls.deactivate();
    const [fill, line] = (statement.fields.style?.match(/#\w+/g) ?? []).map((colour) => colourIn(colour));
    const appearance = appearanceOf('', { fill, line });
    this.builder.items.push({ kind, id: this.builder.element(statement), lifeline, appearance });
  }

  private add({ from, to }: Call, arrow: Arrow, statement: Parsed, lineStyle?: string, first?: Statement): void {
    const { builder } = this;
    const { style } = statement.fields;
    const { text, markup } = richText(statement.label);
    if (/bold|dotted|thickness/i.test(lineStyle ?? '')) builder.reading.leftOut.add('line styles');
    // A colour after the receiver is that of the activation which the message begins.
    const appearance =
      (lineStyle ?? style) === undefined
        ? undefined
        : appearanceOf(statement.kind === 'return' ? '' : style, { line: colourIn(/#\w+/.exec(lineStyle ?? '')?.[0]) });
    const traits = { markup, appearance, isLost: arrow.head === 'cross' };
    this.place(builder.ends(from, to, text, styled(arrow), statement, first, traits), statement.fields);
  }

  /** `&` starts a message on the row of the one above. If that is slanted, it has not arrived yet, and the two cross. */
  private place(ends: readonly MessageEvent[], { parallel, arrow }: Fields): void {
    const { items } = this.builder;
    const above = parallel ? items.at(-1) : undefined;
    const crosses = above?.kind === 'receive' && above === this.inFlight && above.lifeline === ends[0].lifeline;
    if (crosses && ends.length === 2) items.splice(-1, 1, ends[0], above, ends[1]);
    else items.push(...ends);
    this.inFlight = arrow?.includes('(') && /[1-9]\d*\)/.test(arrow) ? ends.at(1) : undefined;
  }
}
