import { addTo, distinct } from '../basics/collections';
import { components } from '../basics/components';
import { abridged } from '../basics/wording';
import { spell } from '../formats/z120/spelling';
import {
  isMessageEvent,
  type Chart,
  type Event,
  type Item,
  type MessageEvent,
  type Mutable,
  type Ordering,
  type Outside,
} from '../model/document';
import { newId, type Id } from '../model/ids';
import { itemsByLifeline, interleaveLifelines } from '../model/interleave';
import { findRow } from '../model/rows';
import { ChartComposer, joinEnds } from '../semantics/walks/composer';
import { linkSign, openLinkLabel, openLinkName } from './link-labels';
import { resolveLinks, type LinkAlphabet, type LinkLetter } from './links';

/** A causal link between two kept events of a chart. */
export interface CausalLink {
  readonly from: Id;
  readonly to: Id;
  readonly chain: HiddenChain;
}

/** The hidden events that a link passes through. */
export interface HiddenChain {
  readonly lifelines: readonly string[];
  readonly text: string;
}

/**
 * Draws links into a chart. One from a send to a receive that have no other arrow becomes their arrow. The further links
 * of a multi-type event are general orderings. `chains` gets the chain behind each, by its arrow's send or its ordering.
 */
export function withLinks(chart: Chart, links: readonly CausalLink[], chains: Map<Id, HiddenChain>): Chart {
  const changed = new Map<Id, MessageEvent>();
  const loose = (id: Id, kind: MessageEvent['kind']): MessageEvent | undefined => {
    const row = changed.has(id) ? undefined : findRow(chart, id);
    return row?.kind === kind && row.partner === undefined && row.outside?.kind !== 'unmatched'
      ? (row as MessageEvent)
      : undefined;
  };
  const orderings = links.flatMap(({ from, to, chain }): Ordering[] => {
    const [send, receive] = [loose(from, 'send'), loose(to, 'receive')];
    const isArrow = send && receive && send.lifeline !== receive.lifeline;
    const id = isArrow ? from : newId();
    chains.set(id, chain);
    if (!isArrow) return [{ id, from, to }];
    const label = send.label === receive.label ? send.label : send.label + linkSign + receive.label;
    const comment = chain.lifelines.length > 0 ? `through ${abridged(chain.lifelines).join(', ')}` : undefined;
    changed.set(from, {
      kind: 'send',
      id: from,
      lifeline: send.lifeline,
      label,
      partner: to,
      comment,
      arrow: comment ? { dashed: true } : undefined,
    });
    changed.set(to, { kind: 'receive', id: to, lifeline: receive.lifeline, label, partner: from });
    return [];
  });
  return {
    ...chart,
    items: chart.items.map((item) => changed.get(item.id) ?? item),
    orderings: [...chart.orderings, ...orderings],
  };
}

/** The loose end of a message whose other end is hidden, or is no part of the run. */
export const endTowards = (name: string | undefined): Outside => ({
  kind: 'env',
  address: name === undefined ? '' : spell(name),
});

export interface DrawnLetters {
  readonly chart: Chart;
  /** The row of each letter. */
  readonly rows: readonly Id[];
}

/** Draws words of link letters as charts. */
export class LinkChartBuilder {
  readonly chains = new Map<Id, HiddenChain>();
  readonly sources = new Map<Id, Id>();
  private tags = 0;

  constructor(
    private readonly alphabet: LinkAlphabet,
    private readonly chainBetween: (from: LinkLetter, to: LinkLetter) => HiddenChain = () => ({
      lifelines: [],
      text: '',
    }),
  ) {}

  /** `waiting` are the channels of the links that earlier nodes have left open. */
  draw(
    name: string,
    symbols: readonly number[],
    lifelines: readonly number[],
    waiting: readonly number[] = [],
  ): DrawnLetters {
    const { names, channels } = this.alphabet;
    const letters = symbols.map((symbol) => this.alphabet.letters[symbol]);
    const composer = new ChartComposer((lifeline: number) => ({ name: names[lifeline] }), lifelines, this.sources);
    const events = letters.map((letter) => this.eventOf(letter, composer));
    const [above, below] = [new Map<number, Item[]>(), new Map<number, Item[]>()];
    const causes = new Map<number, number[]>();
    const causal: CausalLink[] = [];
    for (const { channel, from, to } of resolveLinks(letters, waiting)) {
      const [send, receive] = [events[from], events[to]] as Mutable<MessageEvent>[];
      if (from >= 0 && to >= 0) {
        addTo(causes, to, from);
        if (channels[channel].name === undefined)
          causal.push({ from: send.id, to: receive.id, chain: this.chainBetween(letters[from], letters[to]) });
        else joinEnds(send, receive);
        continue;
      }
      // Z.120 pairs by name and not by parameters, and a number keeps two open ends of one chart apart.
      const [index, kind] = to < 0 ? [from, 'send' as const] : [to, 'receive' as const];
      const end = {
        tag: String(++this.tags),
        outside: { kind: 'unmatched', address: names[channels[channel][to < 0 ? 'to' : 'from']] },
      } as const;
      const { outs, ins, label } = letters[index];
      if (channels[channel].name !== undefined) Object.assign(events[index], end);
      else if (events[index].kind === kind && outs.length + ins.length === 1)
        Object.assign(events[index], end, { label: openLinkLabel(label) });
      else
        addTo(to < 0 ? below : above, index, {
          kind,
          id: newId(),
          lifeline: events[index].lifeline,
          label: openLinkName,
          ...end,
        });
    }
    const last = new Map<number, number>();
    letters.forEach(({ lifeline }, index) => {
      if (last.has(lifeline)) causes.set(index, [last.get(lifeline) as number, ...(causes.get(index) ?? [])]);
      last.set(lifeline, index);
    });
    const items = components(letters.keys(), (index) => causes.get(index) ?? []).flatMap(([index]) => [
      ...(above.get(index) ?? []),
      events[index],
      ...(below.get(index) ?? []),
    ]);
    const chart = withLinks(composer.chart(name, items), causal, this.chains);
    return {
      chart:
        chart.orderings.length > 0
          ? chart
          : { ...chart, items: interleaveLifelines(chart.items, itemsByLifeline(chart.items), chart.lifelines) },
      rows: events.map(({ id }) => id),
    };
  }

  private eventOf(
    { kind, label, lifeline, peer, source: { step } }: LinkLetter,
    composer: ChartComposer<number>,
  ): Event {
    if (kind === 'action') return composer.localEvent(lifeline, label, step);
    const { id, leaf } = step;
    const outside =
      peer < 0 && isMessageEvent(leaf) && leaf.outside?.kind !== 'unmatched'
        ? leaf.outside
        : endTowards(this.alphabet.names[peer]);
    return composer.messageEnd(lifeline, kind, label, outside, id);
  }
}

/** The lifelines that have any of the letters, left to right. */
export const lifelinesUsed = ({ letters }: LinkAlphabet, symbols: readonly number[]): number[] =>
  distinct(symbols.map((symbol) => letters[symbol].lifeline)).sort((one, other) => one - other);
