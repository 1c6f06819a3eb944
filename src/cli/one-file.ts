import { writeFileSync } from 'node:fs';
import type { DocumentSource } from '../formats';
import type { Position } from '../formats/source';
import type { Diagram } from '../model/document';
import { diagramFinder, subjectOf } from '../model/references';
import { load, reportLine, systemMessage } from './files';
import { exitCodes, writeOut } from './output';

export interface OneDiagramFlags {
  readonly diagram?: string;
  readonly output?: string;
}

export function refuse(message: string, path: string, position: Position = { line: 1, column: 1 }): number {
  process.stderr.write(reportLine(path, position, 'error', message));
  return exitCodes.unreadable;
}

/** A file and the diagram that the call names, or else the exit status. */
export function openDiagram(
  path: string,
  flags: OneDiagramFlags,
): { source: DocumentSource; diagram: Diagram } | number {
  const { source, error } = load(path);
  if (error) return refuse(error.message, path, error);
  const diagram =
    flags.diagram === undefined ? subjectOf(source.document) : diagramFinder(source.document)(flags.diagram);
  if (diagram) return { source, diagram };
  const names = source.document.diagrams.map(({ name }) => name).join(', ');
  return refuse(
    names ? `There is no diagram named ${flags.diagram}. The file has: ${names}.` : 'The file has no diagram.',
    path,
  );
}

/** Returns the exit status. */
export async function deliver(text: string, { output }: OneDiagramFlags): Promise<number> {
  try {
    if (output === undefined) await writeOut([text]);
    else writeFileSync(output, text);
  } catch (failure) {
    return refuse(systemMessage(failure), output ?? '');
  }
  return exitCodes.clean;
}
