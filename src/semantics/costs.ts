/**
 * What each kind of work takes from a `Budget`, in states. The ratios are rough, and serve one end: a budget runs out
 * after about the same time and memory, whichever work uses it up.
 */
export const costs = {
  /** Storing a state of a search, and expanding it. */
  state: 1,
  /** Building a small object that outlives the step, such as an open link or an arc's target. */
  record: 1 / 2,
  /** Following one edge, or copying one item of a state. */
  step: 1 / 4,
  /** Looking one item up in a table. */
  lookup: 1 / 8,
  /** Comparing two sets of lifelines, or passing one event in a scan. */
  comparison: 1 / 16,
  /** Testing whether two operands of a parallel block are independent. */
  operandPair: 1 / 32,
  /** Passing one node of a set that is already built. */
  member: 1 / 64,
  /** Hashing and storing one character of a state's key. */
  keyCharacter: 1 / 100,
  /** Reading one entry of a vector clock. */
  clockEntry: 1 / 256,
} as const;
