import { create } from 'zustand';
import { editor, useEditor } from '../state/store';
import { stash, store, type Stored, uniqueKey } from './library';

export type Identity = Pick<Stored, 'id' | 'name' | 'newline' | 'handle'> & { readonly revision?: string };

interface FileState extends Identity {
  readonly saving: 'saved' | 'saving' | 'failed';
}

export const useFile = create<FileState>()(() => ({ id: '', name: '', newline: '\n', saving: 'saved' }));

/** Which document this tab shows after a reload. */
export const tabKey = 'mscope:document';

let writing: Promise<void> | undefined;
let revisionInFlight: string | undefined;
let isStale = false;

function snapshot(): Stored {
  const { id, name, newline, handle } = useFile.getState();
  const { text, source, error } = editor();
  return {
    id,
    name,
    newline,
    handle,
    text,
    lastGood: error && source.text,
    savedAt: Date.now(),
    revision: uniqueKey(),
  };
}

async function writeWhileStale(): Promise<void> {
  try {
    while (isStale) {
      isStale = false;
      const document = snapshot();
      revisionInFlight = document.revision;
      const { id, name, handle, revision } = await store(document, [useFile.getState().revision]);
      useFile.setState(id === document.id ? { revision } : { id, name, handle, revision });
      sessionStorage.setItem(tabKey, id);
    }
    useFile.setState({ saving: 'saved' });
  } catch {
    useFile.setState({ saving: 'failed' });
  }
  writing = undefined;
}

/** Stores the document now, or straight after the write that is under way. */
export function autosave(): void {
  isStale = true;
  if (useFile.getState().saving === 'saved') useFile.setState({ saving: 'saving' });
  writing ??= Promise.resolve().then(writeWhileStale);
}

/** Whether the document is safely stored, once any write has ended. */
export async function isStored(): Promise<boolean> {
  await writing;
  return useFile.getState().saving === 'saved';
}

export function autosaveEveryChange(): void {
  useEditor.subscribe(({ text }, previous) => text !== previous.text && autosave());
  addEventListener('beforeunload', (event) => {
    const { saving, revision } = useFile.getState();
    try {
      if (saving !== 'saved') stash(snapshot(), [revision, revisionInFlight]);
      if (saving === 'failed') event.preventDefault();
    } catch {
      event.preventDefault();
    }
  });
}
