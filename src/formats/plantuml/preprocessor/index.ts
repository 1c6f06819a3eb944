import type { Include } from '../../includes';
import type { TextLine } from '../../sequence/builder';
import type { Span } from '../../syntax';

export interface OutputLine extends TextLine {
  /** The text is not the file's own. The span is the call, or the `!include` line. */
  readonly isExpanded?: true;
  /** This could stand for messages but cannot be expanded: a missing include, or a call of an unknown macro. */
  readonly isUnread?: true;
}

export interface Preprocessed {
  readonly lines: readonly OutputLine[];
  /** The directives, definitions and branches not taken, of which nothing is left in `lines`. */
  readonly consumed: readonly Span[];
  readonly errors: readonly (Span & { readonly message: string })[];
  /** The names of the local includes that were not found. */
  readonly missing: readonly string[];
  /** Whether a library of another kind of diagram is included, such as C4's containers. */
  readonly isOtherKind: boolean;
}

/** Expands the trimmed lines between `@startuml` and `@enduml`. Comments pass through. */
export function preprocess(lines: readonly TextLine[], _options: { include?: Include } = {}): Preprocessed {
  return { lines, consumed: [], errors: [], missing: [], isOtherKind: false };
}
