// How the author styled a diagram, in no language's words. None of it has meaning for the checks.

/** `#rrggbb` or `#rrggbbaa`. */
export type Colour = string;

export interface TextStyle {
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly code?: boolean;
  readonly underline?: boolean;
  readonly strike?: boolean;
  readonly shift?: 'sub' | 'sup';
  readonly colour?: Colour;
  readonly background?: Colour;
  /** As written. Whoever draws it decides which addresses are safe. */
  readonly link?: string;
}

/** A styled stretch of a plain text, by offsets. A text's spans are in order and never overlap. */
export interface TextSpan extends TextStyle {
  readonly start: number;
  readonly end: number;
}

/** What one line of a text is, where it is more than a line. A row's cells are separated by tabs. */
export interface LineStyle {
  readonly line: number;
  readonly kind?: 'bullet' | 'numbered' | 'heading' | 'rule' | 'row' | 'head-row';
  /** In characters, or for a list in levels. */
  readonly indent?: number;
}

/** The styling of an element's text: its label, name or guard. An edit of that text drops it. */
export interface Markup {
  readonly spans?: readonly TextSpan[];
  readonly lines?: readonly LineStyle[];
}

/** The styling of an element's shape. */
export interface Appearance {
  readonly fill?: Colour;
  /** The colour of a fragment's tab, where that differs. */
  readonly tab?: Colour;
  readonly line?: Colour;
  readonly text?: Colour;
  readonly link?: string;
  readonly stereotype?: string;
}

export interface Styled {
  readonly markup?: Markup;
  readonly appearance?: Appearance;
}

/** Text around a chart. */
export interface Caption extends Styled {
  readonly kind: 'header' | 'footer' | 'legend' | 'caption' | 'frame' | 'description';
  readonly text: string;
}
