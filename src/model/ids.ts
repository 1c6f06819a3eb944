/** Names one element for as long as a document is open. Ids are never saved. */
export type Id = number;

let lastId = 0;

export const newId = (): Id => ++lastId;

/** Continues after an id that another thread gave out, so that both can add to one document. */
export const continueIdsAfter = (id: Id): void => void (lastId = Math.max(lastId, id));
