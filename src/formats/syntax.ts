export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What a piece of a statement says. The text pane colours by it, and an edit replaces by it. */
export type Role =
  | 'keyword'
  /** The ids of participants, with any quotes: a message's ends, and all others. */
  | 'sender'
  | 'receiver'
  | 'participant'
  /** The name that a declaration gives a participant. */
  | 'name'
  | 'arrow'
  /** The shorthand on a message that activates, deactivates, creates or destroys. */
  | 'activation'
  /** A label, guard, title or note's text, with its markup and any quotes. */
  | 'label'
  /** A colour, link, stereotype, order or other attribute. */
  | 'style'
  | 'punctuation'
  | 'comment'
  /** A directive or a call of the preprocessor. */
  | 'macro'
  | 'error';

export interface Token extends Span {
  readonly role: Role;
}

/**
 * One statement or comment, with its tokens in order. Only white space lies between tokens and between nodes, so the
 * tree loses nothing. A fragment or box has its contents, its further operands and its end as children.
 */
export interface SyntaxNode extends Span {
  readonly kind: string;
  readonly tokens: readonly Token[];
  readonly children?: readonly SyntaxNode[];
}
