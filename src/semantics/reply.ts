import { GaveUp } from './budget';

/** An answer, or why there is none. */
export type Reply<Answer> =
  { readonly answer: Answer; readonly reason?: undefined } | { readonly answer?: undefined; readonly reason: string };

export function reply<Answer>(ask: () => Answer | undefined): Reply<Answer> {
  try {
    const answer = ask();
    return answer === undefined ? { reason: 'the document has changed' } : { answer };
  } catch (error) {
    if (error instanceof GaveUp) return { reason: error.message };
    throw error;
  }
}
