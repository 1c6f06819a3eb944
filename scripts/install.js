// Installs what is missing: the packages, and with --browser a Chromium for the tests.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { findChromium } from './chromium.js';

const run = (command) => execSync(command, { stdio: 'inherit' });
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own record of an install just before it writes the lock file.
if (changedAt('node_modules/.package-lock.json') + 5000 < changedAt('package-lock.json'))
  // A global install from git builds here too, and passes its own flags on.
  run('npm ci --include=dev --ignore-scripts --global=false --location=project --no-audit --no-fund');

if (process.argv.includes('--browser') && !findChromium()) {
  const { chromium } = await import('@playwright/test');
  const asDebianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  if (!existsSync(chromium.executablePath())) {
    run(
      asDebianRoot
        ? 'apt-get update && apt-get install -y chromium fonts-liberation'
        : 'npx playwright install chromium',
    );
  }
}
