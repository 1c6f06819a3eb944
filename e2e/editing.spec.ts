import { expect } from '@playwright/test';
import { chart, test } from './editor';

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);

async function command(page, query) {
  await page.keyboard.press('Control+k');
  await page.getByPlaceholder('Type a command').fill(query);
  await page.locator('dialog').getByRole('option').first().click();
}

test('draws on without Enter, clear of the selection bar, and copies past selected text', async ({
  editor,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.setViewportSize({ width: 1366, height: 650 });
  await editor.drop('three.mpr', chart(['A', 'B', 'C']));
  await editor.drag(await editor.on('A', 60), await editor.on('B', 60));
  await page.keyboard.type('a label that widens its columns a lot');
  await editor.send('B', 'C', 120, 'next');
  expect(await editor.statements()).toContain('B: out next to C;');

  await editor.drop('long.mpr', chart(['A', 'B'], ...Array.from({ length: 30 }, (_, at) => ['A', 'B', `m${at}`])));
  await editor.canvas.focus();
  await page.keyboard.press('m');
  await expect(page.locator('.key-cursor')).toBeInViewport();
  for (const key of ['Enter', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await editor.name('low');
  const { y } = await editor.centre('low');
  expect((await page.locator('.inspector').boundingBox()).y - y).toBeGreaterThan(70);

  await page.getByRole('heading', { name: 'Findings' }).dblclick();
  await editor.click('low');
  await page.keyboard.press('Control+c');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('out low to B');
});

test('deletes a first operand, and keeps keys and pastes from harming the document', async ({ editor, page }) => {
  await editor.drop('alt.mmd', 'sequenceDiagram\nalt one\nA->>B: x\nelse two\nA->>B: y\nend\n');
  await editor.click(editor.label('[one]'));
  await page.keyboard.press('Delete');
  await expect(editor.label('x')).toBeHidden();
  await expect(editor.label('[two]')).toBeVisible();

  await editor.button('Text').click();
  await page.getByLabel('Diagram text').press('Control+f');
  await page.keyboard.type('two');
  for (let count = 0; count < 5; count++) await page.keyboard.press('Control+z');
  await expect(page.getByPlaceholder('Find')).toHaveValue('');
  await expect(editor.label('x')).toBeHidden();

  await paste(page, chart(['C', 'D'], ['C', 'D', 'z']));
  await editor.button('Add to this document').click();
  const convert = editor.button('Convert to Z.120');
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const [ink, own, behind] = await convert.evaluate((button) => [
      getComputedStyle(button).color,
      getComputedStyle(button).backgroundColor,
      getComputedStyle(button.parentElement).backgroundColor,
    ]);
    expect(ink).not.toBe(own === 'rgba(0, 0, 0, 0)' ? behind : own);
  }
  await convert.click();
  await expect(page.locator('.diagrams .entry')).toHaveCount(2);
  await paste(page, 'sequenceDiagram\nE->>F: hello\nF-->>E: back');
  await editor.button('Add to this document').click();
  await expect(editor.label('hello')).toBeVisible();
  await expect(page.locator('.diagrams .entry')).toHaveCount(3);

  for (const name of ['bad.mpr', 'worse.mpr']) {
    await editor.drop(name, `msc ${name} ;;; (`);
    await expect(page.locator('.findings')).toHaveAttribute('data-running', 'false');
  }
});

test('offers in the palette what can be done', async ({ editor, page }) => {
  await expect(editor.findings).toHaveCount(1);
  await command(page, 'accept');
  await page.getByLabel('Why this is fine').fill('known');
  await page.keyboard.press('Enter');
  await expect(page.getByText('1 accepted')).toBeVisible();
  await command(page, 'channel token');
  await expect(page.getByLabel('Channels')).toHaveValue(/token/);
  for (const [query, name] of [
    ['add chart', 'Extra'],
    ['rename chart', 'Other'],
  ]) {
    await command(page, query);
    await page.getByLabel('Diagram name').fill(name);
    await page.keyboard.press('Enter');
    await expect(page.locator('.breadcrumb')).toHaveText(name);
  }
  expect(String(await editor.download(() => command(page, 'export report')))).toContain('<html');
  await command(page, 'gallery bad activity');
  await expect(page.locator('.file-state')).toContainText('bad-activity.bp');
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('option', { name: /^Save as/ })).toBeVisible();
  await expect(page.getByRole('option', { name: /^(Simulate|Architecture|Delete|Add a|Search|Channels)/ })).toHaveCount(
    0,
  );
});

test('follows role bindings and regions in a graph', async ({ editor, page }) => {
  await editor.drop(
    'bound.mpr',
    `msc Top; initial connect First;
/* mscope: bind Role = Player */
/* mscope: region Zone */
First: reference Main connect Done; Done: final; endmsc;
${chart(['Role', 'B'], ['Role', 'B', 'x'])}`,
  );
  await editor.click('Main');
  await editor.button('Roles…').click();
  const field = page.locator('dialog input:not([type])').first();
  await field.fill('dropped');
  await field.press('Escape');
  await expect(field).not.toHaveValue('dropped');
  await editor.button('Close').click();
  await editor.choose('Connect to', 'New chart');
  await editor.name('Second');
  await editor.choose('Regions', 'Join Zone');
  await page.getByLabel('Region', { exact: true }).fill('Danger');
  const text = await editor.text();
  expect(text.match(/region \w+/g)).toEqual(['region Danger', 'region Danger']);
  expect(text).toMatch(/msc Second;\s+Player: instance/);
});
