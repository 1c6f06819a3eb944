import { Command } from 'cmdk';
import { useMemo, useState, type ReactElement } from 'react';
import { searchable } from '../../model/find-text';
import { actions, type Action } from '../actions';
import { focusCanvas } from '../canvas/selecting';
import { keyText } from '../controls/IconButton';
import { MenuHeading } from '../controls/Menu';
import { Modal } from '../controls/Modal';
import { openStored } from '../files/documents';
import { examples, openExample } from '../files/examples';
import { exportActions } from '../files/export-actions';
import type { Stored } from '../files/library';
import { previewOf, savedWhen, useRecent } from '../files/use-recent';
import { useFindings } from '../state/findings';
import { focusFinding, showElement } from '../state/navigation';
import { currentDiagram, editor, setEditor } from '../state/store';
import { tools } from '../tools';

type Entry = Action & { readonly aside?: string; readonly preview?: string };

/** A group of more entries than this lists only the first that match. */
const mostListed = 40;

function groups(recent: readonly Stored[]): [heading: string, entries: readonly Entry[]][] {
  const kind = currentDiagram()?.kind;
  const applies = (action: Action): boolean => action !== actions.palette && (!action.on || action.on === kind);
  return [
    ['Commands', Object.values<Action>(actions).filter(applies)],
    ['Tools', kind ? tools.filter(applies) : []],
    [
      'Export',
      exportActions().flatMap(([, items]) =>
        items
          .filter(({ run }) => run !== actions.report.run)
          .map((item) => ({ ...item, label: `Export: ${item.label}` })),
      ),
    ],
    [
      'Findings',
      useFindings.getState().findings.map((finding, index) => ({
        label: `${index + 1}. ${finding.title}`,
        aside: finding.severity,
        run: () => focusFinding(finding),
      })),
    ],
    [
      'Diagrams',
      editor().source.document.diagrams.map(({ id, name, kind: aside }) => ({
        label: name,
        aside,
        run: () => showElement(id),
      })),
    ],
    [
      'Recent documents',
      recent.map((stored) => ({
        label: stored.name,
        aside: savedWhen(stored),
        preview: previewOf(stored),
        run: () => openStored(stored.id),
      })),
    ],
    ['Examples', examples.map(({ title, name }) => ({ label: title, run: () => openExample(name) }))],
  ];
}

export function Palette(): ReactElement {
  const [query, setQuery] = useState('');
  const recent = useRecent();
  const all = useMemo(() => groups(recent), [recent]);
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
          {all.map(([heading, entries]) => {
            const matches = entries
              .filter(({ label }) => words.every((word) => searchable(label).includes(word)))
              .slice(0, mostListed);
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
