import { once } from 'node:events';

const chunkSize = 1 << 16;

/** Writes to standard output in chunks, so that a huge report is never held whole. */
export async function writeOut(parts: Iterable<string>): Promise<void> {
  let chunk = '';
  for (const part of parts) {
    chunk += part;
    if (chunk.length < chunkSize) continue;
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
    chunk = '';
  }
  process.stdout.write(chunk);
}

export const exitCodes = { clean: 0, findings: 1, unreadable: 2, gaveUp: 3 } as const;
