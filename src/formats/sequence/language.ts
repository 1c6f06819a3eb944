import type {
  Chart,
  Fragment,
  Item,
  Lifeline,
  Marker,
  MessageEvent,
  Note,
  Operand,
  Reference,
} from '../../model/document';
import type { Id } from '../../model/ids';
import type { Commenter } from '../annotation-text';
import type { Span } from '../syntax';
import type { Reading, SequenceBuilder } from './builder';
import type { LanguageReader } from './reader';

/** A stretch of text that holds one diagram. */
export interface Region extends Span {
  readonly isQuoted: boolean;
}

export interface Message {
  /** The send, or the only end. */
  readonly event: MessageEvent;
  /** Undefined for the environment. */
  readonly from: string | undefined;
  readonly to: string | undefined;
  /** How many other statements stand between its ends. */
  readonly skipped: number;
}

/** What the text calls a lifeline. */
export type Coder = (lifeline: Id | undefined) => string;

/** The half of a language that writes. Each spelling method gives that statement's text. */
export interface LanguageSpelling {
  readonly says: {
    readonly fragments?: true;
    readonly environment?: true;
    readonly slants?: true;
    readonly references?: true;
    readonly activations?: true;
    readonly manyDiagrams?: true;
    readonly includes?: true;
    readonly backslashes?: true;
  };
  readonly comment: Commenter;
  readonly head: string;
  readonly tail?: string;
  isCode(name: string): boolean;
  title?(name: string): string;
  /** One statement for each lifeline, or one for all. */
  declarations(chart: Chart, code: Coder): { id: Id; part: string; body: string }[];
  box?(name: string): [open: string, close: string];
  message(message: Message): string;
  note(note: Note, code: Coder, chart: Chart): string;
  marker?(marker: Marker, lifeline: Lifeline, code: Coder): string;
  reference?(reference: Reference, code: Coder): string;
  operand?(fragment: Fragment, operand: Operand, index: number): string;
  /** Makes a chart acceptable to the language's own tools. */
  repair?(chart: Chart): Chart;
  /** Like `repair`, for what only some versions refuse. It applies to a new file, never to the user's own. */
  portable?(chart: Chart): Chart;
}

/** A language in which a message is one statement. */
export interface SequenceLanguage extends LanguageReader, LanguageSpelling {
  readonly id: string;
  readonly name: string;
  /** New files get the first. */
  readonly extensions: readonly string[];
  /** The words after a Markdown fence with which a diagram may leave out its opening. */
  readonly bareFences?: readonly string[];
  /** Matches at the start of a line where a diagram begins. */
  readonly opening: RegExp;
  /** Reads one diagram and says where it ends. There is no builder if it is another kind of diagram. */
  read(reading: Reading, region: Region): { builder?: SequenceBuilder; end: number };
}

export const isDecoration = ({ kind }: Item): boolean => ['activate', 'deactivate', 'born', 'destroy'].includes(kind);
