import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The browser named by CHROMIUM_PATH or found on PATH. Without either, Playwright uses its own. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  return (
    process.env.CHROMIUM_PATH || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}
