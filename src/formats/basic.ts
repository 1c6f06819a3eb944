// What needs only Z.120. The editor's first paint takes this, and loads the other languages after it.
import { defaultArchitecture, type Document, type Expression } from '../model/document';
import { limits } from '../model/limits';
import { diagramFinder } from '../model/references';
import { checkFormat } from './annotations';
import { memoryOf } from './memory';
import { isEqual } from './reprint';
import { ReadError, type Source, type Written } from './source';
import { printZ120 } from './z120/print';
import { readReferenceText, readZ120, type Habits } from './z120/read';
import { reduceToZ120 } from './z120/reduce';

export const emptySource: Source<Habits> = {
  text: '',
  document: { architecture: defaultArchitecture, diagrams: [] },
  statements: [],
  habits: new Map(),
};

export const tooLarge = (): ReadError =>
  new ReadError(`This file is larger than the limit of ${limits.characters / 1e6} MB.`, 0);

/** The offset of the first character that shows a text was not UTF-8, or -1. */
export const undecodableAt = (text: string): number => text.search(/[\0\uFFFD]/);

const plainHead = /^\s*(?:\/\*(?:[^*]|\*(?!\/))*\*\/\s*)*msc(?:document)?\s+[\w.]+\s*;/i;

/** Whether a text is Z.120 from its first statement on, so that no other reader need look at it. */
export const isPlainZ120 = (text: string): boolean =>
  plainHead.test(text.slice(0, 5000)) && text.length <= limits.characters && undecodableAt(text) < 0;

export function readAsZ120(text: string, previous?: Source): Source<Habits> {
  checkFormat(text);
  return readZ120(text, previous && memoryOf(previous, text));
}

/** Where printing changed nothing, the edit's own objects stay, with all that is cached on them. */
export const withDocument = <Printed extends Source>(printed: Printed, document: Document): Printed =>
  isEqual(printed.document, document) ? { ...printed, document } : printed;

export const updateZ120 = (source: Source<Habits>, document: Document): Source<Habits> =>
  withDocument(printZ120(source, document), document);

export const sourceFor = (document: Document): Source<Habits> => updateZ120(emptySource, document);

export function writeZ120(whole: Document): Written {
  const { document, lost } = reduceToZ120(whole);
  return { text: sourceFor(document).text, lost };
}

/** What a user types into a reference: an expression such as `A par B`, or else just a name, spaces and all. */
export function readReference(text: string, document: Document): Expression {
  try {
    if (!diagramFinder(document)(text)) return readReferenceText(text);
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
  }
  return { kind: 'name', name: text };
}
