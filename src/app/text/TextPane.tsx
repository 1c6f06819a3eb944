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
import { statementFinder } from '../../formats/locate';
import { changedStretch } from '../../formats/memory';
import { statementAt } from '../../formats/source';
import { travel, typeText } from '../state/edit';
import { useFindings } from '../state/findings';
import { showElement } from '../state/navigation';
import { editor, useEditor } from '../state/store';
import { highlighting, syntaxOf } from './highlighting';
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

function onUpdate({ docChanged, selectionSet, transactions, state }: ViewUpdate): void {
  if (transactions.some((transaction) => transaction.annotation(fromStore))) return;
  if (docChanged) typeText(state.doc.toString());
  if ((!docChanged && !selectionSet) || editor().error) return;
  const statement = statementAt(editor().source, state.selection.main.head);
  if (statement && statement.id > 0) showElement(statement.id);
}

function showText(view: EditorView): void {
  const [old, { text }] = [view.state.doc.toString(), editor()];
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
  const target = error?.offset ?? statements.at(0)?.start;
  const scroll =
    target === undefined || view.hasFocus ? [] : [EditorView.scrollIntoView(target, { y: 'nearest', yMargin: 40 })];
  view.dispatch({
    effects: [
      setSelected.of(Decoration.set(statements.map(({ start, end }) => selectedStatement.range(start, end)))),
      ...scroll,
    ],
  });
}

function showDiagnostics(view: EditorView): void {
  const { source, error, text } = editor();
  const { findings, checked } = useFindings.getState();
  if (!error && checked !== source.document) return;
  const find = error || findings.length === 0 ? undefined : statementFinder(source);
  const diagnostics = findings
    .slice(0, mostDiagnostics)
    .flatMap(({ element, annotation, severity, message }): Diagnostic[] => {
      const statement = find?.(element, annotation);
      return statement
        ? [{ from: statement.start, to: statement.end, severity: severity === 'note' ? 'info' : severity, message }]
        : [];
    });
  if (error)
    diagnostics.push({
      from: error.offset,
      to: error.offset + (/^\w*/.exec(text.slice(error.offset, error.offset + 60))?.[0].length ?? 0),
      severity: 'error',
      message: error.message,
    });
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
      language.of(highlighting(editor().source)),
      selectedStatements,
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'Diagram text', tabindex: '0' }),
      EditorView.updateListener.of(onUpdate),
      EditorView.domEventHandlers({
        beforeinput({ inputType }) {
          if (inputType.startsWith('history')) travel(inputType === 'historyUndo' ? 'undo' : 'redo');
          return inputType.startsWith('history');
        },
      }),
    ];
    // In a shadow root CodeMirror needs no inline style sheet, which the content security policy forbids.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: 'open' });
    const view = new EditorView({
      parent: root,
      state: EditorState.create({ doc: editor().text, extensions }),
    });
    showSelection(view);
    showDiagnostics(view);
    const stops = [
      useEditor.subscribe((state, previous) => {
        if (state.text !== previous.text) showText(view);
        if (state.text !== previous.text || state.selection !== previous.selection || state.reveal !== previous.reveal)
          showSelection(view);
        // Typing gets here from within an update of the view, which must end first.
        if (syntaxOf(state.source) !== syntaxOf(previous.source))
          queueMicrotask(() => view.dispatch({ effects: language.reconfigure(highlighting(editor().source)) }));
        if (state.error !== previous.error) showDiagnostics(view);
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
