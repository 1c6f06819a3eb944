import { readSource } from '../../formats';
import { includeKept, includePath, isTheme, type KeptIncludes } from '../../formats/includes';
import { ReadError } from '../../formats/source';
import { limits } from '../../model/limits';
import { reread } from '../state/edit';
import '../state/every-language';
import { editor, notify, setEditor } from '../state/store';
import { autosave, useFile } from './autosave';
import { withDialog } from './documents';

// The page cannot open files by itself, so the user chooses the included ones, and the document keeps copies.

/** The paths that reading the text asks for. */
function wantedPaths(text: string, kept: KeptIncludes): string[] {
  const wanted = new Set<string>();
  const find = includeKept(kept);
  try {
    readSource(text, undefined, {
      include(name, from) {
        wanted.add(includePath(name, from));
        return find(name, from);
      },
    });
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
  }
  return [...wanted];
}

export function includesIn(text: string, kept: KeptIncludes = {}): { found: string[]; missing: string[] } {
  const wanted = wantedPaths(text, kept);
  return {
    found: wanted.filter((path) => Object.hasOwn(kept, path)),
    missing: wanted.filter((path) => !Object.hasOwn(kept, path) && !isTheme(path)),
  };
}

/** The model on screen may have been read with other includes: before a choice, in another tab, or in an undo step. */
export function catchUpWithIncludes(): void {
  const { text, source } = editor();
  if (source.options?.include !== includeKept(useFile.getState().includes)) setEditor(reread(text, source));
}

const placeOf = (file: File): string => file.webkitRelativePath || file.name;

/** Where the document is among the files of a folder. Its text tells it from its namesakes. */
async function homeAmong(files: readonly File[]): Promise<string | undefined> {
  const { name, safeText } = useFile.getState();
  const namesakes = files.filter((file) => file.name === name && file.webkitRelativePath);
  const lines = (text = ''): string => text.trim().replace(/\r\n?/g, '\n');
  for (const file of namesakes)
    if ([lines(editor().text), lines(safeText)].includes(lines(await file.text()))) return placeOf(file);
  return namesakes.length === 1 ? placeOf(namesakes[0]) : undefined;
}

/** With no home to start from, it is the one file that shares the longest end of the path. */
function fileFor(path: string, files: readonly File[], home: string | undefined): File | undefined {
  if (home !== undefined) {
    const places = [includePath(path, home), includePath(path, home.replace(/\/.*/s, '/'))];
    return places.flatMap((place) => files.filter((file) => placeOf(file) === place)).at(0);
  }
  for (const steps = path.split('/'); steps.length > 0; steps.shift()) {
    const fitting = files.filter((file) => `/${placeOf(file)}`.endsWith(`/${steps.join('/')}`));
    if (fitting.length > 0) return fitting.length === 1 ? fitting[0] : undefined;
  }
  return undefined;
}

/** Keeps those of the files that the document includes, directly or not. */
async function takeIncludes(files: readonly File[]): Promise<void> {
  const { id, includes } = useFile.getState();
  const { text } = editor();
  const home = await homeAmong(files);
  const tried = new Set<string>();
  const taken = new Set<File>();
  let kept = includes ?? {};
  for (;;) {
    const paths = wantedPaths(text, kept).filter((path) => !tried.has(path));
    if (paths.length === 0) break;
    // A file that fits two paths by its name alone goes to the one that is missing.
    paths.sort((one, other) => Number(Object.hasOwn(kept, one)) - Number(Object.hasOwn(kept, other)));
    for (const path of paths) {
      tried.add(path);
      const file = fileFor(path, files, home);
      if (!file || file.size > limits.characters || (home === undefined && taken.has(file))) continue;
      taken.add(file);
      kept = { ...kept, [path]: await file.text() };
    }
  }
  if (useFile.getState().id !== id) return;
  if (taken.size === 0) return notify('What you chose has none of the files that this document includes.');
  useFile.setState({ includes: kept });
  autosave();
  notify(`The document now keeps a copy of ${[...taken].map(({ name }) => name).join(', ')}.`);
}

export const chooseIncludes = (): Promise<void> =>
  withDialog('opened', async () => {
    const { fileOpen } = await import('browser-fs-access');
    await takeIncludes(await fileOpen({ multiple: true }));
  });

export const chooseFolder = (): Promise<void> =>
  withDialog('opened', async () => {
    const { directoryOpen } = await import('browser-fs-access');
    const isForeign = (name: string): boolean => name === '.git' || name === 'node_modules';
    const entries = await directoryOpen({ recursive: true, skipDirectory: ({ name }) => isForeign(name) });
    await takeIncludes(entries.filter((entry) => entry instanceof File));
  });
