import { defaultArchitecture, type Document, type Expression } from '../model/document';
import { limits } from '../model/limits';
import { diagramFinder } from '../model/references';
import { memoryOf } from './memory';
import { ReadError, type Source } from './source';
import { printZ120 } from './z120/print';
import { type Habits, readReferenceText, readZ120 } from './z120/read';

export type DocumentSource = Source<Habits>;

export const emptySource: DocumentSource = {
  text: '',
  document: { architecture: defaultArchitecture, diagrams: [] },
  statements: [],
  habits: new Map(),
};

export const tooLarge = (): ReadError =>
  new ReadError(`This file is larger than the limit of ${limits.characters / 1e6} MB.`, 0);

/** Reads a text, or throws a `ReadError`. Elements that `previous` also had keep their ids. */
export function readSource(text: string, previous?: DocumentSource): DocumentSource {
  if (text.length > limits.characters) throw tooLarge();
  const undecodable = text.search(/[\0\uFFFD]/);
  if (undecodable >= 0)
    throw new ReadError('This is not UTF-8 text. Save the file as UTF-8 and open it again.', undecodable);
  return readZ120(text, previous && memoryOf(previous, text));
}

/** The source of an edited document, in which only the edit's own lines differ. Throws a `Refusal` otherwise. */
export const updateSource = (source: DocumentSource, document: Document): DocumentSource => printZ120(source, document);

export const sourceFor = (document: Document): DocumentSource => updateSource(emptySource, document);

/** What a user types into a reference: an expression such as `A par B`, or else just a name, spaces and all. */
export function readReference(text: string, document: Document): Expression {
  try {
    if (!diagramFinder(document)(text)) return readReferenceText(text);
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
  }
  return { kind: 'name', name: text };
}
