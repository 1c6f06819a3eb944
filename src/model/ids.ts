/** Names one element for as long as a document is open. Ids are never saved. */
export type Id = number;

let lastId = 0;

export const newId = (): Id => ++lastId;
