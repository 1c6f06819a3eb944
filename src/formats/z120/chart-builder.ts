import { addTo, getOrAdd, groupBy, nameFinder } from '../../basics/collections';
import {
  type Chart,
  type Condition,
  type Event,
  type Fragment,
  type Item,
  type Lifeline,
  type MessageEvent,
  type Mutable,
  type Operand,
  type Ordering,
  type Reference,
} from '../../model/document';
import type { Id } from '../../model/ids';
import { itemsByLifeline, interleaveLifelines } from '../../model/interleave';
import { limits } from '../../model/limits';
import { checkCoregions, coveredLifelines, Refusal } from '../../model/well-formed';
import { pairMessages } from './pairing';
import type { Reader } from './reader';
import { readsWhole, splitLabel } from './spelling';

export type Spanning = Mutable<Condition | Reference | Fragment>;

interface Shared {
  readonly item: Spanning;
  readonly sharers: readonly string[] | 'all';
  readonly writers: Lifeline[];
}

/** The items of a chart or operand, as far as they are read. */
export class Siblings {
  readonly items: Item[] = [];
  /** Each later copy of a shared item, with the number of items read before it. */
  readonly copies: { item: Item; lifeline: Id; after: number }[] = [];
  private readonly shared = new Map<string, Shared[]>();
  /** For each signature and writer, how many of the shared items are behind it. */
  private readonly passed = new Map<string, number>();

  /**
   * Each lifeline repeats a `shared` construct. Returns the earlier one that `item` is a copy of, which is
   * the first with its signature whose writer and this one name each other; else notes it and returns it.
   */
  original(item: Spanning, signature: string, writer: Lifeline, sharers: readonly string[] | 'all'): Spanning {
    const names = (list: readonly string[] | 'all', { name }: Lifeline): boolean =>
      list === 'all' || list.some((other) => other.toLowerCase() === name.toLowerCase());
    const candidates = getOrAdd(this.shared, signature, () => []);
    const awaitsCopy = (other: Shared): boolean => !other.writers.includes(writer) && names(other.sharers, writer);
    const key = `${writer.id} ${signature}`;
    let index = this.passed.get(key) ?? 0;
    while (index < candidates.length && !awaitsCopy(candidates[index])) index++;
    this.passed.set(key, index);
    while (
      index < candidates.length &&
      !(awaitsCopy(candidates[index]) && names(sharers, candidates[index].writers[0]))
    )
      index++;
    if (index === candidates.length) candidates.push({ item, sharers, writers: [] });
    else this.copies.push({ item: candidates[index].item, lifeline: writer.id, after: this.items.length });
    candidates[index].writers.push(writer);
    return candidates[index].item;
  }
}

/** Collects a chart's statements and resolves what they say of each other. */
export class ChartBuilder {
  readonly lifelines: Mutable<Lifeline>[] = [];
  readonly top = new Siblings();
  readonly operands = new Map<Operand, Siblings>();
  /** The names in each spanning item's prefix or `shared` list, which may be declared further down. */
  readonly sharers = new Map<Item, readonly string[] | 'all'>();
  /** Events with a name or an ordering. */
  readonly ordered: Mutable<Event>[] = [];
  private readonly byName = new Map<string, Mutable<Lifeline>>();
  private readonly byFoldedName = new Map<string, Mutable<Lifeline>>();

  constructor(
    private readonly reader: Reader,
    private readonly remembered: Chart | undefined,
  ) {}

  find(name: string, exactly = false): Mutable<Lifeline> | undefined {
    return this.byName.get(name) ?? (exactly ? undefined : this.byFoldedName.get(name.toLowerCase()));
  }

  /** A declaration names a lifeline exactly. Other mentions may differ in letter case. */
  lifeline(name: string, offset: number, declares: boolean): Mutable<Lifeline> {
    const known = this.find(name, declares);
    if (known) return known;
    const { reader, remembered } = this;
    if (this.lifelines.length >= limits.lifelines)
      reader.fail(`A chart has at most ${limits.lifelines} lifelines.`, offset);
    const renamed = declares ? reader.memory?.idAt(offset, offset) : undefined;
    const lifeline = { id: reader.claim(remembered?.lifelines.find((old) => old.name === name)?.id ?? renamed), name };
    this.lifelines.push(lifeline);
    this.byName.set(name, lifeline);
    this.byFoldedName.set(name.toLowerCase(), lifeline);
    return lifeline;
  }

  /** The items in row order, with messages paired. `byLifeline` says that the text gives no such order. */
  finish(siblings: Siblings, byLifeline: boolean): readonly Item[] {
    const { items } = siblings;
    const copiesOf = groupBy(siblings.copies, ({ item }) => item);
    const spanning = items.filter((item): item is Spanning => 'lifelines' in item);
    for (const item of spanning) {
      if (item.kind === 'fragment') {
        item.operands = item.operands.map((operand) => ({
          ...operand,
          items: this.finish(this.operands.get(operand) as Siblings, byLifeline),
        }));
      }
      // Where each lifeline has its own text, only that text can say when it takes part.
      if (!byLifeline) item.lifelines = [...item.lifelines, ...this.sharersOf(item)];
    }
    const pair = (first: Mutable<MessageEvent>, second: Mutable<MessageEvent>): void => {
      [first.partner, second.partner] = [second.id, first.id];
      first.outside = second.outside = undefined;
    };
    const peerOf = ({ outside }: MessageEvent): Id | undefined =>
      outside?.kind === 'unmatched' ? this.find(outside.address)?.id : undefined;
    for (const item of items) if (item.kind === 'send') this.addressLost(item);
    pairMessages(items, peerOf, pair);
    // What is left pairs in any letter case, and takes the name of its send, since a message has one name.
    const pairAlike = (first: Mutable<MessageEvent>, second: Mutable<MessageEvent>): void => {
      const [send, receive] = first.kind === 'send' ? [first, second] : [second, first];
      receive.label = splitLabel(send.label)[0] + splitLabel(receive.label)[1];
      pair(first, second);
    };
    pairMessages(items, peerOf, pairAlike, (name) => name.toLowerCase());

    const cover = (item: Spanning): void => {
      const writers = [...item.lifelines, ...(copiesOf.get(item) ?? []).map(({ lifeline }) => lifeline)];
      item.lifelines = coveredLifelines(this.lifelines, writers, item.kind === 'fragment' ? item.operands : []);
    };
    for (const item of spanning) if (!copiesOf.has(item)) cover(item);
    const lanes = byLifeline ? this.lanes(siblings) : undefined;
    for (const item of spanning) {
      cover(item);
      if (item.lifelines.length === 0) throw new Refusal('This covers no lifeline.', item.id);
      if (lanes && copiesOf.has(item) && item.lifelines.some((id) => !lanes.get(id)?.includes(item))) {
        throw new Refusal('A lifeline has events in this expression but does not share it.', item.id);
      }
    }
    if (lanes) for (const [id, lane] of lanes) checkCoregions(lane.map((item) => onlyOn(item, id)));
    else checkCoregions(items);
    return lanes ? interleaveLifelines(items, lanes, this.lifelines) : items;
  }

  private lanes({ items, copies }: Siblings): Map<Id, Item[]> {
    if (copies.length === 0) return itemsByLifeline(items);
    const lanes = new Map<Id, Item[]>();
    let done = 0;
    for (const copy of [...copies, undefined]) {
      for (const [id, lane] of itemsByLifeline(items.slice(done, copy?.after)))
        for (const item of lane) addTo(lanes, id, item);
      if (copy) addTo(lanes, copy.lifeline, copy.item);
      done = copy?.after ?? done;
    }
    return lanes;
  }

  /** The name after `lost` is the addressee's, if a lifeline has it. */
  private addressLost(send: Mutable<MessageEvent>): void {
    if (send.outside?.kind !== 'lost' || send.outside.address === '') return;
    let name = '';
    const isName = readsWhole(send.outside.address, (scanner) => (name = scanner.name('a lifeline')) !== '');
    const addressee = isName ? this.find(name)?.name : undefined;
    if (addressee !== undefined) send.outside = { kind: 'lost', address: '', addressee };
  }

  private sharersOf(item: Item): Id[] {
    const names = this.sharers.get(item) ?? [];
    if (names === 'all') return this.lifelines.map(({ id }) => id);
    return names.map((name) => {
      const lifeline = this.find(name);
      if (!lifeline) throw new Refusal(`There is no lifeline named ${name}.`, item.id);
      return lifeline.id;
    });
  }

  /** Turns `before` and `after` into orderings. Those that name no event stay loose. */
  orderings(): Ordering[] {
    const named = this.ordered.filter((event): event is Event & { name: string } => event.name !== undefined);
    const find = nameFinder(named);
    const namesakes = groupBy(named, ({ name }) => name);
    const oldIds = new Map(this.remembered?.orderings.map(({ id, from, to }) => [`${from}>${to}`, id]));
    const orderings = new Map<string, Ordering>();
    for (const event of this.ordered) {
      const loose = event.looseOrderings?.filter(({ relation, target }) => {
        const other = find(target);
        if (!other) return true;
        if (namesakes.get(other.name)?.length !== 1)
          throw new Refusal(`Two events have the label ${target}.`, event.id);
        const writtenOnLater = relation === 'after' || undefined;
        const [from, to] = writtenOnLater ? [other.id, event.id] : [event.id, other.id];
        const key = `${from}>${to}`;
        getOrAdd(orderings, key, () => ({ id: this.reader.claim(oldIds.get(key)), from, to, writtenOnLater }));
        return false;
      });
      event.looseOrderings = loose?.length ? loose : undefined;
    }
    return [...orderings.values()];
  }
}

const onlyOn = (item: Item, lifeline: Id): Item => ('lifelines' in item ? { ...item, lifelines: [lifeline] } : item);
