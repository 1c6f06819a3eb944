/** Names one element for as long as a document is open. Ids are never saved. */
export type Id = number;

let lastId = 0;

export const newId = (): Id => ++lastId;

/**
 * For a thread that adds to another's document. It goes on counting from a random point far above the other's ids.
 * Two such threads that make a million ids each share one with a chance below one in two billion.
 */
export function startOwnIdRange(): void {
  lastId = 2 ** 40 + Math.floor(Math.random() * 2 ** 52);
}
