import { defaultKeymap } from '@codemirror/commands';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Annotation, Compartment, EditorState, StateEffect, StateField } from '@codemirror/state';
import {
  Decoration,
  drawSelection,
  EditorView,
  keymap,
  lineNumbers,
  type DecorationSet,
  type ViewUpdate,
} from '@codemirror/view';
import { useEffect, useRef, type ReactElement } from 'react';
import { outlineOf } from '../../analysis/entries';
import { statementFinder } from '../../formats/locate';
import { changedStretch } from '../../formats/memory';
import { statementAt, type Source } from '../../formats/source';
import type { Span } from '../../formats/syntax';
import { travel, typeText } from '../state/edit';
import '../state/every-language';
import { useFindings } from '../state/findings';
import { showElement } from '../state/navigation';
import { editor, textErrors, useEditor } from '../state/store';
import { highlighting } from './highlighting';
import { PaneText } from './pane-text';
import { textTheme } from './theme';

const language = new Compartment();
const fromStore = Annotation.define<boolean>();
const setSelected = StateEffect.define<DecorationSet>();
const selectedStatement = Decoration.mark({ class: 'selected-statement' });
const mostDiagnostics = 500;

const selectedStatements = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setSelected))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

let latest = new PaneText('');

function paneText(): PaneText {
  if (latest.written !== editor().text) latest = new PaneText(editor().text);
  return latest;
}

const rangeOf = ({ start, end }: Span): { from: number; to: number } => ({
  from: paneText().inPane(start),
  to: paneText().inPane(end),
});

const isProtocols = ({ document }: Source): boolean => document.protocols !== undefined;

function onUpdate({ docChanged, selectionSet, transactions, state, changes }: ViewUpdate): void {
  if (transactions.some((transaction) => transaction.annotation(fromStore))) return;
  if (docChanged) typeText(paneText().after(changes));
  if ((!docChanged && !selectionSet) || editor().error) return;
  const statement = statementAt(editor().source, paneText().inFile(state.selection.main.head));
  if (statement && statement.id > 0) showElement(statement.id);
}

function showText(view: EditorView): void {
  const [old, text] = [view.state.doc.toString(), paneText().shown];
  if (old === text) return;
  const { head, tail } = changedStretch(old, text);
  const changes = { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
  view.dispatch({
    changes,
    annotations: fromStore.of(true),
    selection: view.hasFocus ? { anchor: text.length - tail } : undefined,
    scrollIntoView: view.hasFocus,
  });
}

function showSelection(view: EditorView): void {
  const { source, selection, error } = editor();
  const statements =
    error || selection.size === 0
      ? []
      : source.statements.filter(({ id, also }) => selection.has(id) || also?.some((other) => selection.has(other)));
  const target = statements.at(0)?.start ?? textErrors(editor()).at(0)?.offset;
  const scroll =
    target === undefined || view.hasFocus
      ? []
      : [EditorView.scrollIntoView(paneText().inPane(target), { y: 'nearest', yMargin: 40 })];
  view.dispatch({
    effects: [
      setSelected.of(
        Decoration.set(
          statements.map(rangeOf).flatMap(({ from, to }) => (from < to ? selectedStatement.range(from, to) : [])),
        ),
      ),
      ...scroll,
    ],
  });
}

function showDiagnostics(view: EditorView): void {
  const { source, error, text } = editor();
  const { findings, checked } = useFindings.getState();
  const errors = textErrors(editor());
  if (errors.length === 0 && checked !== source.document) return;
  const find = error || checked !== source.document || findings.length === 0 ? undefined : statementFinder(source);
  const diagnostics = outlineOf(findings)
    .leading.slice(0, mostDiagnostics)
    .flatMap(({ element, annotation, severity, message }): Diagnostic[] => {
      const statement = find?.(element, annotation);
      return statement ? [{ ...rangeOf(statement), severity: severity === 'note' ? 'info' : severity, message }] : [];
    });
  for (const { offset, message } of errors.slice(0, mostDiagnostics)) {
    const end = offset + (/^\w*/.exec(text.slice(offset, offset + 60))?.[0].length ?? 0);
    diagnostics.push({ ...rangeOf({ start: offset, end }), severity: 'error', message });
  }
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

/** The document's text. It has no history of its own: undo is the store's. */
export function TextPane(): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const extensions = [
      textTheme,
      lineNumbers(),
      lintGutter(),
      drawSelection(),
      language.of(highlighting(isProtocols(editor().source))),
      selectedStatements,
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'Diagram text', tabindex: '0' }),
      EditorView.updateListener.of(onUpdate),
      EditorView.domEventHandlers({
        beforeinput({ inputType }, { hasFocus }) {
          // The browser's undo comes here from the search box too, once that has nothing left to undo.
          if (hasFocus && inputType.startsWith('history')) travel(inputType === 'historyUndo' ? 'undo' : 'redo');
          return inputType.startsWith('history');
        },
      }),
    ];
    // In a shadow root CodeMirror needs no inline style sheet, which the content security policy forbids.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: 'open' });
    const view = new EditorView({
      parent: root,
      state: EditorState.create({ doc: paneText().shown, extensions }),
    });
    showSelection(view);
    showDiagnostics(view);
    const stops = [
      useEditor.subscribe((state, previous) => {
        if (state.text !== previous.text) showText(view);
        if (state.text !== previous.text || state.selection !== previous.selection || state.reveal !== previous.reveal)
          showSelection(view);
        // Typing gets here from within an update of the view, which must end first.
        if (isProtocols(state.source) !== isProtocols(previous.source))
          queueMicrotask(() =>
            view.dispatch({ effects: language.reconfigure(highlighting(isProtocols(editor().source))) }),
          );
        if (state.error !== previous.error || state.source.errors !== previous.source.errors) showDiagnostics(view);
      }),
      useFindings.subscribe(
        (state, previous) =>
          (state.checked !== previous.checked || state.findings !== previous.findings) && showDiagnostics(view),
      ),
    ];
    return () => {
      for (const stop of stops) stop();
      view.destroy();
    };
  }, []);
  return <div ref={host} className="text-pane" />;
}
