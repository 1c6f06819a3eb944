import { bit, meets, members } from '../../basics/bits';
import type { Id } from '../../model/ids';
import type { Block, Step } from '../../semantics/blocks/block';
import { chainTo, spreadFrom } from '../../semantics/blocks/communication';
import { neighbours, observableOrder } from '../../semantics/blocks/order';
import type { Budget } from '../../semantics/budget';
import { costs } from '../../semantics/costs';
import type { Flow } from '../../semantics/lowering/flow';
import type { FlowNode } from '../../semantics/lowering/unit';
import { findCycle, loopsAround, repeatsEndlessly, type Cycle } from '../../semantics/walks/cycles';
import { Packing } from '../../semantics/walks/packing';
import { depthOf, foldPath, type Path } from '../../semantics/walks/paths';
import { walk, type Route } from '../../semantics/walks/walk';

export interface Deciding {
  readonly event: Step;
  readonly block: Block;
  /** The walk back from the choice to it. */
  readonly route: Route;
}

/** Passes through a choice are counted up to this many. */
const mostRounds = 64;

/**
 * Chmelík's questions about one non-local choice, answered by walking back from it. The state holds, for each
 * initiator, the lifelines whose past reaches it, and one more set whose use depends on the question.
 *
 *     C sends go to A, A sends go to B, then A or B begins  C's send reaches both initiators: it resolves the choice
 *     A's send reaches both too, and is later               so that one is the deciding event
 *     without the message to B                              no send reaches B, and the choice is unresolved
 *
 * Source: Chmelík, "Deciding Non-local Choice in High-level Message Sequence Charts", Definitions 10 to 12.
 */
export class Resolution {
  private readonly initiators: number[];
  private readonly packing: Packing;

  constructor(
    private readonly flow: Flow,
    private readonly node: FlowNode,
    private readonly trigger: bigint,
    private readonly budget: Budget,
  ) {
    this.initiators = members(trigger);
    this.packing = new Packing(this.initiators.map(() => flow.lifelineTable.width));
  }

  private pack(observers: readonly bigint[], extra: bigint): bigint {
    return this.packing.pack([...observers, extra]);
  }

  private unpack(state: bigint): [observers: bigint[], extra: bigint] {
    const sets = this.packing.unpack(state);
    return [sets, sets.pop() as bigint];
  }

  private resolves(block: Block, step: Step, observers: readonly bigint[]): boolean {
    if (step.kind !== 'send') return false;
    const informed = observableOrder(block).after(step);
    return observers.every((set) => meets(set, informed));
  }

  /** The observers before a node, or nothing if it holds a resolving send. */
  private passUnresolved({ block }: FlowNode, observers: bigint[]): bigint[] | undefined {
    if (!block) return observers;
    if (block.steps.some((step) => this.resolves(block, step, observers))) return undefined;
    return observers.map((set) => observableOrder(block).backward(set));
  }

  private walkBack(rules: Omit<Parameters<typeof walk>[0], 'backward'>, extra: bigint): void {
    walk(
      { ...rules, backward: true },
      [{ node: this.node, state: this.pack(this.initiators.map(bit), extra), past: true }],
      this.budget,
    );
  }

  /** A shortest way from the start on which no send reaches every initiator. */
  unresolvedWay(): Route | undefined {
    const entries = new Set(this.flow.roots.map(({ entry }) => entry));
    let found: Route | undefined;
    const step = (node: FlowNode, state: bigint, route: Route): bigint | undefined => {
      if (entries.has(node) && !route.outer) found = route;
      const earlier = node.block ? this.passUnresolved(node, this.unpack(state)[0]) : undefined;
      return node.block ? earlier && this.pack(earlier, 0n) : state;
    };
    this.walkBack(
      { keep: 'least', step, done: () => found !== undefined, estimate: (node) => depthOf(this.flow, node) },
      0n,
    );
    return found;
  }

  /** A cycle through the choice in which no lifeline's messages reach every initiator (Lemma 3). */
  unresolvedCycle(): Cycle | undefined {
    return findCycle(
      loopsAround(this.flow, [this.node]),
      {
        goals: 1,
        goalsAt: (node) => Number(node === this.node),
        usable: repeatsEndlessly,
        obstacle: (traffic) => {
          const trees = [...traffic.keys()].map((root) => spreadFrom(traffic, bit(root)));
          const spanning = trees.filter((parents) => this.initiators.every((initiator) => parents.has(initiator)));
          const chains = spanning.map((parents) => this.initiators.flatMap((initiator) => chainTo(parents, initiator)));
          return chains.sort((one, other) => one.length - other.length).at(0);
        },
      },
      this.budget,
    );
  }

  /** The sends that are a latest resolving send on some path, nearest first. */
  decidingEvents(): Deciding[] {
    const found = new Map<Step, Deciding>();
    // The extra set holds the lifelines whose past precedes a resolving send, and so is too early to decide.
    const step = ({ block }: FlowNode, state: bigint, route: Route): bigint | undefined => {
      const [observers, superseded] = this.unpack(state);
      // Inside a call the walk goes on, since a parallel operand may yet open another way to the initiator.
      if (!route.outer && observers.includes(superseded)) return undefined;
      if (!block) return state;
      const order = observableOrder(block);
      const precedesResolving = new Uint8Array(block.steps.length);
      let tooEarly = order.backward(superseded);
      this.budget.spend(block.steps.length * costs.comparison);
      for (const index of order.sorted.toReversed()) {
        const event = block.steps[index];
        const resolves =
          !precedesResolving[index] && !meets(order.after(event), superseded) && this.resolves(block, event, observers);
        if (resolves && !found.has(event)) found.set(event, { event, block, route });
        if (resolves) tooEarly |= order.before(event);
        if (resolves || precedesResolving[index])
          for (const earlier of neighbours(order.predecessors, index)) precedesResolving[earlier] = 1;
      }
      const earlier = observers.map((set) => order.backward(set) | tooEarly);
      return this.pack(earlier, tooEarly);
    };
    this.walkBack({ keep: 'all', step }, 0n);
    return [...found.values()];
  }

  /** The most passes through the choice with no resolving send between them; null if only a loop's bound limits them. */
  rounds(): number | null {
    // The extra set loses a bit with each pass, so that more passes make a smaller state.
    const full = (1n << BigInt(mostRounds)) - 1n;
    let least = full;
    const step = (node: FlowNode, state: bigint): bigint | undefined => {
      const [observers, left] = this.unpack(state);
      const now = node.choice?.element === this.node.choice?.element ? left >> 1n : left;
      least &= now;
      const earlier = this.passUnresolved(node, observers);
      return earlier && this.pack(earlier, now);
    };
    const join = (one: bigint, other: bigint): bigint =>
      this.pack(this.unpack(one | other)[0], this.unpack(one & other)[1]);
    this.walkBack({ keep: 'least', step, join, done: () => least === 0n }, full);
    return least === 0n ? null : mostRounds + 1 - members(least).length;
  }

  /** The receives by which a deciding event's news first gets to each initiator, along a path that begins with its block. */
  carriers({ event, block: first }: Deciding, path: Path): Id[] {
    type Chains = ReadonlyMap<bigint, readonly Id[]>;
    const pass = (chains: Chains, block: Block, source?: Step): Chains => {
      const order = observableOrder(block);
      const result = new Map(chains);
      const known: (readonly Id[] | undefined)[] = [];
      for (const index of order.sorted) {
        const step = block.steps[index];
        const heard = step.kind === 'receive' ? (known[step.partner] ?? chains.get(step.slot ?? 0n)) : undefined;
        const local = [...neighbours(order.predecessors, index)].find(
          (earlier) => earlier !== step.partner && known[earlier],
        );
        const chain =
          step === source
            ? []
            : (chains.get(bit(step.lifeline)) ?? known[local ?? -1] ?? (heard && [...heard, step.id]));
        if (!chain) continue;
        known[index] = chain;
        if (!result.has(bit(step.lifeline))) result.set(bit(step.lifeline), chain);
        if (step.kind === 'send' && step.slot !== undefined) result.set(step.slot, chain);
      }
      return result;
    };
    const chains = foldPath(
      path.slice(1),
      pass(new Map(), first, event),
      (known, block) => pass(known, block),
      (one, other) => new Map([...other, ...one]),
    );
    return members(this.trigger).flatMap((initiator) => chains.get(bit(initiator)) ?? []);
  }
}
