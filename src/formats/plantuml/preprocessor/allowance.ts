/** Says why a statement cannot be expanded. */
export class Fault extends Error {
  /** The included file and line at fault, if it is not the document. */
  place: string | undefined;
}

/** A fault after which nothing more of the diagram is expanded. */
export class OverLimit extends Fault {}

/** For each diagram. docs/includes.md lists them for users. */
export const expansionLimits = { includeDepth: 32, depth: 300, steps: 200_000, characters: 20_000_000 } as const;

/** Counts what expanding one diagram costs. */
export class Allowance {
  private steps = 0;
  private characters = 0;
  private depth = 0;

  step(): void {
    if (++this.steps > expansionLimits.steps)
      throw new OverLimit(`This takes more than the limit of ${expansionLimits.steps} steps to expand.`);
  }

  /** Counts a text that is read or made. */
  text(text: string): string {
    this.characters += text.length;
    if (this.characters > expansionLimits.characters)
      throw new OverLimit(`This expands to more than the limit of ${expansionLimits.characters / 1e6} MB.`);
    return text;
  }

  nested<Result>(work: () => Result): Result {
    try {
      if (++this.depth > expansionLimits.depth)
        throw new OverLimit(`Calls, blocks and brackets nest deeper here than the limit of ${expansionLimits.depth}.`);
      return work();
    } finally {
      this.depth--;
    }
  }
}
