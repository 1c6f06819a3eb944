import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { chart, Editor } from './editor.ts';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

const sources = {
  // The site is built already, and other tests are being served from it.
  'the file of npm pack': (folder) =>
    join(folder, run('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder).split('\n').at(-1)),
  'a git URL': (folder) => {
    const repository = join(folder, 'repository');
    const made = ['.git', 'node_modules', 'dist', 'test-results'];
    for (const path of readdirSync('.').filter((name) => !made.includes(name)))
      cpSync(path, join(repository, path), { recursive: true });
    run(repository, 'git', 'init');
    run(repository, 'git', 'add', '.');
    run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '-m', 'Snapshot');
    return `git+${pathToFileURL(repository)}`;
  },
};

async function statusOf({ hostname, port }, path, headers) {
  const [response] = await once(get({ hostname, port, path, headers }), 'response');
  return response.resume().statusCode;
}

for (const [name, make] of Object.entries(sources)) {
  test(`installs from ${name}, and then checks, renders, reports and opens`, async ({ page }) => {
    test.setTimeout(300_000);
    const folder = mkdtempSync(join(tmpdir(), 'mscope-install-'));
    run(folder, 'npm', 'install', '--global', '--prefix', folder, '--no-audit', '--no-fund', make(folder));
    const bin = join(folder, 'bin/mscope');
    const mscope = (...args) => spawnSync(bin, args, { cwd: folder, encoding: 'utf8' });
    writeFileSync(
      join(folder, 'racy.mpr'),
      `/* </script> $& */\n${chart(['A', 'B', 'C'], ['A', 'B', 'x'], ['C', 'B', 'y'])}`,
    );
    writeFileSync(join(folder, 'other.mpr'), 'private');
    expect(mscope('check', 'racy.mpr')).toMatchObject({ status: 1, stdout: expect.stringContaining('[race]') });
    expect(mscope('render', 'racy.mpr', '--view', 'architecture').stdout).toMatch(/^<svg/);
    expect(mscope('report', 'racy.mpr').stdout).toContain('Race on B');
    expect(mscope('open', 'missing.mpr')).toMatchObject({ status: 2, stderr: expect.stringContaining('no such file') });

    const server = spawn(bin, ['open', 'racy.mpr', '--port', '0'], { cwd: folder });
    try {
      const address = new URL(String((await once(server.stdout, 'data'))[0]));
      expect(address.hostname).toBe('127.0.0.1');
      await page.goto(address.href);
      const editor = new Editor(page);
      await expect(editor.findings).toHaveText(/Race on B/);
      await editor.addLifelines('Added');
      await page.reload();
      await expect(editor.label('Added')).toBeVisible();
      const { pathname } = address;
      for (const path of [
        '/',
        '/racy.mpr',
        `${pathname}other.mpr`,
        `${pathname}../cli/mscope.js`,
        `${pathname}%2e%2e/%2e%2e/package.json`,
      ])
        expect(await statusOf(address, path), path).toBe(404);
      expect(await statusOf(address, pathname, { host: 'elsewhere.test' })).toBe(404);
    } finally {
      server.kill();
      rmSync(folder, { recursive: true });
    }
  });
}
