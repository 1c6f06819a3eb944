import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { useCallback, useMemo, useState, type ReactElement } from 'react';
import { findText } from '../../model/find-text';
import type { Id } from '../../model/ids';
import { focusCanvas } from '../canvas/selecting';
import { IconButton } from '../controls/IconButton';
import { showElement } from '../state/navigation';
import { diagramOf, setEditor, useEditor } from '../state/store';

/** Searches the diagram that was open when it was asked for, and follows a match into the charts under that. */
export function SearchBar({ within }: { within: Id }): ReactElement {
  const document = useEditor((state) => state.source.document);
  const diagram = useEditor((state) => document.diagrams.find(({ id }) => id === within) ?? diagramOf(state));
  const [{ query, index }, setState] = useState({ query: '', index: 0 });
  const matchesOf = useCallback(
    (text: string) => (diagram ? findText(document, diagram, text) : []),
    [document, diagram],
  );
  const matches = useMemo(() => matchesOf(query), [matchesOf, query]);
  const go = (text: string, to: number): void => {
    const found = text === query ? matches : matchesOf(text);
    const at = found.length > 0 ? (to + found.length) % found.length : 0;
    setState({ query: text, index: at });
    if (found.length > 0) showElement(found[at]);
  };
  const close = (): void => {
    setEditor({ search: undefined });
    focusCanvas();
  };
  return (
    <div className="floating search-bar" role="search" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <input
        autoFocus
        aria-label="Search the diagram"
        placeholder={`Search ${diagram?.name ?? ''}`}
        value={query}
        onChange={({ target }) => go(target.value, 0)}
        onKeyDown={({ key, shiftKey }) => key === 'Enter' && go(query, index + (shiftKey ? -1 : 1))}
      />
      <span className="muted" aria-live="polite">
        {query.trim() &&
          (matches.length > 0 ? `${Math.min(index + 1, matches.length)} of ${matches.length}` : 'No match')}
      </span>
      <IconButton
        icon={ChevronUp}
        label="Previous match"
        keys="shift+enter"
        disabled={matches.length === 0}
        onClick={() => go(query, index - 1)}
      />
      <IconButton
        icon={ChevronDown}
        label="Next match"
        keys="enter"
        disabled={matches.length === 0}
        onClick={() => go(query, index + 1)}
      />
      <IconButton icon={X} label="Close the search" keys="escape" onClick={close} />
    </div>
  );
}
