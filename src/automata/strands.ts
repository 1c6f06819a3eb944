/**
 * Splits what one lifeline can do next into strands, one for each parallel operand or event of a coregion, so that a
 * search need not try their every order.
 *
 * Invariant: a strand is called independent only if the lifeline cannot skip it, and it shares no event and no ordered
 * queue with another strand. Taking it first then loses no behaviour.
 *
 *   A sends x to B, in parallel with A sends y to C   two independent strands
 *   A sends x to B, in parallel with A sends y to B   on a FIFO channel neither is independent, since B sees the order
 *   an optional x, in parallel with y                 the strand of x is not independent, since A may skip it
 */
import { has } from '../basics/bits';
import { distinct, getOrAdd, groupBy, reachable } from '../basics/collections';
import type { Budget } from '../semantics/budget';
import { costs } from '../semantics/costs';
import { blocksAt } from '../semantics/lowering/unit';
import type { Alphabet } from './alphabet';
import { residualSets } from './machines';
import { labelsOn, tabulate } from './automaton';
import { isEnabled, keyOf, type Residual, type Residuals } from './residuals';

/** What a lifeline can do next in one parallel operand, or one event of a coregion. */
export interface Strand {
  readonly symbols: readonly number[];
  /** Set where the lifeline must take one of them, and doing so before or after its other moves comes to the same. */
  readonly isIndependent: boolean;
}

/** An operand, or an event of a coregion. */
interface Part {
  readonly firsts: readonly number[];
  readonly all: readonly number[];
  readonly operand?: Residual;
}

/** An operand's automaton is followed through this many states to see how it ends. */
const mostOperandStates = 200;

/** The keys that more than one part has. */
function sharedBy<Key>(parts: readonly Part[], keyOf: (symbol: number) => Key): Set<Key> {
  const uses = groupBy(
    parts.flatMap(({ all }) => distinct(all.map(keyOf))),
    (key) => key,
  );
  return new Set([...uses].flatMap(([key, { length }]) => (length > 1 ? [key] : [])));
}

export class Strands {
  private readonly operands = new Map<string, Part>();
  private readonly sequels = new Map<Part, readonly number[]>();

  /** `queueOf` names the queue in which an event's position matters, if there is one. */
  constructor(
    private readonly residuals: Residuals,
    private readonly alphabet: Alphabet,
    private readonly lifeline: number,
    private readonly queueOf: (symbol: number) => string | undefined,
    private readonly budget: Budget,
  ) {}

  firsts(set: readonly Residual[]): number[] {
    return distinct(this.startsOf(set).flatMap((start) => this.partsOf(start).flatMap(({ firsts }) => firsts)));
  }

  /** Empty where the lifeline is in no parallel stretch. `followers` can come first once the set is through. */
  of(set: readonly Residual[], followers: readonly number[] = []): Strand[] {
    const starts = this.startsOf(set);
    const start = starts.find((one) => this.partsOf(one).length > 1);
    if (!start) return [];
    const parts = this.partsOf(start);
    this.budget.spend(parts.length * costs.lookup);
    const own = new Set(parts.flatMap(({ firsts }) => firsts));
    const elsewhere = this.firsts(set).filter((symbol) => !own.has(symbol));
    const rests = starts.map((one) => one.slice(1));
    const after = [...this.firsts(rests), ...(rests.some((rest) => this.residuals.isWhole(rest)) ? followers : [])];
    const [twins, queues] = [sharedBy(parts, (symbol) => symbol), sharedBy(parts, this.queueOf)];
    queues.delete(undefined);
    // In a coregion an event can unlock a twin of any other.
    const isCertain = starts.every(([head]) => head === start[0]) && (start[0].kind === 'fork' || twins.size === 0);
    // Once the other parts are through, these could take an event for their own or for one after the join.
    const open = parts.filter(
      (part) =>
        part.all.some((symbol) => after.includes(symbol)) &&
        this.sequelsOf(part).some((symbol) => after.includes(symbol)),
    );
    return parts.flatMap((part) => {
      const { firsts, all, operand } = part;
      const isApart =
        isCertain &&
        open.every((other) => other === part) &&
        !all.some((symbol) => twins.has(symbol)) &&
        !(operand && this.residuals.isWhole(operand));
      const inner = operand ? this.of([operand], after) : [];
      return (inner.length > 0 ? inner : [{ symbols: firsts, isIndependent: true }])
        .filter(({ symbols }) => symbols.length > 0)
        .map(({ symbols, isIndependent }) => ({
          symbols: [...symbols, ...elsewhere],
          isIndependent: isIndependent && isApart && !symbols.some((symbol) => queues.has(this.queueOf(symbol))),
        }));
    });
  }

  private startsOf(set: readonly Residual[]): Residual[] {
    return set.flatMap((residual) => this.residuals.starts(residual));
  }

  private partsOf([head]: Residual): Part[] {
    if (head.kind === 'fork')
      return head.operands.map((operand) =>
        getOrAdd(this.operands, keyOf(operand), () => ({
          operand,
          firsts: this.firsts([operand]),
          all: distinct(this.symbolsIn(operand)),
        })),
      );
    if (head.kind !== 'remainder') return [];
    return head.groups[head.current].flatMap((event, member) =>
      has(head.done, member)
        ? []
        : { firsts: isEnabled(event, member, head.done) ? [event.symbol] : [], all: [event.symbol] },
    );
  }

  /** All that the lifeline may yet do. */
  symbolsIn(residual: Residual): number[] {
    return residual.flatMap((piece) => {
      if (piece.kind === 'fork') return piece.operands.flatMap((operand) => this.symbolsIn(operand));
      const groups =
        piece.kind === 'remainder'
          ? [
              piece.groups[piece.current].filter((_, member) => !has(piece.done, member)),
              ...piece.groups.slice(piece.current + 1),
            ]
          : [...reachable(piece.after.next, ({ next }) => next)]
              .flatMap(blocksAt)
              .flatMap((block) => this.alphabet.groupsOf(block).get(this.lifeline) ?? []);
      this.budget.spend(groups.length * costs.comparison);
      return groups.flat().map(({ symbol }) => symbol);
    });
  }

  /** The symbols with which a part can go on where it could also end, or more. */
  private sequelsOf(part: Part): readonly number[] {
    const { operand, all } = part;
    if (!operand) return [];
    return getOrAdd(this.sequels, part, () => {
      const table = tabulate(
        residualSets(this.residuals, () => [this.lifeline], this.budget, [operand]),
        mostOperandStates,
      );
      return table?.arcs.flatMap((own, state) => (table.isFinal(state) ? labelsOn(own) : [])) ?? all;
    });
  }
}
