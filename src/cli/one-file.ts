import type { DocumentSource } from '../formats';
import type { Position } from '../formats/source';
import type { Diagram } from '../model/document';
import { diagramFinder, subjectOf } from '../model/references';
import { Refusal } from '../model/rules';
import { GaveUp } from '../semantics/budget';
import { load, reportLine, systemMessage } from './files';
import { exitCodes, harmless, writeOut } from './output';
import { writeAtomically } from './output-file';

export interface OneDiagramFlags {
  readonly diagram?: string;
  readonly output?: string;
}

export function refuse(message: string, path: string, position: Position = { line: 1, column: 1 }): number {
  process.stderr.write(reportLine(path, position, 'error', message));
  return exitCodes.unreadable;
}

/** Ends a command with a message about a file. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly path: string,
    readonly position?: Position,
  ) {
    super(message);
  }
}

export function openSource(path: string): DocumentSource {
  const { source, error } = load(path);
  if (error) throw new Failure(error.message, path, error);
  return source;
}

/** The diagram that a call names, or else what the file is about. */
export function chosenDiagram({ document }: DocumentSource, name: string | undefined, path: string): Diagram {
  const diagram = name === undefined ? subjectOf(document) : diagramFinder(document)(name);
  if (diagram) return diagram;
  const names = document.diagrams.map((one) => one.name).join(', ');
  throw new Failure(
    names ? `There is no diagram named ${name}. The file has: ${names}.` : 'The file has no chart or graph.',
    path,
  );
}

/** Runs a command, and gives its exit status. */
export async function statusOf(path: string, command: () => Promise<number>): Promise<number> {
  try {
    return await command();
  } catch (error) {
    if (error instanceof Failure) return refuse(error.message, error.path, error.position);
    if (error instanceof Refusal) return refuse(error.message, path);
    if (error instanceof GaveUp) return refuse(`This cannot be done, because ${error.message}.`, path);
    throw error;
  }
}

/** Returns the exit status. */
export async function deliver(text: string, { output }: OneDiagramFlags): Promise<number> {
  if (output === undefined && harmless(text) !== text)
    process.stderr.write('Control characters are spelled out, as in \\u001b. Write to a file with -o to keep them.\n');
  try {
    if (output === undefined) await writeOut([text]);
    else writeAtomically(output, text);
  } catch (failure) {
    return refuse(systemMessage(failure), output ?? '');
  }
  return exitCodes.clean;
}
