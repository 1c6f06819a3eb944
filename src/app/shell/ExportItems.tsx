import { Check } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, type ReactElement } from 'react';
import { MenuHeading, MenuItem } from '../controls/Menu';
import { exportActions } from '../files/export-actions';
import { setPreferences, usePreferences } from '../state/preferences';

/** The menu stays open, so that an export can follow. */
function Switch({ name, label }: { name: 'exportsDark' | 'exportsTransparent'; label: string }): ReactElement {
  return (
    <DropdownMenu.CheckboxItem
      className="menu-item"
      checked={usePreferences((state) => state[name] ?? false)}
      onCheckedChange={(isOn) => setPreferences({ [name]: isOn })}
      onSelect={(event) => event.preventDefault()}
    >
      {label}
      <DropdownMenu.ItemIndicator asChild>
        <Check size={16} />
      </DropdownMenu.ItemIndicator>
    </DropdownMenu.CheckboxItem>
  );
}

export function ExportItems(): ReactElement {
  return (
    <>
      {exportActions().map(([heading, items]) => (
        <Fragment key={heading}>
          <MenuHeading>{heading}</MenuHeading>
          {items.map((item) => (
            <MenuItem key={item.label} action={item} aside={item.aside} />
          ))}
        </Fragment>
      ))}
      <MenuHeading>Pictures are</MenuHeading>
      <Switch name="exportsDark" label="Dark" />
      <Switch name="exportsTransparent" label="Transparent" />
    </>
  );
}
