import { useLayoutEffect } from 'react';
import { flushSync } from 'react-dom';
import { editor } from './store';

/** Text that a field holds and the document does not have yet. The text pane has none: it applies every key. */
interface Draft {
  isChanged(): boolean;
  apply(): void;
}

const drafts = new Set<Draft>();

/** Every field that applies its text later than it is typed must call this. */
export function useDraft(draft: Draft): void {
  useLayoutEffect(() => {
    drafts.add(draft);
    return () => void drafts.delete(draft);
  });
}

export const isTyping = (): boolean => [...drafts].some((draft) => draft.isChanged());

/** Applies what is being typed, as Enter would. Returns the reason if that is refused. */
export function finishTyping(): string | undefined {
  const before = editor().notice;
  // The fields show the result at once, so that a second call finds nothing left to apply.
  for (const draft of [...drafts]) if (draft.isChanged()) flushSync(() => draft.apply());
  const { notice } = editor();
  return notice === before ? undefined : notice?.text;
}
