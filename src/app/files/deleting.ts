import { create } from 'zustand';
import { notify, setEditor } from '../state/store';
import { deleteStored, loadStored, news, store, type Stored } from './library';

/** The documents that this tab has deleted and can restore, latest first. */
export const useDeleted = create<{ deleted: readonly Stored[] }>()(() => ({ deleted: [] }));

const unlist = (id: string): void =>
  useDeleted.setState(({ deleted }) => ({ deleted: deleted.filter((other) => other.id !== id) }));

export async function restoreDocument(document: Stored): Promise<void> {
  try {
    const { name } = await store(document, []);
    unlist(document.id);
    notify(`Restored ${name}.`);
  } catch {
    notify(`${document.name} could not be restored, because the browser refused to store it.`);
  }
}

export async function deleteDocument({ id, name }: Stored): Promise<void> {
  try {
    // The list may be older than another tab's last edit.
    const document = await loadStored(id);
    if (!document) return;
    await deleteStored(id);
    useDeleted.setState(({ deleted }) => ({ deleted: [document, ...deleted] }));
    setEditor({ notice: { text: `Deleted ${name}.`, undo: () => restoreDocument(document) } });
  } catch {
    notify(`${name} could not be deleted.`);
  }
}

// A tab that has the document open stores it again.
news?.addEventListener('message', async ({ data }) => {
  const document = useDeleted.getState().deleted.find(({ id }) => id === data);
  if (!document || !(await loadStored(document.id))) return;
  unlist(document.id);
  notify(`${document.name} is open in another tab, so it was kept.`);
});
