import type { ReactElement } from 'react';
import { languages } from '../../formats';
import { currentPicture, exportPicture, exportText, type Destination } from '../files/export';
import { MenuHeading, MenuItem } from './Menu';

const destinations: Record<Destination, string> = {
  svg: 'SVG',
  png: 'PNG',
  'copy-png': 'Copy as image',
  'copy-svg': 'Copy as SVG',
};

export function ExportItems(): ReactElement {
  const items = (annotated: boolean): ReactElement[] =>
    Object.entries(destinations).map(([destination, label]) => (
      <MenuItem
        key={destination}
        action={{
          label: `${label}${annotated ? ' with findings' : ', plain'}`,
          run: () => exportPicture(currentPicture(annotated), destination as Destination),
        }}
      />
    ));
  return (
    <>
      <MenuHeading>Annotated</MenuHeading>
      {items(true)}
      <MenuHeading>The diagram alone</MenuHeading>
      {items(false)}
      <MenuHeading>As text</MenuHeading>
      {languages.map((language) => (
        <MenuItem
          key={language.id}
          action={{ label: language.name, run: () => exportText(language) }}
          aside={language.extension}
        />
      ))}
    </>
  );
}
