import type { ReactElement } from 'react';
import { emptyChart } from '../../model/chart-edits';
import type { Chart } from '../../model/document';
import { addDiagram, unusedDiagramName } from '../../model/document-edits';
import { pasteInto } from '../../model/excerpts';
import { exportPicture, type Drawing } from '../files/export';
import { edit } from '../state/edit';
import { editor, setEditor } from '../state/store';

export function ExportButtons({ picture }: { picture: Drawing }): ReactElement[] {
  return (['svg', 'png'] as const).map((destination) => (
    <button key={destination} onClick={() => exportPicture(picture, destination)}>
      Export {destination.toUpperCase()}
    </button>
  ));
}

export function AddToDocument({ chart, stem }: { chart: Chart; stem: string }): ReactElement {
  const add = (): void => {
    const blank = emptyChart(unusedDiagramName(editor().source.document, stem));
    setEditor({ dialog: undefined, focus: undefined });
    edit((document) => addDiagram(document, pasteInto(blank, chart, 0).chart), { trail: [blank.id], select: [] });
  };
  return <button onClick={add}>Add to document</button>;
}
