import { fileSave } from 'browser-fs-access';
import { typeText } from '../state/edit';
import '../state/every-language';
import { editor, notify, setEditor, type Choice } from '../state/store';
import { finishTyping } from '../state/typing';
import { autosave, snapshot, useFile } from './autosave';
import { currentParcel, isDecoded, textOf, withDialog } from './documents';
import { storeCopy } from './library';

// Saving, and changes that other programs make to the document's file.

/** Chromium's addition to the standard. */
type Handle = FileSystemFileHandle & { requestPermission?(access: { mode: 'readwrite' }): Promise<unknown> };

/** The version on disk that the user was last asked about. */
let askedAbout: { id: string; written: string } | undefined;

/** Nothing if the file is gone, or the browser wants the user's leave first. */
const readFile = async (handle: Handle | undefined): Promise<string | undefined> =>
  handle
    ?.getFile()
    .then(textOf)
    .catch(() => undefined);

const hasEdits = (): boolean => editor().text !== useFile.getState().onDisk;

/** Whether the file holds something that is neither on screen nor what it held before. */
const isChanged = (written: string): boolean => ![useFile.getState().onDisk, editor().text].includes(written);

async function loadVersion(text: string): Promise<void> {
  finishTyping();
  const { id, name, handle } = useFile.getState();
  const edited = hasEdits();
  const copy = edited ? await storeCopy(snapshot()).catch(() => undefined) : undefined;
  if (useFile.getState().id !== id) return;
  useFile.setState({ onDisk: text, safeText: text, handle: isDecoded(text) ? handle : undefined });
  typeText(text);
  autosave();
  const mine = copy ? ` Your version is under File as ${copy.name}.` : edited ? ' Undo brings your version back.' : '';
  notify(`Loaded ${name} as it is on disk.${mine}`);
}

function askAbout(written: string, ...others: Choice[]): void {
  const { id, name } = useFile.getState();
  askedAbout = { id, written };
  const text = `${name} has changed on disk${hasEdits() ? ', and differs from your version' : ''}.`;
  const load = { label: 'Load the disk’s version', run: () => loadVersion(written) };
  setEditor({ question: { text, choices: [load, ...others] } });
}

/** Offers the file's text if it has changed. `served` is that text as `mscope open` has just read it. */
export async function checkDisk(served?: string): Promise<void> {
  const before = useFile.getState();
  const written = (await readFile(before.handle)) ?? served;
  const { id, onDisk } = useFile.getState();
  if (written === undefined || id !== before.id || onDisk !== before.onDisk) return;
  if (written === onDisk) return;
  if (written === editor().text) {
    useFile.setState({ onDisk: written });
    autosave();
  } else if (served !== undefined && !hasEdits()) await loadVersion(written);
  // Without `onDisk`, a difference may be no more than the user's own edits. Save still asks.
  else if (onDisk !== undefined && (askedAbout?.id !== id || askedAbout.written !== written))
    askAbout(written, { label: 'Keep my version' });
}

/** With `overwriting`, the user has agreed to lose that version of the file, and no later one. */
export const saveFile = ({
  asNew = false,
  overwriting,
}: { asNew?: boolean; overwriting?: string } = {}): Promise<void> =>
  withDialog('saved', async () => {
    const refusal = finishTyping();
    const { id, name, servedAt } = useFile.getState();
    const handle: Handle | undefined = asNew ? undefined : useFile.getState().handle;
    await handle?.requestPermission?.({ mode: 'readwrite' });
    const written = await readFile(handle);
    if (useFile.getState().id !== id) return;
    if (written !== undefined && written !== overwriting && isChanged(written)) {
      setEditor({ dialog: undefined, notice: { text: 'Nothing was saved yet.' } });
      return askAbout(
        written,
        { label: 'Save as…', run: () => saveFile({ asNew: true }) },
        { label: 'Overwrite', run: () => saveFile({ overwriting: written }) },
        { label: 'Cancel' },
      );
    }
    const { text } = editor();
    const saved = await fileSave(
      new Blob([currentParcel().text], { type: 'text/plain' }),
      { fileName: name, description: 'Sequence charts', extensions: [/\.\w{1,15}$/.exec(name)?.[0] ?? '.mpr'] },
      // A file that could not be compared is not written over unasked.
      written === undefined ? null : handle,
    );
    if (useFile.getState().id === id) {
      useFile.setState({ safeText: text });
      if (saved) {
        const stillServed = saved.name === name ? servedAt : undefined;
        useFile.setState({ handle: saved, name: saved.name, onDisk: text, servedAt: stillServed });
        setEditor({ question: undefined });
        autosave();
      }
    }
    notify(`Saved ${saved?.name ?? name}${refusal ? `, without what you were typing. ${refusal}` : '.'}`);
  });

export function watchDisk(): void {
  addEventListener('focus', () => void checkDisk());
  useFile.subscribe(({ id }, previous) => id !== previous.id && queueMicrotask(() => void checkDisk()));
  void checkDisk();
}
