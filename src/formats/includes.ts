/** A file that a diagram includes. `path` tells files apart, and comes back as `from` for the file's own includes. */
export interface IncludedFile {
  readonly path: string;
  readonly text: string;
}

/** Finds the file that an include names, from an included file or else from the document. Undefined if there is none. */
export type Include = (name: string, from?: string) => IncludedFile | undefined;

/** The included texts that travel with a document, by their `includePath`. */
export type KeptIncludes = Readonly<Record<string, string>>;

/** Where an include leads, seen from the document's folder. */
export function includePath(name: string, from = ''): string {
  const steps = name.split(/[/\\]/);
  const path: string[] = [];
  for (const step of steps[0] === '' ? steps : [...from.split('/').slice(0, -1), ...steps]) {
    if (step === '..' && path.length > 0 && path.at(-1) !== '..') path.pop();
    else if (step !== '.') path.push(step);
  }
  return path.join('/');
}

/** Whether the name is one that PlantUML gives to files of styling alone. */
export const isTheme = (name: string): boolean => /\.(?:skin|style|css)$|(?:^|\/)puml-theme-[^/]*$/i.test(name);

const resolvers = new WeakMap<KeptIncludes, Include>();
const none: KeptIncludes = {};

/** The same texts give the same resolver, so that a source tells which it was read with. */
export function includeKept(kept = none): Include {
  const include: Include =
    resolvers.get(kept) ??
    ((name, from) => {
      const path = includePath(name, from);
      return Object.hasOwn(kept, path) ? { path, text: kept[path] } : undefined;
    });
  resolvers.set(kept, include);
  return include;
}
