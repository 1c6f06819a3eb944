import { readFileSync, statSync } from 'node:fs';
import { type DocumentSource, readSource, tooLarge } from '../formats';
import { type Position, positionFinder, ReadError } from '../formats/source';
import { limits } from '../model/limits';

export interface FileError extends Position {
  readonly message: string;
}

export type Loaded =
  | { readonly source: DocumentSource; readonly error?: undefined }
  | { readonly error: FileError; readonly source?: undefined };

const systemErrors: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission was denied.',
};

export function systemMessage(error: unknown): string {
  if (!(error instanceof Error && 'code' in error)) throw error;
  return systemErrors[String(error.code)] ?? error.message;
}

export function load(path: string): Loaded {
  let text = '';
  try {
    if (statSync(path).size > limits.characters) throw tooLarge();
    text = new TextDecoder().decode(readFileSync(path));
    return { source: readSource(text) };
  } catch (error) {
    if (error instanceof ReadError) return { error: { message: error.message, ...positionFinder(text)(error.offset) } };
    return { error: { message: systemMessage(error), line: 1, column: 1 } };
  }
}

/** One line of a report. Names come from the file, so they must not be able to steer the terminal. */
export const reportLine = (path: string, { line, column }: Position, severity: string, message: string): string =>
  `${`${path}:${line}:${column}: ${severity}: ${message}`.replace(/\p{Cc}/gu, ' ')}\n`;
