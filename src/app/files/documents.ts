import { fileOpen, fileSave } from 'browser-fs-access';
import { emptySource, extensions, sourceFor, tooLarge, writeZ120 } from '../../formats';
import { emptyChart } from '../../model/chart-edits';
import { defaultArchitecture, type Diagram, type Document } from '../../model/document';
import { emptyGraph } from '../../model/graph-edits';
import { limits } from '../../model/limits';
import { Refusal } from '../../model/rules';
import { reread } from '../state/edit';
import { forgetFindings } from '../state/findings';
import { setPreferences } from '../state/preferences';
import { editor, noSelection, notify, setEditor, useEditor } from '../state/store';
import { autosave, type Identity, isStored, tabKey, useFile } from './autosave';
import { examples } from './examples';
import { deleteTwins, listStored, loadStored, type Stored, storeStashed, uniqueKey } from './library';

function show({ id, name, newline, handle, revision }: Identity, text: string, lastGood?: string): void {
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

export async function openText(name: string, written: string, handle?: FileSystemFileHandle): Promise<void> {
  if (!(await mayLeave())) return;
  // The text pane counts a line break as one character, so the file's own kind is put back on saving.
  const text = written.replace(/\r\n?/g, '\n');
  const id = uniqueKey();
  show({ id, name, handle, newline: /\r\n?/.exec(written)?.[0] ?? '\n' }, text);
  autosave();
  // Opening a file twice leaves one copy. A failure here leaves two, which loses nothing.
  if (await isStored()) await deleteTwins({ id, name, text }).catch(() => undefined);
}

export async function openFile(file: File, handle?: FileSystemFileHandle): Promise<void> {
  if (file.size > limits.characters) return notify(tooLarge().message);
  const text = await file.text();
  // Text that did not decode must never be written back over its file.
  await openText(file.name, text, text.includes('\uFFFD') ? undefined : handle);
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
    if (!(error instanceof Refusal)) throw error;
    notify(error.message);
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

export const pickFile = (): Promise<void> =>
  withDialog('opened', async () => {
    const file = await fileOpen({
      description: 'Sequence charts',
      extensions: [...extensions, '.txt'],
      mimeTypes: ['text/plain'],
    });
    await openFile(file, file.handle);
  });

export const saveFile = (asNew = false): Promise<void> =>
  withDialog('saved', async () => {
    const { name, newline, handle } = useFile.getState();
    const blob = new Blob([editor().text.replaceAll('\n', newline)], { type: 'text/plain' });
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

export const newDocument = (kind: Diagram['kind']): Promise<void> =>
  openText(
    'untitled.mpr',
    sourceFor({ architecture: defaultArchitecture, diagrams: [blankDiagram(kind, 'Main')] }).text,
  );

/** Shows what this tab had, else the latest document, else the first example. */
export async function resume(): Promise<void> {
  const latest = async (): Promise<Stored | undefined> => {
    await storeStashed().catch(() => undefined);
    return (await loadStored(sessionStorage.getItem(tabKey) ?? '')) ?? (await listStored()).at(0);
  };
  const stored = await latest().catch(() => undefined);
  if (stored) show(stored, stored.text, stored.lastGood);
  else await openText(examples[0].name, examples[0].text);
}
