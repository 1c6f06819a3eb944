import { bit, members } from '../../basics/bits';
import { addTo, getOrAdd } from '../../basics/collections';
import { bufferOf } from '../../model/architecture';
import { bufferTypes, channelTypes, type BufferType } from '../../model/channels';
import {
  isMessageEvent,
  type Architecture,
  type ChannelKind,
  type Chart,
  type Document,
  type Leaf,
  type MessageEvent,
} from '../../model/document';
import { eventLabel, immediateSelfMessages } from '../../model/event-patterns';
import type { Id } from '../../model/ids';
import { ownLifelineNames } from '../../model/references';
import { findRow } from '../../model/rows';
import { resolveDelivery, type Delivery } from './delivery';

/** The lifelines of some diagrams, numbered, and how they communicate. */
export class LifelineTable {
  readonly names: string[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly slots = new Map<Id, number>();
  private readonly links = new Map<number, ChannelKind>();
  readonly architecture: Architecture;
  /** Whether any channel makes its sender wait for a token. */
  readonly hasTokens: boolean;
  private readonly deliveries = new Map<number, Delivery>();
  private readonly markedDeliveries = new Map<number, Delivery>();
  private readonly tokens: readonly bigint[];

  constructor({ diagrams, architecture }: Pick<Document, 'diagrams' | 'architecture'>) {
    this.architecture = architecture;
    for (const diagram of diagrams) {
      for (const name of ownLifelineNames(diagram)) {
        getOrAdd(this.indexes, name, () => this.names.push(name) - 1);
      }
    }
    for (const { from, to, kind } of architecture.links) {
      if (this.indexes.has(from) && this.indexes.has(to))
        this.links.set(this.channelKey(this.indexOf(from), this.indexOf(to)), kind);
    }
    const kinds = [architecture.channels, ...architecture.links.map(({ kind }) => kind)];
    this.hasTokens = kinds.some((kind) => channelTypes[kind].holdsToken);
    this.tokens = this.hasTokens ? this.names.map((_, lifeline) => this.slot(-1 - lifeline)) : [];
  }

  /** How many bits a set of lifelines and slots can use. */
  get width(): number {
    return this.names.length + this.slots.size;
  }

  indexOf(name: string): number {
    return this.indexes.get(name) ?? -1;
  }

  namesIn(set: bigint): string[] {
    return members(set).map((lifeline) => this.names[lifeline]);
  }

  channelKey(from: number, to: number): number {
    return from * this.names.length + to;
  }

  /** How a message travels between two lifelines. */
  delivery(from: number, to: number, isMarkedSynchronous = false): Delivery {
    const key = this.channelKey(from, to);
    return getOrAdd(isMarkedSynchronous ? this.markedDeliveries : this.deliveries, key, () => {
      const usual = channelTypes[this.links.get(key) ?? this.architecture.channels];
      const isToSelf = from === to;
      const isMarked = isMarkedSynchronous && !isToSelf && !usual.isRendezvous;
      return resolveDelivery(isMarked ? channelTypes.sync : usual, this.bufferType(to), { isMarked, isToSelf });
    });
  }

  bufferType(lifeline: number): BufferType {
    return bufferTypes[bufferOf(this.architecture, this.names[lifeline])];
  }

  /** The bit of a lifeline's next send or action, which alone waits for the token. Empty without a token ring. */
  token(lifeline: number): bigint {
    return this.tokens[lifeline] ?? 0n;
  }

  /** The bit of a message or ordering whose ends lie in different blocks. */
  slot(id: Id): bigint {
    return bit(getOrAdd(this.slots, id, () => this.width));
  }
}

/** An event, or a `mark`: a point on a lifeline where nothing happens, such as the edge of a coregion. */
export interface Step {
  readonly index: number;
  readonly kind: 'send' | 'receive' | 'action' | 'mark';
  readonly id: Id;
  readonly label: string;
  readonly lifeline: number;
  /** The lifeline at the message's other end, or -1. */
  readonly peer: number;
  /** How the message travels, where it has a peer. */
  delivery: Delivery | undefined;
  /** The index of the message's other end if that is in this block, or -1. */
  partner: number;
  /** Set where the other end is in another block. */
  slot: bigint | undefined;
  /** The index of the mark that opens the coregion which this step lies in or closes, or -1. */
  readonly coregion: number;
  readonly leaf: Leaf;
}

/** Whether a step takes a message from another step. */
export const isDelivery = ({ kind, peer }: Step): boolean => kind === 'receive' && peer >= 0;

/** An order between steps beyond lifelines and messages. An end in another block is -1, and goes through `slot`. */
export interface Link {
  readonly kind: 'ordering' | 'condition' | 'create';
  readonly id: Id;
  readonly from: number;
  readonly to: number;
  readonly slot?: bigint;
}

/** A stretch of one chart with no choice in it. Steps stand in the order of rows. */
export interface Block {
  readonly lifelineTable: LifelineTable;
  readonly chart: Chart;
  readonly leaves: readonly Leaf[];
  readonly steps: readonly Step[];
  /** The events of each lifeline that has any. */
  readonly eventsByLifeline: ReadonlyMap<number, readonly Step[]>;
  /** The steps without a peer: actions, marks, and messages to or from outside. A long block has few. */
  readonly localSteps: readonly Step[];
  readonly hasCoregions: boolean;
  readonly links: readonly Link[];
  /** The lifelines that have steps. */
  readonly lifelines: bigint;
}

export function buildBlock(lifelineTable: LifelineTable, chart: Chart, leaves: readonly Leaf[]): Block {
  const numbers = new Map(chart.lifelines.map(({ id, name }) => [id, lifelineTable.indexOf(name)]));
  const numberOf = (lifeline: Id): number => numbers.get(lifeline) as number;
  const local = immediateSelfMessages(leaves);
  const steps: Step[] = [];
  const links: Link[] = [];
  const eventsByLifeline = new Map<number, Step[]>();
  const coregions: (number | undefined)[] = [];
  const waiting = new Map<Id, Step>();
  const localSteps: Step[] = [];

  const add = (leaf: Leaf, kind: Step['kind'], lifeline: number, label = '', peer = -1): Step => {
    const coregion = coregions[lifeline] ?? -1;
    const step: Step = {
      index: steps.length,
      kind,
      id: leaf.id,
      label,
      lifeline,
      peer,
      delivery: undefined,
      partner: -1,
      slot: undefined,
      coregion,
      leaf,
    };
    steps.push(step);
    if (peer < 0) localSteps.push(step);
    if (kind !== 'mark') addTo(eventsByLifeline, lifeline, step);
    return step;
  };
  const addMessageEnd = (leaf: MessageEvent, next: Leaf | undefined): void => {
    const { kind, label, partner } = leaf;
    const lifeline = numberOf(leaf.lifeline);
    if (local.has(leaf.id)) return void (kind === 'send' && add(leaf, 'action', lifeline, label));
    if (partner === undefined) return void add(leaf, kind, lifeline, label);
    // Most ends stand in adjacent rows, and need not wait in the map.
    const last = steps.at(-1);
    const isAbove = last?.id === partner;
    const isBelow = next?.id === partner;
    const other = isAbove ? last : waiting.get(partner);
    const opposite = (other?.leaf ?? (isBelow ? next : findRow(chart, partner))) as MessageEvent;
    const peer = other?.lifeline ?? numberOf(opposite.lifeline);
    const step = add(leaf, kind, lifeline, label, peer);
    const isSend = kind === 'send';
    step.delivery = lifelineTable.delivery(
      isSend ? lifeline : peer,
      isSend ? peer : lifeline,
      leaf.sync ?? opposite.sync,
    );
    if (other) {
      step.partner = other.index;
      other.partner = step.index;
      waiting.delete(partner);
    } else if (!isBelow) waiting.set(leaf.id, step);
  };

  leaves.forEach((leaf, index) => {
    if (isMessageEvent(leaf)) addMessageEnd(leaf, leaves[index + 1]);
    else if (leaf.kind === 'coregion' || leaf.kind === 'coregion-end') {
      const mark = add(leaf, 'mark', numberOf(leaf.lifeline));
      coregions[mark.lifeline] = leaf.kind === 'coregion' ? mark.index : undefined;
    } else if (leaf.kind === 'condition' && leaf.lifelines.length > 1) {
      // Every sharer arrives before any leaves.
      const [arrivals, departures] = [0, 1].map(() =>
        leaf.lifelines.map((id) => add(leaf, 'mark', numberOf(id)).index),
      );
      for (const from of arrivals.slice(1)) links.push({ kind: 'condition', id: leaf.id, from, to: departures[0] });
      for (const to of departures.slice(1)) links.push({ kind: 'condition', id: leaf.id, from: departures[0], to });
    } else if ('lifeline' in leaf && 'label' in leaf) {
      const step = add(leaf, 'action', numberOf(leaf.lifeline), eventLabel(leaf));
      const created = leaf.kind === 'create' ? chart.lifelines.find(({ name }) => name === leaf.created) : undefined;
      if (created && coregions[numberOf(created.id)] === undefined) {
        links.push({
          kind: 'create',
          id: leaf.id,
          from: step.index,
          to: add(leaf, 'mark', numberOf(created.id)).index,
        });
      }
    }
  });
  for (const step of waiting.values())
    step.slot = lifelineTable.slot(Math.min(step.id, (step.leaf as MessageEvent).partner ?? 0));

  if (chart.orderings.length > 0) {
    const indexes = new Map<Id | undefined, number>();
    for (const { kind, id, index, leaf } of steps) {
      if (kind !== 'mark') indexes.set(id, index);
      if (local.has(id)) indexes.set((leaf as MessageEvent).partner, index);
    }
    for (const ordering of chart.orderings) {
      const [from, to] = [indexes.get(ordering.from) ?? -1, indexes.get(ordering.to) ?? -1];
      const slot = Math.min(from, to) < 0 && from !== to ? lifelineTable.slot(ordering.id) : undefined;
      if (from !== to || (from >= 0 && ordering.from === ordering.to))
        links.push({ kind: 'ordering', id: ordering.id, from, to, slot });
    }
  }
  const touched = new Set([...eventsByLifeline.keys(), ...localSteps.map(({ lifeline }) => lifeline)]);
  const lifelines = [...touched].reduce((set, lifeline) => set | bit(lifeline), 0n);
  const hasCoregions = localSteps.some(({ leaf }) => leaf.kind === 'coregion');
  return { lifelineTable, chart, leaves, steps, eventsByLifeline, localSteps, hasCoregions, links, lifelines };
}
