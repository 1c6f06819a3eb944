import { positionFinder } from '../../formats/source';
import { editor, notify, textErrors } from './store';

/**
 * While the text has an error, the model is an older version of it, which must not leave the editor as the document.
 * Returns false, having told the user why they cannot do `deed` yet, if that is so. A deed that speaks for the `whole`
 * file needs every diagram.
 */
export function requireReadable(deed: string, { whole = false } = {}): boolean {
  const { text, error } = editor();
  const first = whole ? textErrors(editor()).at(0) : error;
  if (!first) return true;
  const { line } = positionFinder(text)(first.offset);
  notify(`The text has an error on line ${line}. Correct it or undo it before you ${deed}.`);
  return false;
}
