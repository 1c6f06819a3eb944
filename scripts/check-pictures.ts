// Writes docs/gallery.md, its pictures and the README's picture, with the built command line.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';
import type { Check } from '../src/checks/check';

const { module } = await runnerImport<{ checks: Check[] }>('./src/analysis/checks.ts', { configFile: false });
const checks = module.checks.toSorted((one, other) => one.title.localeCompare(other.title));

function render(...words: string[]): void {
  execFileSync(process.execPath, ['dist/cli/mscope.js', 'render', ...words]);
}

render('docs/checkout.mmd', '-o', 'docs/checkout.svg');
rmSync('docs/gallery', { recursive: true, force: true });
mkdirSync('docs/gallery');
const sections = checks.map(({ id: check, title, description, advice, example }) => {
  const path = `src/checks/${check}/example.${example.extension}`;
  render(path, '--checks', check, '-o', `docs/gallery/${check}.svg`);
  return `## ${title}\n\n[\`${check}\`](../${path}). ${description} ${advice}\n\n![An example of ${check}](gallery/${check}.svg)\n`;
});
const head =
  '# Each check with a picture\n\n`npm run docs` writes this page from the checks in `src/checks/`. [Checks](checks.md) has the exact rules.\n';
writeFileSync('docs/gallery.md', [head, ...sections].join('\n'));
