import type {
  Chart,
  Fragment,
  Item,
  Lifeline,
  LifelineBox,
  Marker,
  MessageEvent,
  Note,
  Operand,
  Reference,
} from '../../model/document';
import type { Id } from '../../model/ids';
import type { Caption } from '../../model/styles';
import type { Commenter } from '../annotation-text';
import type { Entry } from '../splices/pieces';
import type { Span } from '../syntax';
import type { Reading, SequenceBuilder } from './builder';
import type { LanguageReader } from './reader';

/** A stretch of text that holds one diagram. */
export type Region = Span;

export interface Message {
  /** The send, or the only end. */
  readonly event: MessageEvent;
  /** Undefined for the environment. */
  readonly from: string | undefined;
  readonly to: string | undefined;
}

/** What the text calls a lifeline. */
export type Coder = (lifeline: Id | undefined) => string;

/** The half of a language that writes. Each spelling method gives that statement's text. */
export interface LanguageSpelling {
  readonly says: {
    /** `extension` where only a dialect has them, so that only a text which uses some gets more. */
    readonly fragments: true | 'extension';
    /** Statements end in `;`, or in `,` to share a row. */
    readonly rows?: true;
    /** A crossed arrow is a lost message. Elsewhere that takes an annotation. */
    readonly crossesLost?: true;
    readonly markup?: true;
    /** Which elements can have an appearance. */
    readonly appearances: readonly string[];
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
  /** A lifeline's code as a statement has it. */
  code(name: string): string;
  title?(chart: Chart): string;
  caption?(caption: Caption): string | undefined;
  /** Nothing where another statement declares it. */
  declaration(lifeline: Lifeline, code: Coder, chart: Chart): string | undefined;
  box?(box: LifelineBox): [open: string, close: string];
  message(message: Message): string;
  note(note: Note, code: Coder, chart: Chart): string;
  marker?(marker: Marker, lifeline: Lifeline, code: Coder): string;
  reference?(reference: Reference, code: Coder): string;
  operand(fragment: Fragment, operand: Operand, index: number, code: Coder): string;
  readonly fragmentEnd: string;
  /** Gives a label, already spelled, to a statement that has none. Without this, it goes at the end. */
  withLabel?(statement: string, label: string): string;
  /** Mends what a diagram's statements say about their neighbours, once it is known what stands where. */
  settle?(entries: readonly Entry[]): void;
  /** Makes a chart acceptable to the language's own tools. What they refused before an edit stays. */
  repair?(chart: Chart, old?: Chart): Chart;
  /** Like `repair`, for what only some versions refuse. It applies to a new file, never to the user's own. */
  portable?(chart: Chart): Chart;
}

/** A language in which a message is one statement. */
export interface SequenceLanguage extends LanguageReader, LanguageSpelling {
  readonly id: string;
  readonly name: string;
  /** New files get the first. */
  readonly extensions: readonly string[];
  /** Matches at the start of a line where a diagram begins. */
  readonly opening: RegExp;
  /** Reads one diagram and says where it ends. There is no builder if it is another kind of diagram. */
  read(reading: Reading, region: Region): { builder?: SequenceBuilder; end: number };
}

export const isDecoration = ({ kind }: Item): boolean => ['activate', 'deactivate', 'born', 'destroy'].includes(kind);
