import { groupBy } from '../../basics/collections';
import type { Chart, Lifeline } from '../../model/document';
import type { Id } from '../../model/ids';
import { rowsOf } from '../../model/rows';
import { Refusal } from '../../model/well-formed';
import type { Line } from '../patch';
import type { SequenceLanguage } from '../sequence/language';
import { codeOf, type Sections } from '../sequence/lines';
import type { Role, Span, Token } from '../syntax';
import { type Key, keyOf, unmoved } from './alignment';
import { type Entry, entriesOf, type Piece } from './pieces';
import { rebuilt, respelled, Wording } from './respell';
import { spliced } from './text';

/** What reading back has shown must be said outright, since it leant on something that the edit changed. */
export interface Needs {
  /** How often each element has come back wrong. */
  readonly faults: Map<Id, number>;
  /** The lifelines that came back under another name, as one does that was told from a namesake by its code. */
  readonly misnamed: Set<Id>;
  /** How many lifelines, from the left, must be declared. */
  declared: number;
  /** Whether their declarations must also stand above the first row. */
  isHoisted: boolean;
}

export const expandedText = (): Refusal =>
  new Refusal(
    'This would change text that a macro, a variable, an include or an HTML escape stands for. Edit it in the text.',
  );

const unquoted = (text: string): string => text.replace(/^"(.*)"$/s, '$1');
const isRemark = (line: Line | undefined): boolean => line?.prefix === null;

/** A code changes only where it is also the name. In `A as A` or `"<b>A</b>" as A`, the name then goes with it. */
function withOwnName(text: string, code: Span, tokens: readonly Token[]): Span {
  const joined = tokens
    .filter(({ role }) => role === 'name')
    .map((name) => (name.start < code.start ? [name, code] : [code, name]))
    .find(([first, second]) => /^\s*as\s*$/i.test(text.slice(first.end, second.start)));
  return joined ? { start: joined[0].start, end: joined[1].end } : code;
}

/** Decides what becomes of each statement of one diagram, and records that in its pieces. */
export class Plan {
  private readonly byKey: Map<Key, Piece[]>;
  /** The statement of a broadcast, by the ids of its further messages. */
  private readonly broadcasts = new Map<Key, Piece>();
  /** The broadcasts that become one statement for each message. */
  private readonly split = new Set<Piece>();

  constructor(
    private readonly pieces: readonly Piece[],
    private readonly language: SequenceLanguage,
    private readonly needs: Needs,
  ) {
    this.byKey = groupBy(pieces, ({ statement }) => keyOf(statement));
  }

  changeSettings(before: readonly Line[], after: readonly Line[]): void {
    this.change(before, after, (entry) => this.putAbove(this.pieces[0], entry));
  }

  changeChart(old: Chart, chart: Chart, before: Sections, after: Sections): void {
    this.findBoxes(old);
    this.followLifelines(old, chart);
    const firstRow = before.rows.map((line) => this.pieceOf(line)).find(Boolean);
    const putFirst = (entry: Entry, next = firstRow): void =>
      next ? this.putAbove(next, entry) : this.putBelow(this.pieces[this.pieces.length - 1], entry);
    this.change(before.head, after.head, (entry) => this.putAbove(this.pieces[0], entry));
    this.changeDeclarations(chart, before, after, firstRow, putFirst);
    this.spellOutBroadcasts(before.rows, after.rows);
    this.change(before.rows, after.rows, putFirst, true);
    if (this.language.says.rows) this.endRows();
    this.language.settle?.(entriesOf(this.pieces));
  }

  /** A row that loses its last statement ends at the one before. */
  private endRows(): void {
    let last: Piece | undefined;
    for (const piece of this.pieces.filter(({ line }) => !isRemark(line))) {
      if (!piece.isGone) last = piece;
      else if (last && piece.text.endsWith(';')) last.text = last.text.replace(/,$/, ';');
    }
  }

  private pieceOf(line: Line): Piece | undefined {
    return this.byKey.get(keyOf(line))?.[0];
  }

  private putAbove(piece: Piece, entry: Entry): void {
    (piece.above ??= []).push(entry);
  }

  private putBelow(piece: Piece, entry: Entry): void {
    (piece.below ??= []).push(entry);
  }

  /** The model only keeps the edges of a box, so they are found around the declarations of its lifelines. */
  private findBoxes({ lifelines }: Chart): void {
    const boxes = new Map(lifelines.map(({ id, box }) => [id, box?.index]));
    let [open, index]: [Piece?, number?] = [];
    for (const piece of this.pieces) {
      const { id, part } = piece.statement;
      if (part === ':declaration') index = open && (index ?? boxes.get(id));
      else if (id < 0 && /^box\b/i.test(piece.text)) [open, index] = [piece, undefined];
      else if (id < 0 && open && /^end\s?(?:box)?\b/i.test(piece.text)) {
        if (index !== undefined) this.byKey.set(`-1:box ${index}`, [open]).set(`-1:end ${index}`, [piece]);
        open = undefined;
      }
    }
  }

  /** Renames lifelines wherever the text names them, and drops what is only kept about a deleted one. */
  private followLifelines(old: Chart, chart: Chart): void {
    const lifelines = new Map(chart.lifelines.map((lifeline) => [lifeline.id, lifeline]));
    for (const was of old.lifelines) {
      const now = lifelines.get(was.id);
      if (now?.name === was.name && codeOf(now) === codeOf(was)) continue;
      for (const piece of this.pieces) if (piece.text.includes(codeOf(was))) this.follow(piece, was, now, chart);
    }
  }

  private follow(piece: Piece, was: Lifeline, now: Lifeline | undefined, chart: Chart): void {
    const { language } = this;
    const { text, statement } = piece;
    const { tokens } = new Wording(text, language);
    const saying = (roles: readonly Role[], said: string): Token[] =>
      tokens.filter(({ role, start, end }) => roles.includes(role) && unquoted(text.slice(start, end)) === said);
    const mentions = saying(['sender', 'receiver', 'participant'], codeOf(was));
    if (mentions.length === 0) return;
    // A message that is only kept is hidden, or else part of a macro's definition or of a branch that is not taken.
    const isDormant = tokens.some(({ role }) => role === 'arrow') && !/\[[^\]]*hidden/i.test(text);
    if (!now) piece.isGone ||= statement.id < 0 && !isDormant;
    else if (codeOf(now) !== codeOf(was))
      piece.text = spliced(
        text,
        mentions.map((span) => ({ ...withOwnName(text, span, tokens), text: language.code(codeOf(now)) })),
      );
    else if (statement.part === '') {
      // PlantUML lets a message give a lifeline its name.
      const names = saying(['name'], was.name);
      const declaration = names.length > 0 && language.declaration(now, () => codeOf(now), chart);
      const name = declaration && new Wording(declaration, language).texts('name').at(0);
      piece.text = spliced(text, name ? names.map((span) => ({ ...span, text: name })) : []);
    }
    if (statement.isExpanded && (piece.isGone || piece.text !== text)) throw expandedText();
  }

  /**
   * A lifeline needs no declaration while its first use puts it in its place. Those that follow one which first appears
   * among the rows are declared there too.
   */
  private changeDeclarations(
    chart: Chart,
    before: Sections,
    after: Sections,
    firstRow: Piece | undefined,
    putFirst: (entry: Entry, next?: Piece) => void,
  ): void {
    const { lifelines } = chart;
    const known = new Set(before.declarations.map(keyOf));
    const places = new Map(lifelines.map(({ id }, index) => [id, index]));
    const count = after.declarations.reduce(
      (most, line) => (known.has(keyOf(line)) ? most : Math.max(most, (places.get(line.id) ?? -1) + 1)),
      this.needs.declared,
    );
    const last = after.declarations.findLastIndex(({ id }) => (places.get(id) ?? Infinity) < count);
    const isLate = (line: Line): boolean =>
      (this.pieceOf(line)?.statement.start ?? 0) > (firstRow?.statement.start ?? Infinity);
    const hoisted = new Set(
      this.needs.isHoisted
        ? after.declarations
            .slice(0, last + 1)
            .filter(isLate)
            .map(keyOf)
        : [],
    );
    const wanted = after.declarations.filter(
      (line, index) => index <= last || this.pieceOf(line) || !known.has(keyOf(line)),
    );
    const written = before.declarations.filter((line) => this.pieceOf(line));
    const [top] = written
      .flatMap((line) => (isLate(line) ? [] : (this.pieceOf(line) ?? [])))
      .sort((one, other) => one.statement.start - other.statement.start);
    const creations = this.creations(chart, after);
    this.change(written, wanted, (entry) => putFirst(entry, top ?? firstRow), false, hoisted, creations);
  }

  /** For each lifeline that follows one which its creation declares, the message of that creation. */
  private creations(chart: Chart, { declarations }: Sections): Map<Key, Piece> {
    const declared = new Set(declarations.map(({ id }) => id));
    const creations = new Map<Key, Piece>();
    let message: Piece | undefined;
    for (const { id } of chart.lifelines) {
      if (declared.has(id) && message) creations.set(id, message);
      const rows = declared.has(id) ? [] : rowsOf(chart);
      const born = rows.findIndex((row) => row.kind === 'born' && row.lifeline === id);
      message = this.byKey.get(rows.slice(born).find(({ kind }) => kind === 'send')?.id ?? '')?.[0];
    }
    return creations;
  }

  /** A broadcast stays one statement only while its messages stay as they are, and together. */
  private spellOutBroadcasts(before: readonly Line[], after: readonly Line[]): void {
    if (before.every((line) => this.pieceOf(line))) return;
    for (const piece of this.pieces) for (const id of piece.statement.also ?? []) this.broadcasts.set(id, piece);
    const isFurther = (line: Line): boolean => !this.pieceOf(line) && this.broadcasts.has(keyOf(line));
    for (const [piece, further] of groupBy(before.filter(isFurther), (line) => this.broadcasts.get(line.id) as Piece)) {
      const lines = [before[before.indexOf(further[0]) - 1], ...further];
      const at = after.findIndex((line) => keyOf(line) === piece.statement.id);
      const isWhole = lines.every(
        ({ id, body }, index) =>
          after[at + index]?.id === id && after[at + index].body === body && !this.needs.faults.has(id),
      );
      const isCut = after.some(
        ({ skipped }, index) =>
          skipped !== undefined && index < at && index + skipped >= at && index + skipped < at + further.length,
      );
      if (isWhole && !isCut) piece.messages = lines.length;
      else if (piece.statement.isExpanded) throw expandedText();
      else this.split.add(piece);
    }
  }

  private textFor(line: Line, old: Line | undefined, piece: Piece | undefined): string {
    const { language } = this;
    const faults = isRemark(line) ? 0 : (this.needs.faults.get(line.id) ?? 0);
    if (!piece || !old) return line.body;
    const isOutright = this.split.has(piece) || (faults > 0 && line.depth > 0 && line.part !== ':end');
    const isMisnamed = line.part === ':declaration' && this.needs.misnamed.has(line.id);
    if (old.body === line.body && !isOutright && !isMisnamed) return piece.text;
    if (piece.statement.isExpanded) throw expandedText();
    if (isRemark(line) || isMisnamed || faults > 3) return line.body;
    const [written, before, after] = [piece.text, old.body, line.body].map((text) => new Wording(text, language));
    const text = isOutright ? rebuilt({ written, before, after }) : respelled({ written, before, after }, language);
    // A statement goes on sharing its row.
    return /[,;]$/.test(piece.text) && language.says.rows ? text.replace(/;$/, piece.text.slice(-1)) : text;
  }

  /** New and moved lines follow the nearest line above them that stays. */
  private change(
    before: readonly Line[],
    after: readonly Line[],
    putFirst: (entry: Entry) => void,
    areRows = false,
    mustMove?: ReadonlySet<Key>,
    anchors?: ReadonlyMap<Key, Piece>,
  ): void {
    const indexes = new Map(before.map((line, index) => [keyOf(line), index]));
    const keys = after.map(keyOf);
    const origins = keys.map((key) => indexes.get(key) ?? -1);
    const isExpanded = (index: number): boolean => this.byKey.get(keys[index])?.[0].statement.isExpanded === true;
    const stays = unmoved(
      mustMove ? origins.map((at, index) => (mustMove.has(keys[index]) ? -1 : at)) : origins,
      isExpanded,
    );
    let anchor: Piece | undefined;
    /** The ends that the text leaves to the diagram's foot. */
    const openEnds: Entry[] = [];
    let broadcastMoves = false;
    after.forEach((line, index) => {
      const old = before[origins[index]] as Line | undefined;
      const own = (old && this.byKey.get(keys[index])) ?? [];
      const broadcast = own.length === 0 && old ? this.broadcasts.get(keys[index]) : undefined;
      if (old) indexes.delete(keys[index]);
      if (!broadcast) broadcastMoves = !stays[index];
      else if (!this.split.has(broadcast) && broadcastMoves !== stays[index]) return;
      const isUnsettled = this.needs.faults.has(line.id) || old?.skipped !== line.skipped;
      if (stays[index] && own.length > 0) {
        for (const piece of own) {
          piece.text = this.textFor(line, old, piece);
          piece.line = line;
          piece.oldDepth = old?.depth;
          piece.isUnsettled = isUnsettled;
        }
        // A lifeline that is declared again, as in a box, stands where it was declared last.
        const last = line.part === ':declaration' ? own[own.length - 1] : own[0];
        if (!anchor || !anchors || last.statement.start > anchor.statement.start || !anchor.statement.also)
          anchor = last;
        return;
      }
      const entry = {
        text: this.textFor(line, old, own[0] ?? broadcast),
        line,
        origin: own[0]?.statement,
        isUnsettled: true,
      };
      if (own.length === 0 && !broadcast && stays[index] && old?.body === line.body)
        return void (areRows && line.part === ':end' && line.depth > 0 && openEnds.push(entry));
      if (own.length > 0) this.remove(own[0]);
      anchor = anchors?.get(line.id) ?? anchor;
      const subject = isRemark(line) ? this.stayingSubject(after, stays, index) : undefined;
      for (const one of [...openEnds.splice(0), entry]) {
        if (subject) this.putAbove(subject, one);
        else if (anchor) this.putBelow(anchor, one);
        else putFirst(one);
      }
    });
    for (const [key, index] of indexes)
      for (const piece of this.byKey.get(key) ?? []) this.remove(Object.assign(piece, { line: before[index] }));
  }

  /** A remark stands directly above its element, whatever else is kept between that and the line before. */
  private stayingSubject(lines: readonly Line[], stays: readonly boolean[], index: number): Piece | undefined {
    let at = index + 1;
    while (isRemark(lines[at]) && !stays[at]) at++;
    const isOwn = lines[at]?.id === lines[index].id && lines[at].depth === lines[index].depth;
    return isOwn && stays[at] && lines[at].part !== ':title' ? this.pieceOf(lines[at]) : undefined;
  }

  private remove(piece: Piece): void {
    if (piece.statement.isExpanded) throw expandedText();
    piece.isGone = true;
  }
}
