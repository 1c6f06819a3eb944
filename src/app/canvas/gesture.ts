import type { Box } from '../../layout/box';
import type { Diagram, Point } from '../../model/document';

export interface Pointer extends Point {
  readonly shiftKey: boolean;
  readonly altKey: boolean;
}

/** What a gesture shows before it ends. */
export interface Feedback {
  /** The diagram as it would be. */
  readonly preview?: Diagram;
  readonly arrow?: readonly Point[];
  readonly area?: Box;
  /** A word at the arrow's tip, or why the edit would be refused. */
  readonly hint?: { readonly text: string; readonly at: Point };
}

/**
 * One press, drag and release. It works from the diagram as it was at the press and changes nothing until
 * it ends, so abandoning it needs no clean-up.
 */
export interface Gesture {
  /** Set where a finger should pan instead of dragging. */
  readonly yieldsToTouch?: boolean;
  move(pointer: Pointer): Feedback;
  finish(pointer: Pointer, dragged: boolean): void;
}

export const clickOnly = (finish: Gesture['finish']): Gesture => ({ move: () => ({}), finish });
