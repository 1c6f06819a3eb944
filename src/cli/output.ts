import { once } from 'node:events';
import { painted, takesColour } from './colour';
import { hideProgress } from './progress';

/** In characters. A string of twice this would get memory pages of its own from V8, which is slow. */
const chunkSize = 1 << 15;

// eslint-disable-next-line no-control-regex -- As ranges, they are found several times faster than by `\p{Cc}`.
const steering = /[\0-\x08\x0e-\x1f\x7f-\x9f]/g;

/** Spells out the control characters that could steer a terminal. In JSON that changes no value. */
export const harmless = (text: string): string =>
  text.replace(steering, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Writes to standard output in chunks, so that a huge report is never held whole. Even a pipe may end in a terminal. */
export class Output {
  private chunk = '';
  private readonly isPainted: boolean;

  /** Each part of a text report is whole lines. */
  constructor(isTextReport = false) {
    this.isPainted = isTextReport && takesColour(process.stdout);
  }

  async write(parts: Iterable<string>): Promise<void> {
    for (const part of parts) {
      this.chunk += part;
      if (this.chunk.length >= chunkSize) await this.flush();
    }
    // Someone is watching.
    if (process.stdout.isTTY && this.chunk.endsWith('\n')) await this.flush();
  }

  async flush(): Promise<void> {
    const text = harmless(this.chunk);
    this.chunk = '';
    hideProgress();
    if (!process.stdout.write(this.isPainted ? painted(text) : text)) await once(process.stdout, 'drain');
  }
}

export async function writeOut(parts: Iterable<string>): Promise<void> {
  const output = new Output();
  await output.write(parts);
  await output.flush();
}

export const exitCodes = { clean: 0, findings: 1, unreadable: 2, gaveUp: 3 } as const;
