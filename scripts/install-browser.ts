// Installs a Chromium for the tests and the benchmark, if there is none.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from './chromium';

if (!findChromium() && !existsSync(chromium.executablePath())) {
  const asDebianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  execSync(
    asDebianRoot ? 'apt-get update && apt-get install -y chromium fonts-liberation' : 'npx playwright install chromium',
    { stdio: 'inherit' },
  );
}
