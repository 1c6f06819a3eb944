import { CircleAlert, Keyboard, Moon, Sun, X } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useStore } from 'zustand';
import { channelNames, withChannels } from '../../model/architecture';
import { channelKinds, type ChannelKind } from '../../model/document';
import { actions } from '../actions';
import { autosave, useFile } from '../files/autosave';
import { openStored } from '../files/documents';
import { deleteStored, listStored, type Stored } from '../files/library';
import { lazily } from '../lazy';
import { edit } from '../state/edit';
import { setPreferences, useTheme } from '../state/preferences';
import { useEditor } from '../state/store';
import { IconButton } from './IconButton';
import { Menu, MenuHeading, MenuItem } from './Menu';

function StoredDocuments(): ReactElement {
  const [documents, setDocuments] = useState<Stored[]>([]);
  const current = useFile((state) => state.id);
  const refresh = (): void => void listStored().then(setDocuments, () => setDocuments([]));
  useEffect(refresh, []);
  const others = documents.filter(({ id }) => id !== current);
  const forget = ({ id, name }: Stored): void => {
    if (confirm(`Delete the autosaved copy of ${name}?`)) void deleteStored(id).then(refresh);
  };
  return (
    <>
      {others.length > 0 && <MenuHeading>Autosaved in this browser</MenuHeading>}
      {others.map((stored) => (
        <div key={stored.id} className="menu-row">
          <MenuItem
            action={{ label: stored.name, run: () => openStored(stored.id) }}
            aside={new Date(stored.savedAt).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' })}
          />
          <IconButton icon={X} label={`Delete ${stored.name}`} onClick={() => forget(stored)} />
        </div>
      ))}
    </>
  );
}

const ExportItems = lazily(() => import('./ExportItems'), 'ExportItems');

function SaveState(): ReactElement {
  const { name, saving } = useFile();
  return (
    <div className="file-state">
      <span className="ellipsis">{name}</span>
      {saving === 'failed' ? (
        <span className="failure" role="alert">
          <CircleAlert size={15} /> Autosave failed
          <button onClick={autosave}>Retry</button>
          <button onClick={actions.save.run}>Save to a file</button>
        </span>
      ) : (
        <span className="muted" data-saving={saving}>
          Autosaved
        </span>
      )}
    </div>
  );
}

export function TopBar(): ReactElement {
  const channels = useEditor((state) => state.source.document.architecture.channels);
  const isProtocols = useEditor((state) => state.source.document.protocols !== undefined);
  const canUndo = useStore(useEditor.temporal, (history) => history.pastStates.length > 0);
  const canRedo = useStore(useEditor.temporal, (history) => history.futureStates.length > 0);
  const isDark = useTheme() === 'dark';
  const { undo, redo, shortcuts } = actions;
  return (
    <header className="top-bar">
      <h1>
        <img src="icon.svg" alt="" width={22} height={22} /> mscope
      </h1>
      <Menu label="File">
        {[actions.newChart, actions.newGraph, actions.newProtocols, actions.open, actions.save, actions.saveAs].map(
          (action) => (
            <MenuItem key={action.label} action={action} />
          ),
        )}
        <StoredDocuments />
      </Menu>
      <button onClick={actions.open.run}>Open</button>
      <button onClick={actions.save.run}>Save</button>
      {!isProtocols && (
        <Menu label="Export">
          <ExportItems />
        </Menu>
      )}
      <span className="divider" />
      <IconButton icon={undo.icon} label={undo.label} keys={undo.keys[0]} disabled={!canUndo} onClick={undo.run} />
      <IconButton icon={redo.icon} label={redo.label} keys={redo.keys[0]} disabled={!canRedo} onClick={redo.run} />
      <span className="divider" />
      <label className="field" hidden={isProtocols}>
        {' '}
        Channels
        <select
          value={channels}
          onChange={({ target }) => edit((document) => withChannels(document, target.value as ChannelKind))}
        >
          {channelKinds.map((kind) => (
            <option key={kind} value={kind}>
              {channelNames[kind]}
            </option>
          ))}
        </select>
      </label>
      <SaveState />
      <IconButton
        icon={isDark ? Sun : Moon}
        label={isDark ? 'Light theme' : 'Dark theme'}
        onClick={() => setPreferences({ theme: isDark ? 'light' : 'dark' })}
      />
      <IconButton icon={Keyboard} label={shortcuts.label} keys={shortcuts.keys[0]} onClick={shortcuts.run} />
    </header>
  );
}
