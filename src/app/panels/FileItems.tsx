import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { actions } from '../actions';
import { openStored } from '../files/documents';
import { deleteStored, type Stored } from '../files/library';
import { savedWhen, useRecent } from '../files/use-recent';
import { MenuHeading, MenuItem } from './Menu';

export function FileItems(): ReactElement {
  const { recent, refresh } = useRecent();
  const forget = ({ id, name }: Stored): void => {
    if (confirm(`Delete the autosaved copy of ${name}?`)) void deleteStored(id).then(refresh);
  };
  return (
    <>
      {[
        actions.newChart,
        actions.newGraph,
        actions.newProtocols,
        actions.open,
        actions.gallery,
        actions.save,
        actions.saveAs,
        actions.share,
      ].map((action) => (
        <MenuItem key={action.label} action={action} />
      ))}
      {recent.length > 0 && <MenuHeading>Recent, autosaved in this browser</MenuHeading>}
      {recent.map((stored) => (
        <div key={stored.id} className="menu-row">
          <MenuItem action={{ label: stored.name, run: () => openStored(stored.id) }} aside={savedWhen(stored)} />
          <MenuItem action={{ label: `Delete ${stored.name}`, run: () => forget(stored) }} face={<X size={15} />} />
        </div>
      ))}
    </>
  );
}
