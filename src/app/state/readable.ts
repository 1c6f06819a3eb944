import { positionFinder } from '../../formats/source';
import { editor, notify } from './store';

/**
 * While the text has an error, the model is an older version of it, which must not leave the editor as the document.
 * Returns false, having told the user why they cannot do `deed` yet, if that is so.
 */
export function requireReadable(deed: string): boolean {
  const { text, error } = editor();
  if (!error) return true;
  const { line } = positionFinder(text)(error.offset);
  notify(`The text has an error on line ${line}. Correct it or undo it before you ${deed}.`);
  return false;
}
