import { expect } from '@playwright/test';
import { workload } from '../bench/workloads.ts';
import { test } from './editor.ts';

const looped =
  'sequenceDiagram\nA->>B: first\nloop often\nA->>B: Café\nC->>B: inner\nB->>A: done\nB->>C: done\nend\nA->>C: last\n';

test('the palette runs commands, picks up tools and opens recent documents', async ({ editor, page }) => {
  const run = async (words) => {
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox', { name: 'Command' }).fill(words);
    await page.keyboard.press('Enter');
  };
  await editor.drop('looped.mmd', looped);
  await run('state mach');
  await expect(page.getByRole('dialog')).toHaveAccessibleName(/State machine/);
  await page.keyboard.press('Escape');
  await run('coregion');
  await expect(editor.button('Coregion')).toHaveAttribute('aria-pressed', 'true');
  await expect(editor.canvas).toBeFocused();
  await page.keyboard.press('Control+k');
  await page.getByRole('option', { name: /registration-race/ }).click();
  await expect(editor.label('Proxy')).toBeVisible();
});

test('a fold hides rows but not findings, changes no text, and opens for a match', async ({ editor, page }) => {
  await editor.drop('looped.mmd', looped);
  await editor.click('loop');
  await editor.button('Fold').click();
  await expect(editor.label('inner')).toBeHidden();
  await expect(editor.label('folded, with 4 messages')).toBeVisible();
  await expect(editor.label('1')).toBeVisible();
  await editor.click('last');
  await page.keyboard.press('Delete');
  expect(await editor.text()).toBe(looped.replace('A->>C: last\n', ''));
  await expect(editor.label('inner')).toBeHidden();
  await page.keyboard.press('Control+f');
  await page.getByRole('search').getByRole('textbox').fill('CAFE');
  await expect(page.getByRole('search')).toContainText('1 of 1');
  await expect(editor.label('Café')).toBeVisible();
});

test('search follows a graph into its charts', async ({ editor, page }) => {
  await editor.example('RMTP2 multicast');
  await editor.button('Search the diagram').click();
  await page.getByRole('search').getByRole('textbox').fill('retransmit');
  await expect(editor.label('Retransmit')).toBeVisible();
  await expect(page.getByRole('navigation', { name: 'Breadcrumb' })).toHaveText('RMTP2HackIncomplete');
});

test('a long chart has a minimap, and Home and End', async ({ editor, page }) => {
  await expect(page.locator('.minimap')).toBeHidden();
  await editor.drop('long.mpr', workload('chart', 1000));
  await page.locator('.minimap').click();
  await expect(editor.label('m500')).toBeInViewport();
  await editor.canvas.focus();
  await page.keyboard.press('End');
  await expect(editor.label('m999')).toBeInViewport();
  await page.keyboard.press('Home');
  await expect(editor.label('m0')).toBeInViewport();
});

test('the page can run no inline script and make no connection', async ({ browser, baseURL }) => {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await page.goto(baseURL);
  const outcome = await page.evaluate(async () => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    return [
      window.ran,
      await fetch('icon.svg').then(
        () => 'fetched',
        () => 'refused',
      ),
    ];
  });
  expect(outcome).toEqual([undefined, 'refused']);
  await page.close();
});
