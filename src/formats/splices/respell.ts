import { groupBy } from '../../basics/collections';
import type { SequenceLanguage } from '../sequence/language';
import type { Role, Span, Token } from '../syntax';
import { lineEndAt, marginAt, type Splice, spliced } from './text';

const roles = [
  'keyword',
  'sender',
  'receiver',
  'participant',
  'name',
  'arrow',
  'activation',
  'label',
  'style',
] as const;

/** A statement's text, by the roles of its tokens. */
export class Wording {
  readonly tokens: readonly Token[];
  private readonly byRole: Map<Role, Span[]>;

  constructor(
    readonly text: string,
    language: SequenceLanguage,
  ) {
    const margin = /[\r\n]/.test(text) ? marginAt(text, text.length).trimEnd() : '';
    const masked = margin ? text.replaceAll(`\n${margin}`, '\n'.padEnd(margin.length + 1)) : text;
    this.tokens = language.tokensOf?.(masked) ?? [];
    // The name of an attribute comes and goes with its value.
    const said = this.tokens.filter(({ role }, at) => role !== 'keyword' || text[this.tokens[at + 1]?.start] !== '=');
    this.byRole = groupBy(said, ({ role }) => role);
    const labels = this.spans('label');
    if (labels.length > 1) this.byRole.set('label', [{ start: labels[0].start, end: labels[labels.length - 1].end }]);
  }

  spans(role: Role): readonly Span[] {
    return this.byRole.get(role) ?? [];
  }

  texts(role: Role): string[] {
    return this.spans(role).map(({ start, end }) => this.text.slice(start, end));
  }

  agrees(other: Wording, role: Role): boolean {
    return this.texts(role).join('\n') === other.texts(role).join('\n');
  }

  get pointsLeft(): boolean {
    return (this.spans('receiver').at(0)?.start ?? Infinity) < (this.spans('sender').at(0)?.start ?? -1);
  }

  get hasBothEnds(): boolean {
    return this.byRole.has('sender') && this.byRole.has('receiver');
  }

  /** Whether its text has lines of its own, between a head and an end. */
  get isBlock(): boolean {
    return /[\r\n]/.test(this.text.slice(0, this.spans('label').at(0)?.start ?? 0)) && !/[;,{]$/.test(this.text);
  }
}

/** One statement as its author wrote it, and as the model spells it before and after an edit. */
export interface Versions {
  readonly written: Wording;
  readonly before: Wording;
  readonly after: Wording;
}

/** The model's spelling, with the author's own tokens for whatever has not changed. */
export function rebuilt({ written, before, after }: Versions): string {
  const splices: Splice[] = [];
  const put = (role: Role, texts: readonly string[]): void =>
    after.spans(role).forEach((span, index) => splices.push({ ...span, text: texts[index] }));
  const keep = (role: Role): boolean => {
    const fits = before.agrees(after, role) && written.spans(role).length === after.spans(role).length;
    if (fits) put(role, written.texts(role));
    return fits;
  };
  if (written.isBlock && before.agrees(after, 'label') && after.spans('label').length > 0) {
    const head = after.text.slice(0, after.spans('label')[0].start).replace(/\s*:\s*$/, '');
    return head + written.text.slice(written.text.search(/[\r\n]/));
  }
  for (const role of ['keyword', 'name', 'style'] as const) keep(role);
  if (!written.isBlock) keep('label');
  if (written.hasBothEnds && after.hasBothEnds && keep('arrow') && written.pointsLeft) {
    put('sender', after.texts('receiver'));
    put('receiver', after.texts('sender'));
  }
  return spliced(after.text, splices);
}

/** Where the edit only adds to the spelling, adds the same to the author's statement. */
function extended({ written, before, after }: Versions): string | undefined {
  if (after.text.startsWith(before.text)) {
    const added = after.text.slice(before.text.length);
    return /^[ @]/.test(added)
      ? written.text + (written.text.endsWith(':') ? added.replace(/^ :/, '') : added)
      : undefined;
  }
  const [old, now, own] = [before, after, written].map((wording) => wording.spans('participant').at(0));
  if (!old || !now || !own || written.spans('name').length > 0) return undefined;
  const isAddedAbove =
    after.text.startsWith(before.text.slice(0, old.start)) &&
    after.text.slice(now.start) === before.text.slice(old.start) &&
    written.agrees(after, 'participant');
  return isAddedAbove
    ? spliced(written.text, [{ ...own, end: own.start, text: after.text.slice(old.start, now.start) }])
    : undefined;
}

/** The author's statement, in which only the tokens differ whose role the edit has changed. */
export function respelled(versions: Versions, language: SequenceLanguage): string {
  const { written, before, after } = versions;
  const splices: Splice[] = [];
  for (const role of roles.filter((one) => !before.agrees(after, one))) {
    const [own, old, now] = [written.spans(role), before.texts(role), after.texts(role)];
    if ((role === 'label' || role === 'name') && own.length === 0 && now.length === 1 && language.withLabel)
      return language.withLabel(spliced(written.text, splices), now[0]);
    if (role === 'label' && own.length === 1) {
      const lineBreak = lineEndAt(written.text, 0) + marginAt(written.text, own[0].start);
      const label = now.at(0) ?? (language.says.rows ? '""' : '');
      splices.push({ ...own[0], text: written.isBlock ? label.replaceAll('\\n', lineBreak) : label });
    } else if (old.length !== now.length) return extended(versions) ?? rebuilt(versions);
    else if (own.length === now.length && !(role === 'arrow' && written.pointsLeft))
      splices.push(...own.flatMap((span, index) => (old[index] === now[index] ? [] : { ...span, text: now[index] })));
    else return rebuilt(versions);
  }
  return splices.length > 0 ? spliced(written.text, splices).trimEnd() : rebuilt(versions);
}
