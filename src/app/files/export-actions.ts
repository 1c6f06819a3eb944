import { languages } from '../../formats';
import { actions, type Action } from '../actions';
import { editor } from '../state/store';
import { currentParcel } from './documents';
import { currentPicture, exportPicture, exportText, type Destination } from './export';

const destinations: Record<Destination, string> = {
  svg: 'SVG',
  png: 'PNG',
  'copy-png': 'Copy as image',
  'copy-svg': 'Copy as SVG',
};

const pictures = (annotated: boolean): Action[] =>
  Object.entries(destinations).map(([destination, label]) => ({
    label: `${label}${annotated ? ' with findings' : ', plain'}`,
    run: () => exportPicture((palette) => currentPicture(annotated, palette), destination as Destination),
  }));

const withSource = {
  label: 'SVG with source',
  aside: 'holds the whole file',
  run: () =>
    exportPicture(async (palette) => ({ ...(await currentPicture(true, palette)), source: currentParcel() }), 'svg'),
};

/** Under their headings. Protocols have their pictures' buttons on the stage. */
export function exportActions(): [heading: string, items: (Action & { aside?: string })[]][] {
  const report = { ...actions.report, aside: '.html' };
  if (editor().source.document.protocols) return [['For a review', [report]]];
  return [
    ['For a review', [report]],
    ['Annotated', [...pictures(true), withSource]],
    ['The diagram alone', pictures(false)],
    [
      'As text',
      languages.map((language) => ({
        label: language.name,
        aside: language.extensions[0],
        run: () => exportText(language),
      })),
    ],
  ];
}
