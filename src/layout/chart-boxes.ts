import type { Lifeline } from '../model/document';
import type { Row } from '../model/rows';
import type { TextBlock } from './text';

export interface Column {
  readonly lifeline: Lifeline;
  readonly index: number;
  readonly text: TextBlock;
  headWidth: number;
  x: number;
  /** Where the line begins and ends, which a creation or a stop moves. */
  from: number;
  to: number;
}

/** A row's place. Rows never share a stretch of height, so their labels cannot collide. */
export interface RowBox {
  readonly row: Row;
  /** The row's own point on its lifeline, or its centre. */
  x: number;
  y: number;
  /** What the row draws. For a fragment's first row, the whole frame. */
  left: number;
  right: number;
  top: number;
  bottom: number;
  text: TextBlock | undefined;
  /** The middle of the text's top edge. */
  textX: number;
  textY: number;
  /** The other end of a message or coregion. */
  other: RowBox | undefined;
  /** Where an arrow ends that has no row at its other end. */
  farX: number;
  /** How many activations of its lifeline are open there. */
  depth: number;
  /** The first row of the folded fragment that hides it. */
  fold: RowBox | undefined;
  /** Of a folded fragment's first row, the rows that it hides. */
  hides: RowBox[] | undefined;
}
