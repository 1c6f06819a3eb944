import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { extensions, readSource, tooLarge, type DocumentSource } from '../formats';
import { NoDiagram, positionFinder, ReadError, type Position } from '../formats/source';
import { limits } from '../model/limits';
import { Refusal } from '../model/rules';

export interface FileError extends Position {
  readonly message: string;
}

export type Loaded =
  | { readonly source: DocumentSource; readonly error?: undefined }
  | { readonly error: FileError; readonly hasNoDiagram?: boolean; readonly source?: undefined };

const systemErrors: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission was denied.',
};

export function systemMessage(error: unknown): string {
  if (!(error instanceof Error && 'code' in error)) throw error;
  return systemErrors[String(error.code)] ?? error.message;
}

function decode(path: string): string {
  if (statSync(path).size > limits.characters) throw tooLarge();
  return new TextDecoder().decode(readFileSync(path));
}

/** Throws a `Refusal` that says why not. */
export function readText(path: string): string {
  try {
    return decode(path);
  } catch (error) {
    throw new Refusal(error instanceof ReadError ? error.message : systemMessage(error));
  }
}

export function load(path: string): Loaded {
  let text = '';
  try {
    text = decode(path);
    return { source: readSource(text) };
  } catch (error) {
    if (error instanceof ReadError)
      return {
        error: { message: error.message, ...positionFinder(text)(error.offset) },
        hasNoDiagram: error instanceof NoDiagram,
      };
    return { error: { message: systemMessage(error), line: 1, column: 1 } };
  }
}

/** The files under a folder that may hold diagrams. For anything that cannot be listed, the path itself. */
export function filesAt(path: string): string[] {
  try {
    return readdirSync(path, { withFileTypes: true })
      .sort((one, other) => (one.name < other.name ? -1 : 1))
      .flatMap((entry) => {
        const inner = join(path, entry.name);
        if (entry.isDirectory()) return entry.name === 'node_modules' || entry.name === '.git' ? [] : filesAt(inner);
        return extensions.includes(extname(inner).toLowerCase()) ? inner : [];
      });
  } catch {
    return [path];
  }
}

/** Names come from the file, so they must not be able to steer the terminal. */
export const printedLine = (text: string): string => `${text.replace(/\p{Cc}/gu, ' ')}\n`;

export const reportLine = (path: string, { line, column }: Position, severity: string, message: string): string =>
  printedLine(`${path}:${line}:${column}: ${severity}: ${message}`);
