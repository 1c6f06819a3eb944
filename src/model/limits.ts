/** Input past these sizes is refused. docs/files.md lists them for users. */
export const limits = {
  characters: 50_000_000,
  elements: 1_000_000,
  lifelines: 1_000,
  coregionEvents: 2_000,
  nesting: 100,
  /** After “at most”, in a rule or in faults. */
  count: 1_000,
} as const;
