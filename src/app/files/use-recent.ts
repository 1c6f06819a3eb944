import { useEffect, useMemo, useState } from 'react';
import { emptySource } from '../../formats';
import type { Document } from '../../model/document';
import { rowsOf } from '../../model/rows';
import { reread } from '../state/edit';
import '../state/every-language';
import { useFile } from './autosave';
import { listStored, type Stored } from './library';

/** A longer text would hold up the list, so its first lines stand for it. */
const longestRead = 50_000;
const longestPreview = 160;

export const savedWhen = ({ savedAt }: Stored): string =>
  new Date(savedAt).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });

function outline({ diagrams }: Document): string {
  const [first] = diagrams;
  if (diagrams.length !== 1 || first.kind !== 'chart') return diagrams.map(({ name }) => name).join(', ');
  const lifelines = first.lifelines.map(({ name }) => name).join(', ') || 'An empty chart';
  const messages = rowsOf(first).flatMap((row) => (row.kind === 'send' && row.label) || []);
  return messages.length > 0 ? `${lifelines}: ${messages.join(', ')}` : lifelines;
}

/** A line that tells a document from its namesakes: a chart's lifelines and messages, or the diagrams' names. */
export function previewOf({ text, lastGood }: Stored): string {
  const readable = lastGood || text;
  const words = readable.length <= longestRead && outline(reread(readable, emptySource).source.document);
  return (words || text).slice(0, longestPreview);
}

/** The other autosaved documents, latest first. */
export function useRecent(): readonly Stored[] {
  const [documents, setDocuments] = useState<Stored[]>([]);
  const current = useFile((state) => state.id);
  useEffect(() => void listStored().then(setDocuments), []);
  return useMemo(() => documents.filter(({ id }) => id !== current), [documents, current]);
}
