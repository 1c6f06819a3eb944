import { languageOf, updateSource, type DocumentSource } from '../formats';
import type { Document } from '../model/document';
import { carrySettings } from '../model/setting-edits';
import { attempt } from '../model/well-formed';

/** Whether a text can hold a fixed document. A coregion, for one, has no spelling outside Z.120, which can say all. */
export const canHold = (source: DocumentSource, fixed: Document): boolean =>
  languageOf(source).id === 'z120' ||
  attempt(() => updateSource(source, carrySettings(source.document, fixed))) !== undefined;
