import type { Include } from '../../includes';
import type { TextLine } from '../../sequence/builder';
import type { Span } from '../../syntax';
import { Expander } from './expander';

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

const keyword =
  /^(?:alt|else|also|opt|loop|par2?|break|critical|group|end|endbox|box|return|title|header|footer|legend|caption|newpage|autonumber|deactivate|start|stop|if|elseif|while)\b/i;
const call = /^(?:!(?!theme\b|pragma\b)|[$%]\w|[A-Za-z_]\w*\(.*\)\s*\{?$|[A-Z][A-Z_\d]+$)/;
const namesParticipants =
  /^(?:participant|actor|boundary|control|entity|database|collections|queue|(?:de)?activate|create|destroy)\s|^[^\s]*\s*<?<?-/i;

/** Whether a directive, a call or a variable in place of a participant is left in an expanded line. */
function isUnread(text: string): boolean {
  if (call.test(text)) return !keyword.test(text);
  if (!text.includes('$')) return false;
  const [statement] = text
    .slice(0, 1000)
    .replace(/"[^"]*"|<<.*?>>|\[\[.*?\]\]/g, '')
    .split(':', 1);
  return /\$\w/.test(statement) && namesParticipants.test(statement);
}

/** The lines that no output line covers. Both lists are in the order of the file. */
function uncovered(lines: readonly Span[], output: readonly Span[]): Span[] {
  let at = 0;
  return lines.filter(({ start }) => {
    while (at < output.length && output[at].end <= start) at++;
    return at === output.length || output[at].start > start;
  });
}

/** Expands the trimmed lines between `@startuml` and `@enduml`. Comments pass through. */
export function preprocess(lines: readonly TextLine[], { include }: { include?: Include } = {}): Preprocessed {
  const output: OutputLine[] = [];
  const errors: (Span & { message: string })[] = [];
  /** The unknown calls whose braces are open. */
  let braces = 0;
  const add = (line: OutputLine): void => {
    const closes = braces > 0 && line.text === '}';
    const isLeft = closes || isUnread(line.text);
    if (isLeft) braces += closes ? -1 : Number(line.text.endsWith('{'));
    output.push(isLeft ? { ...line, isUnread: true } : line);
  };
  const expander = new Expander(lines, include, {
    emit(expanded, line) {
      if (expanded === line.text) return add(line);
      for (const text of expanded.split('\n').map((piece) => piece.trim()))
        if (text && !text.startsWith("'")) add({ text, start: line.start, end: line.end, isExpanded: true });
    },
    comment: (line) => void output.push(line),
    fail: (message, { start, end }) => void errors.push({ message, start, end }),
  });
  expander.expand();
  return {
    lines: output,
    consumed: uncovered(lines, output),
    errors,
    missing: [...expander.missing],
    isOtherKind: expander.hasOtherLibrary && !expander.hasC4Sequence,
  };
}
