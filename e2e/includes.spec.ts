import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './editor.ts';

const main = '@startuml\nTill -> Bank : pay\n!include ../parts/réponse 1.iuml\nBank -> Till : done\n@enduml\n';
const files = {
  'flows/pay.puml': main,
  'parts/réponse 1.iuml': '\uFEFFBank -> Ledger : post\r\n!include more.iuml\r\n',
  'parts/more.iuml': 'Ledger -> Bank : posted\n',
  'other/more.iuml': 'Ledger -> Bank : wrong\n',
};

function folderWith(texts, name = 'project') {
  const folder = test.info().outputPath(name);
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function choose(editor, button, paths) {
  const [chooser] = await Promise.all([editor.page.waitForEvent('filechooser'), editor.button(button).click()]);
  await chooser.setFiles(paths);
}

const barOf = (page) => page.getByRole('region', { name: 'Included files' });

test('the editor asks for each missing file, and keeps it through undo, a reload and in a second tab', async ({
  editor,
  page,
  context,
}) => {
  const folder = folderWith(files);
  await editor.drop('pay.puml', main);
  await expect(barOf(page)).toContainText('includes ../parts/réponse 1.iuml');
  await expect(editor.findings).toContainText('Statement not read');
  await editor.click('done', { clickCount: 2 });
  await editor.name('paid');

  await choose(editor, 'Choose files…', join(folder, 'flows/pay.puml'));
  await expect(page.getByText('has none of the files')).toBeVisible();
  await choose(editor, 'Choose files…', join(folder, 'parts/réponse 1.iuml'));
  await expect(barOf(page)).toContainText('includes ../parts/more.iuml');
  await choose(editor, 'Choose files…', join(folder, 'parts/more.iuml'));
  await expect(editor.label('posted')).toBeVisible();
  await expect(editor.clean).toBeVisible();

  await page.keyboard.press('Control+z');
  await expect(editor.label('done')).toBeVisible();
  await expect(editor.label('posted')).toBeVisible();
  await page.reload();
  await expect(editor.label('posted')).toBeVisible();
  expect(await editor.text()).toBe(main);
  const second = await context.newPage();
  await second.goto('./');
  await expect(second.locator('.stage .canvas').getByText('posted')).toBeVisible();
});

test('a folder gives all includes at once, and choosing it again updates them', async ({ editor, page }) => {
  await editor.drop('pay.puml', main);
  await choose(editor, 'Choose the folder…', folderWith(files));
  await expect(editor.label('posted')).toBeVisible();
  await expect(barOf(page)).toContainText('keeps its own copy');
  await choose(editor, 'Choose the folder…', folderWith({ 'parts/more.iuml': 'Ledger -> Bank : booked\n' }));
  await expect(editor.label('booked')).toBeVisible();

  await editor.click('booked', { clickCount: 2 });
  await editor.name('changed');
  await expect(page.getByText(/a macro, a variable, an include/).first()).toBeVisible();
  await page.keyboard.press('Escape');
  expect(await editor.text()).toBe(main);

  await editor.click('done', { clickCount: 2 });
  await editor.name('paid');
  await expect(editor.label('paid')).toBeVisible();
  expect(await editor.text()).toBe(main.replace('done', 'paid'));

  await editor.drop('other.puml', main);
  await expect(barOf(page)).toContainText('does not have');
  await editor.button('Hide').click();
  await expect(barOf(page)).toBeHidden();
});

test('mscope open brings the includes along', async ({ browser }) => {
  const path = join(folderWith({ ...files, '.git/HEAD': '' }), 'flows/pay.puml');
  const server = spawn(process.execPath, ['dist/cli/mscope.js', 'open', path, '--no-browser']);
  const page = await browser.newPage();
  try {
    const [address] = await once(server.stdout, 'data');
    await page.goto(String(address).trim());
    await expect(page.locator('.stage .canvas').getByText('posted')).toBeVisible();
  } finally {
    await page.close();
    server.kill();
  }
});

const mscope = (...words) =>
  execFileSync(process.execPath, ['dist/cli/mscope.js', ...words], { encoding: 'utf8', stdio: 'pipe' });
const check = (path) => mscope('check', path, '--fail-on', 'never');

test('the command line includes only from the repository, and through no link out of it', () => {
  const outside = folderWith({ 'secret.iuml': 'A -> B : secret\n' }, 'outside');
  const folder = folderWith({ ...files, '.git/config': 'A -> B : secret\n' });
  expect(check(folder)).not.toContain('unread-statement');
  expect(mscope('convert', join(folder, 'flows/pay.puml'), '--to', 'mermaid')).toContain('posted');

  symlinkSync(outside, join(folder, 'link'));
  for (const name of ['../outside/secret.iuml', join(outside, 'secret.iuml'), 'link/secret.iuml', '.git/config']) {
    const path = join(folder, 'leak.puml');
    writeFileSync(path, `@startuml\nA -> B : open\n!include ${name}\n@enduml\n`);
    expect(check(path)).toContain('unread-statement');
    expect(mscope('convert', path, '--to', 'mermaid')).not.toContain(': secret');
  }
});
