import { Command } from 'cmdk';
import { useDeferredValue, useEffect, useMemo, useState, type ReactElement } from 'react';
import { searchable } from '../../model/find-text';
import { focusCanvas } from '../canvas/selecting';
import { keyText } from '../controls/IconButton';
import { MenuHeading } from '../controls/Menu';
import { Modal } from '../controls/Modal';
import { useRecent } from '../files/use-recent';
import type { Page } from '../gallery/pages';
import { setEditor } from '../state/store';
import { tools } from '../tools';
import { paletteGroups, type Entry } from './palette-entries';

/** A group of more entries than this lists only the first that match. */
const mostListed = 40;

/** Typing one of these finds the entries under it. */
const searchedHeadings = new Set(['Gallery', 'Add a rule']);

function firstMatches(heading: string, entries: readonly Entry[], words: readonly string[]): Entry[] {
  const matches: Entry[] = [];
  for (const entry of entries) {
    const text = searchable(searchedHeadings.has(heading) ? `${heading} ${entry.label}` : entry.label);
    if (words.every((word) => text.includes(word))) matches.push(entry);
    if (matches.length === mostListed) break;
  }
  return matches;
}

export function Palette(): ReactElement {
  const [query, setQuery] = useState('');
  const recent = useRecent();
  const [pages, setPages] = useState<readonly Page[]>([]);
  useEffect(() => {
    void import('../gallery/pages').then(({ protocolPages, bugPages, checkPages }) =>
      setPages([...protocolPages, ...bugPages, ...checkPages]),
    );
  }, []);
  const all = useMemo(() => paletteGroups(recent, pages), [recent, pages]);
  // The commands fill the list's window, so the groups below them can follow a moment later.
  const opening = useDeferredValue(all, all.slice(0, 1));
  const groups = query ? all : opening;
  const words = searchable(query).split(' ');
  const choose = ({ run }: Entry): void => {
    // The dialog gives the focus back first, so that a command can take it.
    document.querySelector('dialog')?.close();
    setEditor({ dialog: undefined });
    if (tools.some((tool) => tool.run === run)) focusCanvas();
    setTimeout(run);
  };
  return (
    <Modal kind="palette" title="Commands">
      <Command label="Command" shouldFilter={false} loop>
        <Command.Input
          autoFocus
          placeholder="Type a command, diagram, finding or document"
          value={query}
          onValueChange={setQuery}
        />
        <Command.List label="Matches">
          <Command.Empty className="menu-item muted">Nothing matches.</Command.Empty>
          {groups.map(([heading, entries]) => {
            const matches = firstMatches(heading, entries, words);
            return (
              matches.length > 0 && (
                <Command.Group key={heading} heading={<MenuHeading>{heading}</MenuHeading>}>
                  {matches.map((entry, index) => (
                    <Command.Item
                      key={`${index} ${entry.label}`}
                      value={`${heading} ${index} ${entry.label}`}
                      className="menu-item"
                      onSelect={() => choose(entry)}
                    >
                      <span className="ellipsis">{entry.label}</span>
                      <span className="muted">{entry.aside ?? (entry.keys && keyText(entry.keys[0]))}</span>
                      {entry.preview && <span className="document-preview muted ellipsis">{entry.preview}</span>}
                    </Command.Item>
                  ))}
                </Command.Group>
              )
            );
          })}
        </Command.List>
      </Command>
    </Modal>
  );
}
