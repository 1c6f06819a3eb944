import type { TextLine } from '../../sequence/builder';
import { Fault } from './allowance';
import { followBrackets } from './values';

/** A line of the document, or of an included file, where `start` and `end` are its number. */
export interface Line extends TextLine {
  readonly file?: string;
}

export interface Directive {
  readonly kind: 'directive';
  /** What follows the `!`, or `=` for an assignment. */
  readonly word: string;
  rest: string;
  readonly line: Line;
  /** Where its last line ends. */
  end: number;
  readonly body: Block[];
  /** The `!elseif` and `!else` parts of a condition. */
  readonly others: Directive[];
  fault?: string;
}

export type Block = Directive | { readonly kind: 'text' | 'comment'; readonly line: Line };

export const name = String.raw`\$?[\p{L}_][\p{L}\p{N}_]*`;
export const assignment = new RegExp(String.raw`^(?:(local|global)\s+)?(${name})\s*(\?)?=\s*(.*)$`, 'su');

const closers = new Map([
  ...['if', 'ifdef', 'ifndef'].map((word) => [word, 'endif'] as const),
  ...['while', 'procedure', 'function', 'definelong'].map((word) => [word, `end${word}`] as const),
  ['foreach', 'endfor'],
]);
const closingWords = new Set(closers.values());

function directiveAt(line: Line): Directive {
  const text = line.text.slice(1).trim();
  const comment = text.endsWith("'/") ? text.lastIndexOf("/'") : -1;
  const statement = comment < 0 ? text : text.slice(0, comment).trimEnd();
  const [, modifiers, word, rest] = assignment.test(statement)
    ? ['', '', '=', statement]
    : (/^((?:(?:unquoted|final)\s+)*)((?:end\s*)?\w*)\s*(.*)$/s.exec(statement) as RegExpExecArray);
  return {
    kind: 'directive',
    word: word.replace(/\s/g, ''),
    rest: modifiers + rest,
    line,
    end: line.end,
    body: [],
    others: [],
  };
}

/** A JSON value goes on until its brackets close. Returns the index of its last line. */
function gatherJson(directive: Directive, lines: readonly Line[], at: number): number {
  const value = assignment.exec(directive.rest)?.[4] ?? '';
  if (!/^[[{]/.test(value)) return at;
  try {
    for (let state = followBrackets(value); state.end === undefined && at + 1 < lines.length;) {
      const { text, end } = lines[++at];
      directive.end = end;
      if (text.startsWith("'")) continue;
      directive.rest += text;
      state = followBrackets(text, state.open);
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    directive.fault = error.message;
  }
  return at;
}

/** Nests the lines by their directives. One that does not fit gets a `fault`. */
export function blocksOf(lines: readonly Line[]): Block[] {
  const top: Block[] = [];
  const open: Directive[] = [];
  let isInComment = false;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const { text } = line;
    const outer = open.at(-1);
    const body = (outer?.others.at(-1) ?? outer)?.body ?? top;
    if (isInComment || text.startsWith("'") || text.startsWith("/'")) {
      if (isInComment || text.startsWith('/')) isInComment = !text.includes("'/", isInComment ? 0 : 2);
      body.push({ kind: 'comment', line });
      continue;
    }
    if (!text.startsWith('!')) {
      body.push({ kind: 'text', line });
      continue;
    }
    const directive = directiveAt(line);
    const { word, rest } = directive;
    const isBranch = word === 'else' || word === 'elseif';
    if (outer && closers.get(outer.word) === (isBranch ? 'endif' : word)) {
      if (isBranch) outer.others.push(directive);
      else (open.pop() as Directive).end = line.end;
      continue;
    }
    body.push(directive);
    if (isBranch || closingWords.has(word))
      directive.fault = outer
        ? `“!${closers.get(outer.word)}” must come before this.`
        : `This “!${word}” belongs to nothing.`;
    else if (word === '=') at = gatherJson(directive, lines, at);
    else if (closers.has(word) && !(word === 'function' && /\)\s*!?return\b/.test(rest))) open.push(directive);
  }
  // PlantUML lets the end of the text close a condition.
  for (const directive of open)
    if (!directive.word.startsWith('if')) directive.fault = `This has no “!${closers.get(directive.word)}”.`;
  return top;
}
