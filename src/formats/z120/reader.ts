import type { Id } from '../../model/ids';
import { limits } from '../../model/limits';
import { type Annotation, firstWord, readAnnotation } from '../annotations';
import { addStatement, idClaimer } from '../recording';
import { ReadError, type Memory, type Statement } from '../source';
import { type Comment, Scanner } from './scanner';
import { annotationText } from './spelling';

const lineEnd = /[\r\n]/g;
/** The words of statements on which later ones depend. */
const structure = /\b(?:alt|par|opt|loop|seq|exc|(?:end)?(?:(?:sub)?msc|concurrent|instance)|label)\b|\/\*/i;

/** A scanner that also records statements, hands out ids and collects annotations. */
export class Reader extends Scanner {
  readonly statements: Statement[] = [];
  /** In text order. Whoever understands one takes it out. */
  readonly annotations: Annotation[];
  /** The `comment` of the statement last finished. */
  comment: string | undefined;
  readonly errors: ReadError[] = [];
  readonly claim = idClaimer();
  private depth = 0;

  constructor(
    text: string,
    readonly memory?: Memory,
  ) {
    const annotations: Annotation[] = [];
    let seen = 0;
    super(text, ({ start, end }) => {
      const content = start >= seen ? annotationText(text.slice(start, end)) : undefined;
      seen = Math.max(seen, end);
      if (content !== undefined) annotations.push({ start, end, text: content });
    });
    this.annotations = annotations;
  }

  /** Reads the optional comment and the semicolon that end a statement. */
  endStatement(): void {
    this.comment = this.accept('comment') ? this.name('the comment in quotes') : undefined;
    this.expect(';');
  }

  record(id: Id, part: string, start: number, body: number = start): Statement {
    return addStatement(this.statements, { id, part, start, body, end: this.previousEnd });
  }

  /** Records the statement just read as a new element's, and returns that element's id. */
  recordElement(start: number, body: number = start, part = ''): Id {
    return this.record(this.claim(this.memory?.idAt(start, this.previousEnd)), part, start, body).id;
  }

  /** Passes over a statement that is saved but not interpreted. */
  keep(): void {
    const { start } = this;
    while (!this.accept(';')) {
      if (this.atEnd || this.at('endmsc')) this.expected('“;”');
      if (this.at('(')) this.group();
      else this.next();
    }
    this.record(-1, '', start);
  }

  /** Takes the annotation that starts with `word` from between two offsets, and reads the rest of it. */
  takeAnnotation<Value>(
    word: string,
    from: number,
    to: number,
    read: (words: Scanner) => Value,
  ): [Value, Comment] | undefined {
    const { annotations } = this;
    for (let index = annotations.length - 1; index >= 0 && annotations[index].start >= from; index--) {
      const candidate = annotations[index];
      if (candidate.end > to || firstWord(candidate) !== word) continue;
      annotations.splice(index, 1);
      return [readAnnotation(candidate, read), candidate];
    }
    return undefined;
  }

  nested<Result>(read: () => Result): Result {
    if (++this.depth > limits.nesting) this.fail(`Expressions nest at most ${limits.nesting} deep.`);
    try {
      return read();
    } finally {
      this.depth--;
    }
  }

  /** Records an error of reading. Any other goes on, as does that of a file with too many statements. */
  recordError(error: unknown): void {
    if (!(error instanceof ReadError) || this.statements.length > limits.elements) throw error;
    this.errors.push(error);
  }

  /** Reads one statement, or records its error and moves on to the next line. Throws if later errors would only follow from it. */
  attempt(read: () => void): void {
    const { start, text } = this;
    try {
      read();
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      lineEnd.lastIndex = Math.max(start, error.offset);
      const end = lineEnd.exec(text)?.index ?? text.length;
      const written = text.slice(start, end);
      const isWhole = error.offset === this.previousEnd || written.trimEnd().endsWith(';');
      if (end === text.length || !isWhole || structure.test(written)) throw error;
      this.recordError(error);
      this.seek(end);
    }
  }

  offsetOf(id: Id | undefined): number {
    return this.statements.find((statement) => statement.id === id)?.start ?? this.start;
  }
}
