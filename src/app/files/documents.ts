import { fileOpen, fileSave } from 'browser-fs-access';
import { emptySource, extensions, sourceFor, tooLarge, writeZ120 } from '../../formats';
import { parcelInSvg, type Parcel } from '../../formats/parcel';
import { emptyChart } from '../../model/chart-edits';
import { defaultArchitecture, type Diagram, type Document } from '../../model/document';
import { emptyGraph } from '../../model/graph-edits';
import { limits } from '../../model/limits';
import { diagramFinder } from '../../model/references';
import { reread } from '../state/edit';
import { forgetFindings, settledResults } from '../state/findings';
import { focusFinding, showDiagram } from '../state/navigation';
import { setPreferences } from '../state/preferences';
import { currentDiagram, editor, noSelection, notify, notifyRefusal, setEditor, useEditor } from '../state/store';
import { autosave, isStored, useFile, type Identity } from './autosave';
import { deleteTwins, loadStored, uniqueKey } from './library';

export function show({ id, name, newline, handle, revision }: Identity, text: string, lastGood?: string): void {
  const read = reread(text, lastGood ? reread(lastGood, emptySource).source : emptySource);
  forgetFindings();
  useFile.setState({ id, name, newline, handle, revision });
  setEditor({
    text,
    ...read,
    trail: [],
    selection: noSelection,
    tool: 'select',
    focus: undefined,
    editing: undefined,
    reveal: undefined,
    notice: undefined,
    dialog: undefined,
    search: undefined,
    folded: noSelection,
  });
  useEditor.temporal.getState().clear();
  if (read.error) setPreferences({ showText: true });
}

/** Opening a document puts the present one away, which must not lose it. */
const mayLeave = async (): Promise<boolean> =>
  (await isStored()) || confirm(`${useFile.getState().name} could not be autosaved. Leave it and lose its changes?`);

export async function openStored(id: string): Promise<void> {
  const stored = (await mayLeave()) ? await loadStored(id) : undefined;
  if (stored) show(stored, stored.text, stored.lastGood);
}

export async function openText(name: string, written: string, handle?: FileSystemFileHandle): Promise<boolean> {
  if (!(await mayLeave())) return false;
  // The text pane counts a line break as one character, so the file's own kind is put back on saving.
  const text = written.replace(/\r\n?/g, '\n');
  const id = uniqueKey();
  show({ id, name, handle, newline: /\r\n?/.exec(written)?.[0] ?? '\n' }, text);
  autosave();
  // Opening a file twice leaves one copy. A failure here leaves two, which loses nothing.
  if (await isStored()) await deleteTwins({ id, name, text }).catch(() => undefined);
  return true;
}

/** It becomes a document of its own, so it never replaces the user's work. */
export async function openParcel({ name, text, finding, diagram }: Parcel): Promise<void> {
  if (!(await openText(name, text))) return;
  const shown = diagram === undefined ? undefined : diagramFinder(editor().source.document)(diagram);
  if (shown) showDiagram(shown);
  setEditor({ focus: finding });
  void settledResults().then((results) => {
    const found = results?.findings.find(({ fingerprint }) => fingerprint === finding);
    if (found && editor().focus === finding) focusFinding(found);
  });
}

export function currentParcel(): Parcel {
  const { name, newline } = useFile.getState();
  return { name, text: editor().text.replaceAll('\n', newline), diagram: currentDiagram()?.name };
}

export async function openFile(file: File, handle?: FileSystemFileHandle): Promise<void> {
  if (file.size > limits.characters) return notify(tooLarge().message);
  const text = await file.text();
  try {
    const parcel = parcelInSvg(text);
    // Neither a picture nor text that did not decode may be written back over its file.
    await (parcel ? openParcel(parcel) : openText(file.name, text, text.includes('\uFFFD') ? undefined : handle));
  } catch (error) {
    notifyRefusal(error);
  }
}

export const renamed = (extension: string): string => useFile.getState().name.replace(/\.\w+$/, '') + extension;

export const lossNotice = (lost: readonly string[]): string =>
  lost.length > 0 ? `Left out: ${lost.join(', ')}.` : 'Nothing was left out.';

/** Opens a copy in Z.120. The original stays as it was, among the autosaved documents. */
export async function openAsZ120(document: Document): Promise<void> {
  try {
    const { text, lost } = writeZ120(document);
    await openText(renamed('.mpr'), text);
    notify(`This is a copy in Z.120. ${lossNotice(lost)}`);
  } catch (error) {
    notifyRefusal(error);
  }
}

/** Runs a file dialog. Closing it is no error. */
async function withDialog(verb: string, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Error && error.name === 'AbortError'))
      notify(`The file could not be ${verb}: ${error instanceof Error ? error.message : String(error)}`);
  }
}

export const chooseFile = (...others: string[]): ReturnType<typeof fileOpen<false>> =>
  fileOpen({
    description: 'Sequence charts',
    extensions: [...extensions, '.txt', ...others],
    mimeTypes: ['text/plain'],
  });

export const pickFile = (): Promise<void> =>
  withDialog('opened', async () => {
    const file = await chooseFile('.svg');
    await openFile(file, file.handle);
  });

export const saveFile = (asNew = false): Promise<void> =>
  withDialog('saved', async () => {
    const { name, handle } = useFile.getState();
    const blob = new Blob([currentParcel().text], { type: 'text/plain' });
    const saved = await fileSave(
      blob,
      { fileName: name, description: 'Sequence charts', extensions: [/\.\w{1,15}$/.exec(name)?.[0] ?? '.mpr'] },
      asNew ? null : handle,
    );
    if (saved) useFile.setState({ handle: saved, name: saved.name });
    autosave();
    notify(`Saved ${useFile.getState().name}.`);
  });

/** A new graph's start has a place of its own, so that the nodes placed around it keep their layout. */
export function blankDiagram(kind: Diagram['kind'], name: string): Diagram {
  if (kind === 'chart') return emptyChart(name);
  const graph = emptyGraph(name);
  return { ...graph, nodes: graph.nodes.map((node) => ({ ...node, position: { x: 0, y: 0 } })) };
}

export const newDocument = (kind: Diagram['kind']): Promise<boolean> =>
  openText(
    'untitled.mpr',
    sourceFor({ architecture: defaultArchitecture, diagrams: [blankDiagram(kind, 'Main')] }).text,
  );
