import type { Span } from '../syntax';

/** Text to put over as many characters of the file, so that readers see none of the container and offsets hold. */
export interface Mask {
  readonly start: number;
  readonly text: string;
  /** Set where characters move within their line, so that an edit could not find them. */
  readonly isShifted?: boolean;
}

/** The content of a fence, tag or directive. */
export interface Block extends Span {
  /** The language that the container names, in lower case. */
  readonly info: string;
  readonly masks?: readonly Mask[];
}

export interface Heading {
  readonly start: number;
  readonly title: string;
}

/** A kind of file in which diagrams stand among other text. */
export interface Host {
  /** In order, and apart from each other. */
  blocks(text: string): Block[];
  headings(text: string): Heading[];
}

const languageNames = 'mermaid(?:js)?|mmd|(?:c4)?plantuml|p?uml|(?:js-)?sequence(?:-diagrams?)?|msc(?:gen)?|xu';

/** A pattern for the names by which containers announce a diagram. */
export const diagramName = `(?:kroki-)?(?:${languageNames})`;

const wholeName = new RegExp(`^${diagramName}$`);

export const namesDiagram = (info = ''): boolean => wholeName.test(info);

export const blank = (start: number, end: number): Mask => ({ start, text: ' '.repeat(end - start) });

/** The first match of a global or sticky pattern from an offset on. */
export function matchFrom(pattern: RegExp, text: string, offset: number): RegExpExecArray | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text) ?? undefined;
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

/** Makes a block at each match of a global pattern that stands in no earlier block. */
export function blocksAt(text: string, opening: RegExp, blockAt: (match: RegExpExecArray) => Block): Block[] {
  const blocks: Block[] = [];
  for (let match = matchFrom(opening, text, 0); match;) {
    const block = blockAt(match);
    blocks.push(block);
    match = matchFrom(opening, text, Math.max(block.end, endOf(match)));
  }
  return blocks;
}

/** The headings that a global pattern finds, with the title in its group of that name. */
export const headingsAt = (text: string, pattern: RegExp): Heading[] =>
  [...text.matchAll(pattern)].map(({ index, groups }) => ({ start: index, title: groups?.title ?? '' }));

const options = /(?:\s*^[ \t]*:[\w-]+:(?:[ \t].*)?$)*/my;

/** Where the options of a Sphinx directive end, such as `:caption: Login`. */
export const afterOptions = (text: string, start: number): number =>
  start + (matchFrom(options, text, start)?.[0].length ?? 0);
