import type { SpelledEvent, Spelling } from '../automata/alphabet';
import { bit } from '../basics/bits';
import type { Diagram } from '../model/document';
import type { Block } from '../semantics/blocks/block';
import { Unit } from '../semantics/lowering/unit';
import type { LinkLetter, LinkRuns } from './links';

/** An automaton of link letters as a flow with one event to a block, so that `Residuals` can reorder its runs. */
export class LetterFlow implements Spelling {
  readonly root: Unit;
  readonly lifelines: bigint;
  readonly letters: readonly LinkLetter[];
  private readonly eventsByLifeline = new Map<Block, Map<number, SpelledEvent[][]>>();

  constructor({ alphabet: { letters }, nfa: { arcs, finals } }: LinkRuns, diagram: Diagram) {
    const root = (this.root = new Unit(diagram));
    const blocks = letters.map(({ source: { block: whole, step }, lifeline }, symbol) => {
      const block = { ...whole, lifelines: bit(lifeline) };
      this.eventsByLifeline.set(block, new Map([[lifeline, [[{ block, step, symbol, needs: 0n }]]]]));
      return block;
    });
    const states = arcs.map(() => root.add());
    arcs.forEach((own, from) => {
      for (const { label, to } of own) {
        const node = root.add({ block: blocks[label ?? -1] });
        node.next.push(states[to]);
        states[from].next.push(node);
      }
      if (finals[from]) states[from].next.push(root.exit);
    });
    root.entry.next.push(states[0]);
    root.seal();
    this.letters = letters;
    this.lifelines = blocks.reduce((set, { lifelines }) => set | lifelines, 0n);
  }

  readonly groupsOf = (block: Block): ReadonlyMap<number, SpelledEvent[][]> =>
    this.eventsByLifeline.get(block) as Map<number, SpelledEvent[][]>;
  readonly lifelinesOf = ({ lifelines }: Block): bigint => lifelines;
}
