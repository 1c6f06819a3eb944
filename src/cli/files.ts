import { readFileSync, statSync } from 'node:fs';
import { readSource, tooLarge, type DocumentSource } from '../formats';
import { NoDiagram, positionFinder, ReadError, type PassedOver, type Position } from '../formats/source';
import { limits } from '../model/limits';
import { Refusal } from '../model/rules';

export interface FileError extends Position {
  readonly message: string;
}

/** A part of a file that is passed over. */
interface Block extends FileError {
  readonly isStray?: boolean;
}

export type Loaded = { readonly blocks: readonly Block[] } & (
  | { readonly source: DocumentSource; readonly error?: undefined }
  | { readonly error: FileError; readonly hasNoDiagram?: boolean; readonly source?: undefined }
);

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

const placesOf = (text: string, blocks: readonly PassedOver[] = []): Block[] => {
  const positionAt = positionFinder(blocks.length > 0 ? text : '');
  return blocks.map(({ offset, reason, isStray }) => ({ message: reason, isStray, ...positionAt(offset) }));
};

export function load(path: string): Loaded {
  let text = '';
  try {
    text = decode(path);
    const source = readSource(text);
    return { source, blocks: placesOf(text, source.passedOver) };
  } catch (error) {
    if (!(error instanceof ReadError))
      return { error: { message: systemMessage(error), line: 1, column: 1 }, blocks: [] };
    const hasNoDiagram = error instanceof NoDiagram;
    return {
      error: { message: error.message, ...positionFinder(text)(error.offset) },
      hasNoDiagram,
      blocks: hasNoDiagram ? placesOf(text, error.passedOver) : [],
    };
  }
}

/** Names come from the file, so they must not be able to steer the terminal. */
export const printedLine = (text: string): string => `${text.replace(/\p{Cc}/gu, ' ')}\n`;

export const reportLine = (path: string, { line, column }: Position, severity: string, message: string): string =>
  printedLine(`${path}:${line}:${column}: ${severity}: ${message}`);
