import { createStore, del, get, update, values } from 'idb-keyval';

/** An autosaved document, format 1. Later versions must still open it. */
export interface Stored {
  readonly id: string;
  readonly name: string;
  readonly text: string;
  /** The last readable text, while `text` has an error. */
  readonly lastGood?: string;
  readonly newline: string;
  readonly handle?: FileSystemFileHandle;
  readonly savedAt: number;
  /** Changes with each write, so that a tab notices another tab's. */
  readonly revision: string;
}

const shelf = createStore('mscope', 'documents');
const stashPrefix = 'mscope:unsaved:';

export const uniqueKey = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const loadStored = (id: string): Promise<Stored | undefined> => get<Stored>(id, shelf);

export const deleteStored = (id: string): Promise<void> => del(id, shelf);

export const listStored = async (): Promise<Stored[]> =>
  (await values<Stored>(shelf)).sort((one, other) => other.savedAt - one.savedAt);

export async function deleteTwins({ id, name, text }: Pick<Stored, 'id' | 'name' | 'text'>): Promise<void> {
  for (const other of await listStored())
    if (other.id !== id && other.name === name && other.text === text) await deleteStored(other.id);
}

/** Writes a document over one of the given revisions. If another tab has written since, both versions are kept. */
export async function store(document: Stored, over: readonly (string | undefined)[]): Promise<Stored> {
  let isTaken = false;
  const replace = (old: Stored | undefined): Stored => {
    isTaken = old !== undefined && !over.includes(old.revision);
    return old && isTaken ? old : document;
  };
  await update<Stored>(document.id, replace, shelf);
  return isTaken
    ? store(
        { ...document, id: uniqueKey(), name: document.name.replace(/(\.\w+)?$/, ' (copy)$1'), handle: undefined },
        [],
      )
    : document;
}

/** A closing page cannot wait for the database, so it leaves its last change where writing is immediate. */
export function stash(document: Stored, over: readonly (string | undefined)[]): void {
  localStorage.setItem(
    stashPrefix + document.revision,
    JSON.stringify({ document: { ...document, handle: undefined }, over }),
  );
}

export async function storeStashed(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(stashPrefix))) {
    const { document, over } = JSON.parse(localStorage.getItem(key) ?? '') as { document: Stored; over: string[] };
    await store(document, [...over, document.revision]);
    localStorage.removeItem(key);
  }
}
