import type { DocumentSource } from '../../formats';
import { includeKept } from '../../formats/includes';
import { ReadError, ReadErrors, Unsayable } from '../../formats/source';
import type { Chart, Diagram, Document, Graph } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import type { Id } from '../../model/ids';
import { carrySettings } from '../../model/setting-edits';
import { Refusal } from '../../model/well-formed';
import { useFile } from '../files/autosave';
import { checkOnce } from './findings';
import { languages } from './languages';
import { currentDiagram, editor, type EditorState, setEditor, useEditor } from './store';

export interface Afterwards {
  readonly select?: Iterable<Id>;
  /** Begins typing the text of this new element. */
  readonly name?: Id;
  readonly trail?: readonly Id[];
  /** Joins the previous undo step. */
  readonly amend?: boolean;
  /** Lets the automatic layout move the graph's nodes, which otherwise stay where they are. */
  readonly rearrange?: boolean;
}

function record(change: Partial<EditorState>, amend: boolean): void {
  const history = useEditor.temporal.getState();
  if (amend) history.pause();
  setEditor(change);
  history.resume();
}

type Holder = (before: Graph, after: Graph) => Graph;
let heldInPlace: Holder = (_, after) => after;

/** The layout of graphs loads after the first paint. Until then, no node has been seen anywhere. */
export function holdGraphsWith(holder: Holder): void {
  heldInPlace = holder;
}

function withGraphHeld(edited: Document): Document {
  const before = currentDiagram();
  const after = edited.diagrams.find(({ id }) => id === before?.id);
  return before?.kind === 'graph' && after?.kind === 'graph' && after !== before
    ? replaceDiagram(edited, heldInPlace(before, after))
    : edited;
}

/** A pause this long starts a new undo step. */
const typingPauseMs = 900;
let lastTyped = { at: 0, text: '' };

/** Applies an edit as one undo step. Returns false, having told the user why, if it is refused. */
export function edit(
  change: (document: Document) => Document,
  { select, name, trail, amend = false, rearrange = false }: Afterwards = {},
): boolean {
  const state = editor();
  try {
    // Printing from the last good text would throw away what has been typed since.
    if (state.error) throw new Refusal('The text has an error. Correct it or undo it before drawing.');
    const changed = carrySettings(state.source.document, change(state.source.document));
    const edited = rearrange ? changed : withGraphHeld(changed);
    // The worker checks while the text is printed.
    checkOnce(edited);
    const source = languages.current.updateSource(state.source, edited);
    record(
      {
        source,
        text: source.text,
        preview: undefined,
        trail: trail ?? state.trail,
        selection: select ? new Set(select) : state.selection,
      },
      amend,
    );
    setEditor({ editing: name === undefined ? undefined : { id: name, fresh: true }, notice: undefined });
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    checkOnce(state.source.document);
    setEditor({
      preview: undefined,
      notice: { text: error.message, inZ120: error instanceof Unsayable ? error.edited : undefined },
    });
    return false;
  }
}

export function editDiagram(change: (diagram: Diagram) => Diagram, afterwards?: Afterwards): boolean {
  const diagram = currentDiagram();
  return diagram !== undefined && edit((document) => replaceDiagram(document, change(diagram)), afterwards);
}

export const editChart = (change: (chart: Chart) => Chart, afterwards?: Afterwards): boolean =>
  editDiagram((diagram) => (diagram.kind === 'chart' ? change(diagram) : diagram), afterwards);

export const editGraph = (change: (graph: Graph) => Graph, afterwards?: Afterwards): boolean =>
  editDiagram((diagram) => (diagram.kind === 'graph' ? change(diagram) : diagram), afterwards);

/** The text's model, or the last good one with the reason why. A typo in the diagram `inView` must not take it off the canvas. */
export function reread(
  text: string,
  lastGood: DocumentSource,
  inView?: Id,
): { source: DocumentSource; error: ReadError | undefined } {
  try {
    const source = languages.current.readSource(text, lastGood, { include: includeKept(useFile.getState().includes) });
    if (source.errors && inView !== undefined) {
      const ids = new Set(source.document.diagrams.map(({ id }) => id));
      // With none of its diagrams left, the text was replaced.
      if (!ids.has(inView) && lastGood.document.diagrams.some(({ id }) => ids.has(id)))
        throw new ReadErrors(source.errors);
    }
    return { source, error: undefined };
  } catch (error) {
    if (error instanceof ReadError) return { source: lastGood, error };
    throw error;
  }
}

export function typeText(text: string): void {
  const state = editor();
  const continues =
    state.text === lastTyped.text &&
    Date.now() - lastTyped.at < typingPauseMs &&
    useEditor.temporal.getState().futureStates.length === 0;
  lastTyped = { at: Date.now(), text };
  // A notice can offer a converted copy of the text as it was.
  record(
    { text, ...reread(text, state.source, currentDiagram()?.id), editing: undefined, notice: undefined },
    continues,
  );
}

export function travel(direction: 'undo' | 'redo'): void {
  setEditor({ editing: undefined, preview: undefined, notice: undefined });
  useEditor.temporal.getState()[direction]();
}
