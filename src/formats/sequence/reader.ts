import type { Span, SyntaxNode, Token } from '../syntax';

/** The half of a language that reads. */
export interface LanguageReader {
  /** The lossless tree of one diagram. What cannot be read is an `error` token. */
  syntax(text: string, region: Span): SyntaxNode[];
  /** The tokens of one statement by itself, which may have several lines. */
  tokensOf(statement: string): Token[];
}
