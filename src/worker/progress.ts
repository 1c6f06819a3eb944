export interface Progress {
  readonly check: string;
  readonly states: number;
  /** What a search holds in memory, and how many states it adds in a second. */
  readonly bytes?: number;
  readonly rate: number;
}

const intervalMs = 150;

/** Passes on a few reports in a second, with their rate. The start of a job, which names no check, always passes. */
export function progressMeter(
  send: (progress: Progress) => void,
): (check: string, states: number, bytes?: number) => void {
  let last = { states: 0, at: performance.now() };
  return (check, states, bytes) => {
    const at = performance.now();
    if (check && at - last.at < intervalMs) return;
    const rate = (1000 * (states > last.states ? states - last.states : states)) / (at - last.at || 1);
    last = { states, at };
    send({ check, states, bytes, rate });
  };
}
