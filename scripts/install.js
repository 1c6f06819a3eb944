// Installs the packages if they are missing. It is JavaScript because it runs before anything that runs TypeScript.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own record of an install just before it writes the lock file.
if (changedAt('node_modules/.package-lock.json') + 5000 < changedAt('package-lock.json'))
  // A global install from git builds here too, and passes its own flags on.
  execSync('npm ci --include=dev --ignore-scripts --global=false --location=project --no-audit --no-fund', {
    stdio: 'inherit',
  });
