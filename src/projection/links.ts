import type { Letter, Source } from '../automata/alphabet';
import { buildNfa, trimmed, type Nfa } from '../automata/automaton';
import { distinct, getOrAdd, groupBy } from '../basics/collections';
import { Interner } from '../basics/interner';
import { splitLabel } from '../formats/z120/spelling';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import type { RunEvent, Tie } from './occurrences';
import type { Runs } from './runs';

/** A way between two lifelines: for the messages of one name, or for causal links, which have none. */
export interface LinkChannel {
  readonly from: number;
  readonly to: number;
  readonly name?: string;
}

/**
 * An event with all its types. What it takes from a channel is given by its position among what is waiting there, so a run
 * is fixed by the letters of each lifeline alone.
 */
export interface LinkLetter extends Letter {
  readonly outs: readonly number[];
  readonly ins: readonly { readonly channel: number; readonly overtakes: number }[];
  /** One of the events that it stands for. */
  readonly source: Source;
}

export class LinkAlphabet {
  private readonly channelNumbers = new Interner<LinkChannel>();
  private readonly letterNumbers = new Interner<LinkLetter>();
  readonly channels: readonly LinkChannel[] = this.channelNumbers.values;
  readonly letters: readonly LinkLetter[] = this.letterNumbers.values;
  /** By symbol, a text that is the same in every document. */
  readonly keys: string[] = [];
  private readonly channelKeys: string[] = [];

  constructor(readonly names: readonly string[]) {}

  channelOf(channel: LinkChannel): number {
    const key = JSON.stringify([this.names[channel.from], this.names[channel.to], channel.name]);
    return this.channelNumbers.numberOf(key, () => (this.channelKeys.push(key), channel));
  }

  symbolOf(letter: LinkLetter): number {
    const { lifeline, kind, label, detail = '', outs, ins } = letter;
    const links = [
      ...outs.map((channel) => this.channelKeys[channel]),
      ...ins.map(({ channel, overtakes }) => this.channelKeys[channel] + overtakes),
    ].sort();
    const key = `${this.names[lifeline]}\0${kind}\0${label}\0${detail}\0${links.join()}`;
    return this.letterNumbers.numberOf(key, () => (this.keys.push(key), letter));
  }

  /** An event whose only link is its own message, which overtakes some number of namesakes. */
  messageSymbol(letter: Letter, source: Source, overtakes: number): number {
    const { kind, lifeline, peer, label } = letter;
    const [from, to] = kind === 'send' ? [lifeline, peer] : [peer, lifeline];
    const channels = peer < 0 ? [] : [this.channelOf({ from, to, name: splitLabel(label)[0] })];
    return this.symbolOf({
      ...letter,
      source,
      outs: kind === 'send' ? channels : [],
      ins: kind === 'send' ? [] : channels.map((channel) => ({ channel, overtakes })),
    });
  }
}

/** Runs as words of link letters. */
export interface LinkRuns {
  readonly alphabet: LinkAlphabet;
  readonly nfa: Nfa<number>;
}

/** Its ends are indexes in a list of letters, or -1 for one that is not in it. */
export interface ResolvedLink {
  readonly channel: number;
  from: number;
  to: number;
}

/** Pairs the ends of the links in some letters, which need be in order only on each lifeline. `waiting` are the channels of those already open. */
export function resolveLinks(letters: readonly LinkLetter[], waiting: readonly number[] = []): ResolvedLink[] {
  const links = [
    ...waiting.map((channel) => ({ channel, from: -1, to: -1 })),
    ...letters.flatMap(({ outs }, from) => outs.map((channel) => ({ channel, from, to: -1 }))),
  ];
  const queues = groupBy(links.toReversed(), ({ channel }) => channel);
  letters.forEach(({ ins }, to) => {
    for (const { channel, overtakes } of ins) {
      const queue = getOrAdd(queues, channel, () => []);
      while (queue.length <= overtakes) queue.unshift({ channel, from: -1, to: -1 });
      const [link] = queue.splice(queue.length - 1 - overtakes, 1);
      link.to = to;
      if (link.from < 0) links.push(link);
    }
  });
  return distinct(links).filter(({ from, to }) => from >= 0 || to >= 0);
}

const isNamesake = ({ message: one }: Tie, { message: other }: Tie): boolean =>
  one?.from === other?.from && one?.to === other?.to && one?.name === other?.name;

/** How many namesakes a message in flight overtakes if it arrives now. */
export const placeAmong = (flying: readonly Tie[], at: number): number =>
  flying.slice(0, at).filter((other) => isNamesake(other, flying[at])).length;

/** A diagram's runs with its messages as their links. */
export function messageRuns({ flow, nfa: { arcs, finals } }: Runs, budget: Budget): LinkRuns {
  const alphabet = new LinkAlphabet(flow.lifelineTable.names);
  const symbols = new Map<RunEvent, number[]>();
  const nfa = buildNfa<{ state: number; flying: readonly Tie[] }, number>(
    { state: 0, flying: [] },
    ({ state, flying }) => (flying.length === 0 ? String(state) : `${state} ${flying.map(({ id }) => id)}`),
    ({ state, flying }, add) => {
      budget.spend(flying.length * costs.comparison);
      for (const { label: event, to } of arcs[state]) {
        if (!event?.letter) {
          add(undefined, { state: to, flying });
          continue;
        }
        const [tie] = event.closes;
        const at = flying.indexOf(tie);
        if (tie && at < 0) continue;
        const overtakes = tie ? placeAmong(flying, at) : 0;
        const symbol = (getOrAdd(symbols, event, () => [])[overtakes] ??= alphabet.messageSymbol(
          event.letter,
          event,
          overtakes,
        ));
        add(symbol, { state: to, flying: tie ? flying.toSpliced(at, 1) : [...flying, ...event.opens] });
      }
      return finals[state];
    },
    budget,
  );
  return { alphabet, nfa: trimmed(nfa) };
}
