import { asWritten, ifAllowed, loadStored, store, type Stored } from './library';

// A closing page cannot wait for the database, so it leaves its last change where writing is immediate.

export interface Stash {
  readonly key: string;
  readonly document: Stored;
  /** The revisions that it may replace. */
  readonly over: readonly (string | undefined)[];
}

const prefix = 'mscope:unsaved:';

/** Whether it could be left. */
export const leaveStash = ({ key, document, over }: Stash): boolean =>
  ifAllowed(() => {
    localStorage.setItem(prefix + key, JSON.stringify({ document: { ...document, handle: undefined }, over }));
    return true;
  }) ?? false;

export const dropStash = (key: string): void => ifAllowed(() => localStorage.removeItem(prefix + key));

/** Oldest first. */
export const listStashes = (): Stash[] =>
  (ifAllowed(() => Object.keys(localStorage)) ?? [])
    .filter((name) => name.startsWith(prefix))
    .flatMap(
      (name) =>
        ifAllowed((): Stash => {
          const { document, over } = JSON.parse(localStorage.getItem(name) ?? '') as Stash;
          return { key: name.slice(prefix.length), document: asWritten(document), over: [...over, document.revision] };
        }) ?? [],
    )
    .sort((one, other) => one.document.savedAt - other.document.savedAt);

/** JSON cannot hold a file handle, so it comes from the stored document. */
export async function withHandle(document: Stored): Promise<Stored> {
  const stored = await loadStored(document.id).catch(() => undefined);
  return stored?.name === document.name ? { ...document, handle: stored.handle } : document;
}

export async function storeStash({ key, document, over }: Stash): Promise<void> {
  await store(await withHandle(document), over);
  dropStash(key);
}
