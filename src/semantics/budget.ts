/** Thrown when an analysis stops short of an answer. The message says why. */
export class GaveUp extends Error {}

const progressInterval = 50_000;

/** Counts states rather than seconds, so that results repeat. */
export class Budget {
  spent = 0;
  private nextProgress = progressInterval;

  constructor(
    public limit: number,
    private readonly onProgress?: (spent: number) => void,
  ) {}

  /** A budget of its own for a part of the work, which reports progress like this one. */
  share(limit: number): Budget {
    return new Budget(limit, this.onProgress);
  }

  /** Lets work go on that is bounded in some other way. */
  lift(): void {
    this.limit = Infinity;
  }

  spend(states = 1): void {
    this.spent += states;
    if (this.spent > this.limit)
      throw new GaveUp(`it stopped at its budget of ${this.limit.toLocaleString('en')} states`);
    if (this.spent < this.nextProgress) return;
    this.nextProgress = this.spent + progressInterval;
    this.onProgress?.(this.spent);
  }
}

/** The answer, or nothing if the analysis gave up. */
export function ifDecided<Answer>(analyse: () => Answer): Answer | undefined {
  try {
    return analyse();
  } catch (error) {
    if (error instanceof GaveUp) return undefined;
    throw error;
  }
}
