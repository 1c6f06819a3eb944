import type { Offer } from '../../fixes/offer';
import { offered } from '../../fixes/verdict';
import { canHold } from '../../fixes/writable';
import type { DocumentSource } from '../../formats';

export const noFix = 'None of the usual fixes removes this and can be written in this file.';

export const writable = (source: DocumentSource, offers: readonly Offer[]): readonly Offer[] =>
  offers.filter((offer) => canHold(source, offered(source.document, offer)));
