import { useEffect, useMemo, useState } from 'react';
import { useFile } from './autosave';
import { listStored, type Stored } from './library';

export const savedWhen = ({ savedAt }: Stored): string =>
  new Date(savedAt).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });

/** The other autosaved documents, latest first. */
export function useRecent(): { recent: readonly Stored[]; refresh(): void } {
  const [documents, setDocuments] = useState<Stored[]>([]);
  const current = useFile((state) => state.id);
  const refresh = (): void => void listStored().then(setDocuments, () => setDocuments([]));
  useEffect(refresh, []);
  return { recent: useMemo(() => documents.filter(({ id }) => id !== current), [documents, current]), refresh };
}
