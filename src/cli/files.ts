import { readFileSync, statSync } from 'node:fs';
import { tooLarge } from '../formats';
import type { Include } from '../formats/includes';
import { ReadError, type Position } from '../formats/source';
import { InputError, read, type Readable, type Unreadable } from '../library/read';
import { limits } from '../model/limits';
import { includeOnDisk } from './includes';

const systemErrors: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission was denied.',
};

export function systemMessage(error: unknown): string {
  if (!(error instanceof Error && 'code' in error)) throw error;
  return systemErrors[String(error.code)] ?? error.message;
}

/** Throws an `InputError` that says why not. `named` is the file or folder that the call names, and bounds the includes. */
export function inputAt(path: string, named = path): { path: string; text: string; include: Include } {
  try {
    if (statSync(path).size > limits.characters) throw tooLarge();
    return {
      path,
      text: new TextDecoder('utf-8', { ignoreBOM: true }).decode(readFileSync(path)),
      include: includeOnDisk(path, named),
    };
  } catch (error) {
    throw new InputError(error instanceof ReadError ? error.message : systemMessage(error), path);
  }
}

export function readFile(path: string, named = path): Readable | Unreadable {
  try {
    return read(inputAt(path, named));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { path, error: { message: error.message, ...error.span }, passedOver: [] };
  }
}

/** Names come from the file, so they must not be able to steer the terminal. */
export const printedLine = (text: string): string => `${text.replace(/\p{Cc}/gu, ' ')}\n`;

export const reportLine = (path: string, { line, column }: Position, severity: string, message: string): string =>
  printedLine(`${path}:${line}:${column}: ${severity}: ${message}`);
