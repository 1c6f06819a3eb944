import { Alphabet, type Letter, type Source } from '../automata/alphabet';
import { bit } from '../basics/bits';
import { cached, getOrAdd } from '../basics/collections';
import { splitLabel } from '../formats/z120/spelling';
import { isMessageEvent, type Mutable } from '../model/document';
import type { Block, Step } from '../semantics/blocks/block';
import type { OpenEnd } from '../semantics/walks/open-ends';

/** What ties an event to a later one: a message, or an ordering between lifelines. Ties of one kind close in the order in which they open. */
export interface Tie {
  readonly id: number;
  readonly message?: { readonly from: number; readonly to: number; readonly name: string };
  /** Set where its ends lie in different nodes of a compositional graph. */
  readonly isOpen: boolean;
}

/** An event of a run. A mark, such as the edge of a condition, has no letter. */
export interface RunEvent extends Source {
  readonly letter: Letter | undefined;
  readonly opens: readonly Tie[];
  readonly closes: readonly Tie[];
}

/** A tie in flight, with a bit of its own above those of the lifelines. */
export type Flying = readonly [Tie, slot: bigint];

/** The ties in flight after an event, with the slots that it frees and those that it takes. */
export function flightAfter(
  before: readonly Flying[],
  { opens, closes }: RunEvent,
  lifelines: number,
): { flying: Flying[]; closed: bigint; opened: bigint[] } {
  const flying = [...before];
  const closed = closes.reduce((set, tie) => {
    const at = flying.findIndex(([other]) => other === tie);
    return at < 0 ? set : set | flying.splice(at, 1)[0][1];
  }, 0n);
  const opened = opens.map((tie) => {
    let slot = bit(lifelines);
    while (flying.some(([, other]) => other === slot)) slot <<= 1n;
    flying.push([tie, slot]);
    return slot;
  });
  return { flying, closed, opened };
}

const none: readonly Tie[] = [];

/** Gives each step of a block its letter and its ties. */
export class Occurrences {
  readonly alphabet = new Alphabet();
  private readonly ties = new Map<string, Tie>();
  /** Parallel operands run copies of their blocks, so that their messages never mix. */
  readonly operandOf = new WeakMap<Block, number>();

  constructor(
    private readonly openEnds: ReadonlyMap<Step, OpenEnd>,
    /** Whether general orderings and shared conditions count, as they do for causality. */
    readonly withOrderings: boolean,
  ) {}

  private tie(key: string, message?: Tie['message'], isOpen = false): Tie {
    return getOrAdd(this.ties, key, () => ({ id: this.ties.size, message, isOpen }));
  }

  /** By the index of each step. */
  readonly in: (block: Block) => readonly RunEvent[] = cached((block: Block) => {
    const operand = this.operandOf.get(block) ?? 0;
    const events = block.steps.map((step): Mutable<RunEvent> => {
      const open = this.openEnds.get(step);
      const symbol = this.alphabet.spell(block, step);
      const letter =
        symbol === undefined
          ? undefined
          : open
            ? { ...this.alphabet.letters[symbol], peer: open.peer, detail: '' }
            : this.alphabet.letters[symbol];
      if (!letter || letter.peer < 0) return { block, step, letter, opens: none, closes: none };
      const isSend = letter.kind === 'send';
      const [from, to] = isSend ? [letter.lifeline, letter.peer] : [letter.peer, letter.lifeline];
      const id = isMessageEvent(step.leaf) ? Math.min(step.id, step.leaf.partner ?? 0) : step.id;
      const ties = [
        this.tie(
          open?.key ?? `${operand} ${id} ${from} ${to}`,
          { from, to, name: splitLabel(letter.label)[0] },
          open !== undefined,
        ),
      ];
      return { block, step, letter, opens: isSend ? ties : none, closes: isSend ? none : ties };
    });
    for (const { kind, id, from, to, slot } of this.withOrderings ? block.links : []) {
      if (kind === 'create' || block.steps[from]?.lifeline === block.steps[to]?.lifeline) continue;
      const tie = this.tie(slot === undefined ? `${id} ${from}>${to}` : String(id));
      if (from >= 0) events[from].opens = [...events[from].opens, tie];
      if (to >= 0) events[to].closes = [...events[to].closes, tie];
    }
    return events;
  });
}
