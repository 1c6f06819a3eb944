import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, ViewPlugin, type DecorationSet, type ViewUpdate } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { isSequenceText } from '../../formats';
import type { Role, Token } from '../../formats/syntax';
import { sequenceTokens, z120Tokens } from '../../formats/tokens';

const keyword = { color: 'var(--selection)' };
const label = { color: 'var(--remedy)' };
const style = { color: 'var(--note)' };
const participant = { fontWeight: '600' };
const comment = { color: 'var(--muted)', fontStyle: 'italic' };

// An error has the reader's own mark, and prose that a reader never came to must not look like one.
const looks: Partial<Record<Role, Record<string, string>>> = {
  keyword,
  arrow: keyword,
  activation: keyword,
  sender: participant,
  receiver: participant,
  participant,
  name: label,
  label,
  style,
  macro: style,
  comment,
};

const marks = new Map(Object.keys(looks).map((role) => [role, Decoration.mark({ class: `token-${role}` })]));

/** A longer text is coloured again when typing pauses. Until then its colours move with it. */
const longestAtOnce = 100_000;
const pauseMs = 300;

/** Colours what is in view by the tokens of the text's own reader. */
class Colours {
  decorations: DecorationSet = Decoration.none;
  /** Nothing while they are out of date. */
  private tokens: readonly Token[] | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly view: EditorView) {
    this.read();
  }

  update({ docChanged, viewportChanged, changes, state }: ViewUpdate): void {
    if (!docChanged) return viewportChanged ? this.paint() : undefined;
    clearTimeout(this.timer);
    if (state.doc.length <= longestAtOnce) return this.read();
    this.tokens = undefined;
    this.decorations = this.decorations.map(changes);
    this.timer = setTimeout(() => {
      this.read();
      this.view.dispatch();
    }, pauseMs);
  }

  destroy(): void {
    clearTimeout(this.timer);
  }

  private read(): void {
    const text = this.view.state.doc.toString();
    this.tokens = isSequenceText(text) ? sequenceTokens(text) : z120Tokens(text);
    this.paint();
  }

  private paint(): void {
    if (!this.tokens) return;
    const { from, to } = this.view.viewport;
    const inView = this.tokens.filter(({ start, end }) => start < end && start <= to && end >= from);
    this.decorations = Decoration.set(
      inView.flatMap(({ role, start, end }) => marks.get(role)?.range(start, end) ?? []),
      true,
    );
  }
}

const diagrams: Extension = [
  ViewPlugin.fromClass(Colours, { decorations: ({ decorations }) => decorations }),
  EditorView.theme(Object.fromEntries(Object.entries(looks).map(([role, look]) => [`.token-${role}`, look]))),
  EditorState.languageData.of(({ doc }) =>
    isSequenceText(doc.toString()) ? [] : [{ commentTokens: { block: { open: '/*', close: '*/' } } }],
  ),
];

const protocols = StreamLanguage.define({
  name: 'protocols',
  languageData: { commentTokens: { line: '#' } },
  token(stream) {
    if (stream.match(/^#.*/)) return 'comment';
    if (stream.match(/^(?:component|frame|null)\b/i)) return 'keyword';
    const event = stream.match(/^[!?](?:[\p{L}\p{N}_.-]|'[^']*')+[\^$]?/u);
    if (event) return stream.current()[0] === '!' ? 'string' : 'typeName';
    if (stream.match(/^[\p{L}\p{N}_.-]+/u)) return stream.match(/^\s*=/, false) ? 'labelName' : null;
    return (stream.next(), null);
  },
});

const protocolColours = HighlightStyle.define([
  { tag: tags.keyword, ...keyword },
  { tag: tags.comment, ...comment },
  { tag: tags.string, ...label },
  { tag: tags.typeName, ...style },
  { tag: tags.labelName, ...participant },
]);

export const highlighting = (isProtocols: boolean): Extension =>
  isProtocols ? [protocols, syntaxHighlighting(protocolColours)] : diagrams;
