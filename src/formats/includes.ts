/** A file that a diagram includes. `path` tells files apart, and comes back as `from` for the file's own includes. */
export interface IncludedFile {
  readonly path: string;
  readonly text: string;
}

/** Finds the file that an include names, from an included file or else from the document. Undefined if there is none. */
export type Include = (name: string, from?: string) => IncludedFile | undefined;
