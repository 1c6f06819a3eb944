import { firstIndex } from '../basics/collections';
import type { Document } from '../model/document';
import type { Id } from '../model/ids';
import { Refusal } from '../model/well-formed';
import type { Include } from './includes';

/** A stretch of text, and the part of an element that it spells. Text that is only kept has id -1. */
export interface Statement {
  id: Id;
  part: string;
  readonly start: number;
  /** Where the statement proper begins, after any `Lifeline:` prefix. */
  readonly body: number;
  readonly end: number;
  /** Further elements that it spells, such as the receive of a message that is one statement. */
  also?: Id[];
  /** Set where the file's text here is not the statement itself, but a call, an include or HTML that stands for it. */
  isExpanded?: boolean;
}

export interface ReadOptions {
  /** Finds the files that PlantUML includes. */
  readonly include?: Include;
}

/** A text with its model. `habits` holds, by diagram, how the author wrote it. */
export interface Source<Habits = unknown> {
  readonly text: string;
  readonly document: Document;
  readonly statements: readonly Statement[];
  readonly habits: ReadonlyMap<Id, Habits>;
  /** The kinds of styling that the text has and mscope does not draw. */
  readonly leftOut?: readonly string[];
  readonly passedOver?: readonly PassedOver[];
  /** In text order, if there are any. The diagrams that have them are not in the document. */
  readonly errors?: readonly ReadError[];
  /** What the text was read with, and so what its edits are read with. */
  readonly options?: ReadOptions;
}

/** A part of a text that is more than prose, and yet no sequence diagram. */
export interface PassedOver {
  readonly offset: number;
  readonly reason: string;
  /** Set where it looks like a piece of a sequence diagram, as an example in prose or an included file does. */
  readonly isStray?: boolean;
}

export interface Written {
  readonly text: string;
  /** What the language could not express. */
  readonly lost: readonly string[];
}

/** An edit that the document's language cannot hold, though Z.120 could. */
export class Unsayable extends Refusal {
  constructor(
    message: string,
    readonly edited: Document,
  ) {
    super(message);
  }
}

/** Lets ids survive a re-read: statements keep theirs by place, and the rest by name. */
export interface Memory {
  readonly document: Document;
  idAt(start: number, end: number): Id | undefined;
}

export interface Position {
  readonly line: number;
  readonly column: number;
}

export class ReadError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** All errors of a text that cannot be read. It speaks as the first. */
export class ReadErrors extends ReadError {
  constructor(readonly errors: readonly ReadError[]) {
    super(errors[0].message, errors[0].offset);
  }
}

export const errorsIn = (error: ReadError): readonly ReadError[] =>
  error instanceof ReadErrors ? error.errors : [error];

export const howDiagramsBegin =
  'One begins with “msc Name;”, “sequenceDiagram”, “@startuml” or “msc {”, and protocols with “component Name =”.';

export class NoDiagram extends ReadError {
  constructor(
    readonly passedOver: readonly PassedOver[] = [],
    message = `There is no sequence diagram here. ${howDiagramsBegin}`,
    offset = 0,
  ) {
    super(message, offset);
  }
}

export const outsideDiagrams = ({ text, start }: { text: string; start: number }): ReadError =>
  new ReadError(
    `“${text.slice(0, 40)}” stands outside every diagram, so it would not be checked. Move it into one, or make it a comment.`,
    start,
  );

export function positionFinder(text: string): (offset: number) => Position {
  const starts = [0];
  const breaks = /\r\n?|\n/g;
  while (breaks.test(text)) starts.push(breaks.lastIndex);
  return (offset) => {
    const line = firstIndex(starts.length, (index) => starts[index] > offset);
    // A byte order mark takes up no column.
    const hidden = line === 1 && offset > 0 && text.startsWith('\uFEFF') ? 1 : 0;
    return { line, column: offset - starts[line - 1] + 1 - hidden };
  };
}

const isMain = ({ part }: Statement): boolean => part === '' || part.startsWith('@');

/** The statement that best stands for each element. */
export function statementsById(source: Source): Map<Id, Statement> {
  const byId = new Map<Id, Statement>();
  for (const statement of source.statements) {
    const known = byId.get(statement.id);
    if (!known || (isMain(statement) && !isMain(known))) byId.set(statement.id, statement);
    for (const id of statement.also ?? []) byId.set(id, statement);
  }
  return byId;
}

/** The statement at an offset, else the nearest one on its line. */
export function statementAt({ statements, text }: Source, offset: number): Statement | undefined {
  const index = firstIndex(statements.length, (at) => statements[at].end >= offset);
  const [before, after] = [statements[index - 1], statements[index]] as (Statement | undefined)[];
  const sameLine = (from: number, to: number): boolean => !text.slice(from, to).includes('\n');
  if (after && sameLine(offset, after.start)) return after;
  return before && sameLine(before.end, offset) ? before : undefined;
}
