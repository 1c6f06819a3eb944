import { ReadError, ReadErrors, type Source } from './source';
import type { Span } from './syntax';

/** Past this many faulty annotations, the file is refused as a whole. Each costs one more reading. */
const mostRereadings = 20;

/** The errors that an earlier reading found in a stretch. */
export type Faults = (span: Span) => ReadError[];

/** An error that only shows once all diagrams are read, as in an annotation. */
export class LateError extends ReadError {}

/** Runs the step that joins a file's diagrams. */
export function lately<Result>(join: () => Result): Result {
  try {
    return join();
  } catch (error) {
    throw error instanceof ReadError ? new LateError(error.message, error.offset) : error;
  }
}

/**
 * Reads a text again after each late error, so that the reader can leave out the diagram that has it. One that stands
 * in no diagram concerns them all, and is thrown. So are the errors of a text that has no good diagram.
 */
export function readAroundErrors<Habits>(read: (faults: Faults) => Source<Habits>): Source<Habits> {
  const late: ReadError[] = [];
  for (;;) {
    try {
      const source = read(({ start, end }) => late.filter(({ offset }) => start <= offset && offset < end));
      if (!source.errors?.length) return { ...source, errors: undefined };
      const errors = source.errors.toSorted((one, other) => one.offset - other.offset);
      if (source.document.diagrams.length === 0) throw new ReadErrors(errors);
      return { ...source, errors };
    } catch (error) {
      if (!(error instanceof LateError)) throw error;
      if (late.some(({ offset }) => offset === error.offset) || late.length === mostRereadings)
        throw new ReadErrors(late);
      late.push(error);
    }
  }
}
