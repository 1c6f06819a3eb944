// Writes docs/gallery.md and its pictures from examples/checks/, with the built command line.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';

const { pageOf } = (await runnerImport('./src/app/gallery/pages.ts', { configFile: false })).module;
const pages = readdirSync('examples/checks')
  .map((name) => pageOf(`checks/${name}`, readFileSync(`examples/checks/${name}`, 'utf8')))
  .sort((one, other) => one.title.localeCompare(other.title));

rmSync('docs/gallery', { recursive: true, force: true });
mkdirSync('docs/gallery');
const sections = pages.map(({ path, check, title, paragraphs }) => {
  execFileSync(process.execPath, [
    'dist/cli/mscope.js',
    'render',
    `examples/${path}`,
    '--checks',
    check,
    '-o',
    `docs/gallery/${check}.svg`,
  ]);
  return `## ${title}\n\n[\`${check}\`](../examples/${path}). ${paragraphs.join(' ')}\n\n![An example of ${check}](gallery/${check}.svg)\n`;
});
const head =
  '# Each check with a picture\n\n`npm run docs` writes this page from `examples/checks/`. [Checks](checks.md) has the exact rules.\n';
writeFileSync('docs/gallery.md', [head, ...sections].join('\n'));
