import type { Offer } from '../../fixes/offer';
import { offered } from '../../fixes/verdict';
import { languageOf, updateSource, type DocumentSource } from '../../formats';
import { attempt } from '../../model/rules';
import { carrySettings } from '../../model/setting-edits';

export const noFix = 'None of the usual fixes removes this and can be written in this file.';

/** The offers that the text can hold. A coregion, for one, has no spelling outside Z.120, which can say them all. */
export function writable(source: DocumentSource, offers: readonly Offer[]): readonly Offer[] {
  if (languageOf(source).id === 'z120') return offers;
  const { document } = source;
  return offers.filter((offer) =>
    attempt(() => updateSource(source, carrySettings(document, offered(document, offer)))),
  );
}
