import { Fragment, type ReactElement } from 'react';
import { MenuHeading, MenuItem } from '../controls/Menu';
import { exportActions } from '../files/export-actions';

export function ExportItems(): ReactElement[] {
  return exportActions().map(([heading, items]) => (
    <Fragment key={heading}>
      <MenuHeading>{heading}</MenuHeading>
      {items.map((item) => (
        <MenuItem key={item.label} action={item} aside={item.aside} />
      ))}
    </Fragment>
  ));
}
