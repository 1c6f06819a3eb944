import type { Finding } from '../checks/check';
import { withAcceptance, withoutAcceptance } from '../model/acceptances';
import type { Document } from '../model/document';
import type { Accepted } from './results';

export const accept = (document: Document, { element, check, overtaken }: Finding, reason: string): Document =>
  withAcceptance(document, { element, check, overtaken, reason });

export const reopen = (document: Document, { acceptance }: Accepted): Document =>
  withoutAcceptance(document, acceptance);

/** A fault in an annotation is mended there. */
export const isAcceptable = ({ annotation }: Finding): boolean => annotation === undefined;
