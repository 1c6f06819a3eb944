import { bit, meets } from '../../basics/bits';
import { addIfNew, cached } from '../../basics/collections';
import type { Block, Link, Step } from './block';
import type { Delivery } from './delivery';

/** Lists of step indexes, packed: those of step `i` are `items[starts[i]]` up to `items[starts[i + 1]]`. */
interface Adjacency {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

function adjacency(size: number, keys: readonly number[], values: readonly number[]): Adjacency {
  const starts = new Int32Array(size + 1);
  for (let edge = 0; edge < keys.length; edge++) starts[keys[edge] + 1]++;
  for (let index = 0; index < size; index++) starts[index + 1] += starts[index];
  const items = new Int32Array(keys.length);
  const free = starts.slice();
  for (let edge = 0; edge < keys.length; edge++) items[free[keys[edge]]++] = values[edge];
  return { starts, items };
}

export const neighbours = ({ starts, items }: Adjacency, index: number): Int32Array =>
  items.subarray(starts[index], starts[index + 1]);

/** A shared condition counts, since other lifelines act after it. */
export const needsToken = ({ kind, leaf }: Step): boolean =>
  kind === 'mark' ? leaf.kind === 'condition' : kind !== 'receive';

/**
 * The causal order of a block's steps: down each lifeline, from each send to its receive, and what the message's
 * `Delivery` adds. Only direct edges are stored. When A sends x to B and then acts:
 *
 *     plain       the send precedes the receive and the action, which are unordered
 *     token       the receive also precedes the action
 *     rendezvous  so it does, and what B did earlier precedes the send
 *
 * Token rings: Baker et al., "Towards Rigorous Requirements by Automating Appraisals", section 4.1.4.
 */
export class Order {
  readonly predecessors: Adjacency;
  readonly successors: Adjacency;
  /** Causes before effects. Steps on or after a cycle come last, in the order of rows. */
  readonly sorted: Int32Array;
  /** How many of `sorted` are free of cycles. */
  readonly acyclicCount: number;
  private befores: bigint[] | undefined;
  private afters: bigint[] | undefined;
  private summary: (readonly [from: bigint, to: bigint])[] | undefined;

  constructor(
    readonly block: Block,
    private readonly links: readonly Link[],
    private readonly withMessages = true,
  ) {
    const size = block.steps.length;
    const [sources, targets] = this.edges();
    this.predecessors = adjacency(size, targets, sources);
    this.successors = adjacency(size, sources, targets);

    const sorted = (this.sorted = new Int32Array(size));
    const { starts, items } = this.successors;
    const unmet = new Int32Array(size);
    let count = 0;
    for (let index = 0; index < size; index++) {
      unmet[index] = this.predecessors.starts[index + 1] - this.predecessors.starts[index];
      if (unmet[index] === 0) sorted[count++] = index;
    }
    for (let done = 0; done < count; done++) {
      for (let at = starts[sorted[done]]; at < starts[sorted[done] + 1]; at++) {
        if (--unmet[items[at]] === 0) sorted[count++] = items[at];
      }
    }
    this.acyclicCount = count;
    for (let index = 0; count < size; index++) if (unmet[index] > 0) sorted[count++] = index;
  }

  get cyclic(): boolean {
    return this.acyclicCount < this.sorted.length;
  }

  /** The delivery of a message whose edges lie in this order. */
  private deliveryOf({ delivery, partner }: Step): Delivery | undefined {
    return partner < 0 || !this.withMessages ? undefined : delivery;
  }

  private edges(): [sources: number[], targets: number[]] {
    const { steps } = this.block;
    const [sources, targets]: number[][] = [[], []];
    const add = (from: number, to: number): void => {
      sources.push(from);
      targets.push(to);
    };
    let hasRendezvous = false;
    const last: (number | undefined)[] = [];
    const unordered: (number[] | undefined)[] = [];
    const awaitingToken: (number[] | undefined)[] = [];
    for (const step of steps) {
      const { index, kind, lifeline, partner, coregion } = step;
      const previous = last[lifeline];
      if (previous !== undefined) add(previous, index);
      if (kind === 'send' && partner >= 0 && this.withMessages) add(index, partner);
      const awaited = awaitingToken[lifeline];
      if (awaited && needsToken(step)) {
        for (const send of coregion < 0 ? awaited.splice(0) : awaited.filter((other) => other < coregion))
          add(steps[send].partner, index);
      }
      if (coregion >= 0 && kind !== 'mark') (unordered[lifeline] ??= []).push(index);
      else {
        const members = unordered[lifeline];
        if (members) for (const member of members.splice(0)) add(member, index);
        last[lifeline] = index;
      }
      const delivery = kind === 'send' ? this.deliveryOf(step) : undefined;
      if (delivery?.holdsToken) (awaitingToken[lifeline] ??= []).push(index);
      if (delivery?.isRendezvous) hasRendezvous = true;
    }
    for (const { from, to, slot } of this.links) if (slot === undefined) add(from, to);
    if (hasRendezvous) this.joinRendezvous(sources, targets);
    return [sources, targets];
  }

  /** A synchronous message is one step: what precedes either end precedes its send, and its receive precedes the rest. */
  private joinRendezvous(sources: number[], targets: number[]): void {
    const { steps } = this.block;
    for (let edge = 0; edge < sources.length; edge++) {
      const source = steps[sources[edge]];
      const target = steps[targets[edge]];
      if (source.kind === 'send' && source.partner === target.index) continue;
      if (source.kind === 'send' && this.deliveryOf(source)?.isRendezvous) sources[edge] = source.partner;
      if (target.kind === 'receive' && this.deliveryOf(target)?.isRendezvous) targets[edge] = target.partner;
    }
  }

  private spread(forward: boolean): bigint[] {
    const { steps, lifelineTable } = this.block;
    const inner = forward ? 'receive' : 'send';
    const sets = steps.map((step) => {
      const delivery = step.kind === inner ? undefined : this.deliveryOf(step);
      let own = delivery?.isRendezvous ? bit(step.lifeline) | bit(step.peer) : bit(step.lifeline);
      if (lifelineTable.hasTokens && (forward ? needsToken(step) : delivery?.holdsToken))
        own |= lifelineTable.token(forward ? step.lifeline : step.peer);
      return step.slot !== undefined && step.kind === inner ? own | step.slot : own;
    });
    for (const { from, to, slot } of this.links)
      if (slot !== undefined && (forward ? to : from) >= 0) sets[forward ? to : from] |= slot;
    const { starts, items } = forward ? this.predecessors : this.successors;
    for (const index of forward ? this.sorted : this.sorted.toReversed()) {
      for (let at = starts[index]; at < starts[index + 1]; at++) sets[index] |= sets[items[at]];
    }
    return sets;
  }

  /** The lifelines whose past, from before the block, precedes the step. */
  before(step: Step): bigint {
    return (this.befores ??= this.spread(true))[step.index];
  }

  /** The lifelines whose future, after the block, follows the step. */
  after(step: Step): bigint {
    return (this.afters ??= this.spread(false))[step.index];
  }

  /** The block's summary: whose past reaches whose future. */
  get relation(): readonly (readonly [from: bigint, to: bigint])[] {
    if (this.summary) return this.summary;
    const { steps, lifelineTable } = this.block;
    const summary: (readonly [bigint, bigint])[] = [];
    const seen = new Set<number>();
    for (const step of steps) {
      if (addIfNew(seen, step.lifeline)) summary.push([bit(step.lifeline), this.after(step)]);
      const token = lifelineTable.token(step.lifeline);
      if (token !== 0n && needsToken(step) && !seen.has(~step.lifeline)) {
        summary.push([token, this.after(step)]);
        if (step.coregion < 0) seen.add(~step.lifeline);
      }
      if (step.slot !== undefined && step.kind === 'receive') summary.push([step.slot, this.after(step)]);
    }
    for (const { to, slot } of this.links)
      if (slot !== undefined && to >= 0) summary.push([slot, this.after(steps[to])]);
    return (this.summary = summary);
  }

  /** Who knows after the block what `knowers` knew before it. */
  forward(knowers: bigint): bigint {
    let result = knowers;
    for (const [from, to] of this.relation) if (meets(knowers, from)) result |= to;
    return result;
  }

  /** Whose past, before the block, reaches one of `observers` after it. */
  backward(observers: bigint): bigint {
    let result = observers;
    for (const [from, to] of this.relation) if (meets(observers, to)) result |= from;
    return result;
  }

  /** Which steps are `step` or follow it. */
  following(step: Step): Uint8Array {
    const follows = new Uint8Array(this.sorted.length);
    follows[step.index] = 1;
    for (const index of this.sorted)
      if (follows[index]) for (const next of neighbours(this.successors, index)) follows[next] = 1;
    return follows;
  }
}

/** The order as drawn: conditions and general orderings count. */
export const drawnOrder: (block: Block) => Order = cached((block: Block) => new Order(block, block.links));

/** The order that lifelines can keep by themselves, from their own events and their messages. */
export const observableOrder: (block: Block) => Order = cached((block: Block) => {
  const { links, steps } = block;
  const observable = links.filter(
    ({ kind, from, to }) => kind === 'create' || steps[from]?.lifeline === steps[to]?.lifeline,
  );
  return observable.length === links.length ? drawnOrder(block) : new Order(block, observable);
});
