import { FolderOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { leftOut } from '../../analysis/blind-spots';
import { abridged, listed } from '../../basics/wording';
import { emptySource, tooLarge } from '../../formats';
import { positionFinder } from '../../formats/source';
import type { Diagram, Document } from '../../model/document';
import { limits } from '../../model/limits';
import { lifelineNamesUnder, subjectOf } from '../../model/references';
import type { Side } from '../../projection/specification';
import { Chooser } from '../controls/controls';
import { IconButton } from '../controls/IconButton';
import { chooseFile } from '../files/documents';
import { reread } from '../state/edit';
import '../state/every-language';
import { textErrors } from '../state/store';
import { LifelineChoice } from './LifelineChoice';

export interface FileOfDiagrams {
  readonly name: string | undefined;
  readonly document: Document;
}

/** Rejects with a message that names the place of the fault. */
async function pickDiagrams(): Promise<FileOfDiagrams> {
  const file = await chooseFile();
  if (file.size > limits.characters) throw tooLarge();
  const text = await file.text();
  const read = reread(text, emptySource);
  const [{ source }, error] = [read, textErrors(read).at(0)];
  const { line, column } = positionFinder(text)(error?.offset ?? 0);
  if (error) throw new Error(`${file.name}:${line}:${column}: ${error.message}`);
  if (source.document.diagrams.length === 0) throw new Error(`${file.name} has no chart or graph.`);
  return { name: file.name, document: source.document };
}

interface Props {
  readonly label: string;
  readonly side: Side | undefined;
  readonly files: readonly FileOfDiagrams[];
  onOpen(file: FileOfDiagrams): void;
  onChange(side: Side): void;
}

export function SidePicker({ label, side, files, onOpen, onChange }: Props): ReactElement {
  const [failure, setFailure] = useState<string>();
  const sides = files.flatMap(({ name, document }) =>
    document.diagrams.map((diagram) => ({ document, diagram, text: name ? `${name}: ${diagram.name}` : diagram.name })),
  );
  // This document's diagrams are in plain sight, but those of a file are not.
  const isFromFile = files.some(({ name, document }) => name !== undefined && document === side?.document);
  const others = side && isFromFile ? leftOut(side.document, [side.diagram]).map(({ name }) => name) : [];
  const open = (): Promise<void> =>
    pickDiagrams().then(
      (file) => {
        setFailure(undefined);
        onOpen(file);
        onChange({ document: file.document, diagram: subjectOf(file.document) as Diagram });
      },
      (error: Error) => setFailure(error.name === 'AbortError' ? undefined : error.message),
    );
  return (
    <section className="options" aria-label={label}>
      <div className="row">
        <Chooser
          label={label}
          value={sides.findIndex(({ diagram }) => diagram === side?.diagram)}
          options={[
            ...(side ? [] : [[-1, 'Choose…'] as const]),
            ...sides.map(({ text }, index) => [index, text] as const),
          ]}
          onChoose={(index) => onChange({ document: sides[index].document, diagram: sides[index].diagram })}
        />
        <IconButton icon={FolderOpen} label={`Take the ${label.toLowerCase()} from a file`} onClick={open} />
      </div>
      {failure && (
        <p className="failure" role="alert">
          {failure}
        </p>
      )}
      {others.length > 0 && (
        <p className="banner caution">Also in the file, and not compared: {listed(abridged(others))}.</p>
      )}
      {side && (
        <details>
          <summary className="muted">
            {side.hiding ? `Without ${side.hiding.lifelines.join(', ')}` : 'Hide lifelines'}
          </summary>
          <LifelineChoice
            legend={`Lifelines of ${side.diagram.name}`}
            names={lifelineNamesUnder(side.document, side.diagram)}
            hidden={side.hiding?.lifelines ?? []}
            onChange={(lifelines) =>
              onChange({ ...side, hiding: lifelines.length > 0 ? { lifelines, events: [] } : undefined })
            }
          />
        </details>
      )}
    </section>
  );
}
