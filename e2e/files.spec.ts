import { expect } from '@playwright/test';
import { workload } from '../bench/workloads.ts';
import { chart, test } from './editor.ts';

const twoSenders = chart(['A', 'B', 'C'], ['A', 'B', 'x'], ['C', 'B', 'y']);

async function typeAtLineEnd(editor, line, text) {
  const { page } = editor;
  if (!(await page.locator('.text-pane').count())) await editor.button('Text').click();
  await page.locator('.cm-line', { hasText: line }).click();
  await page.keyboard.press('End');
  await page.keyboard.type(text);
}

test('text and canvas edit one document, with one history and one selection', async ({ editor, page }) => {
  await editor.drop('both.mpr', twoSenders);
  await typeAtLineEnd(editor, 'in y from C', " B: action 'typed';");
  await expect(editor.label('typed')).toBeVisible();
  await editor.click('x', { clickCount: 2 });
  await editor.name('drawn');
  await expect(page.locator('.selected-statement')).toHaveText(['A: out drawn to B;', 'B: in drawn from A;']);
  await page.locator('.cm-line', { hasText: 'in y from C' }).click({ position: { x: 30, y: 8 } });
  await expect(editor.findings).toHaveAttribute('aria-current', 'true');
  await page.keyboard.press('Control+z');
  await expect(editor.label('x')).toBeVisible();
  await page.keyboard.press('Control+z');
  expect(await editor.text()).toBe(twoSenders);
});

test('half-typed text shows its error, keeps the diagram, and survives a reload', async ({ editor, page }) => {
  await editor.drop('half.mpr', twoSenders);
  await typeAtLineEnd(editor, 'in y from C', ' B: out z');
  await page.reload();
  await expect(page.locator('.text-bar')).toContainText('Line 8, column 25: Expected “to”');
  await expect(page.locator('.cm-content')).toContainText('B: out z');
  await editor.click('x');
  await page.keyboard.press('Delete');
  await expect(page.getByText('Correct it or undo it before drawing')).toBeVisible();
  await expect(editor.label('x')).toBeVisible();
});

test('opens by picker and by paste, keeps CRLF, and puts the earlier document away', async ({ editor, page }) => {
  const windowsText = twoSenders.replaceAll('\n', '\r\n');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), editor.button('Open').click()]);
  await chooser.setFiles({ name: 'picked.mpr', mimeType: 'text/plain', buffer: Buffer.from(`\uFEFF${windowsText}`) });
  await expect(editor.findings).toHaveText(/Race on B/);
  expect(await editor.text()).toBe(`\uFEFF${windowsText}`);
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    chart(['Pasted']),
  );
  await editor.button('Open as a new document').click();
  await expect(editor.label('Pasted')).toBeVisible();
  await editor.choose('File', 'picked.mpr');
  await expect(editor.findings).toHaveText(/Race on B/);
});

test('shows a failed autosave', async ({ editor, page }) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await editor.addLifelines('Unsaved');
  await expect(page.getByRole('alert').first()).toContainText('Autosave failed');
});

test('restarts a worker that has died', async ({ editor, page }) => {
  await expect(editor.findings).toHaveCount(1);
  await page.workers()[0].evaluate(() => self.close());
  await editor.drop('after.mpr', twoSenders);
  await expect(editor.findings).toHaveText(/Race on B/);
});

test('offers fixes after the worker for them has died', async ({ editor, page }) => {
  await expect.poll(() => page.workers().some((worker) => worker.url().includes('tasks'))).toBe(true);
  await page
    .workers()
    .find((worker) => worker.url().includes('tasks'))
    .evaluate(() => self.close());
  await editor.findings.click();
  await expect(editor.button('Use a per-sender buffer on Server')).toBeVisible();
});

test('names the fault of a binary or truncated file, and keeps the work that was open', async ({ editor, page }) => {
  await editor.addLifelines('Mine');
  await editor.drop('picture.png', '\uFFFDPNG\0\0');
  await expect(page.locator('.text-bar')).toContainText('Line 1, column 1: This is not UTF-8 text.');
  await editor.drop('cut.mpr', twoSenders.slice(0, 70));
  await expect(page.locator('.text-bar')).toContainText(/Line \d+, column \d+/);
  await expect(editor.clean).toHaveCount(0);
  await editor.choose('File', 'registration-race');
  await expect(editor.label('Mine')).toBeVisible();
});

test('a long run shows progress, can be cancelled, and gives way to a newer edit', async ({ editor, page }) => {
  await editor.drop('slow.mpr', workload('racy-tangle', 300, 3));
  await expect(page.getByText(/^Checking .* states$/)).toBeVisible();
  await editor.button('Cancel').click();
  await expect(page.getByText('The check was cancelled.')).toBeVisible();
  await expect(editor.clean).toHaveCount(0);
  await editor.button('Check again').click();
  await editor.drop('quick.mpr', twoSenders);
  await expect(editor.findings).toHaveText(/Race on B/);
});

test('exports plain SVG, PNG and the clipboard, with text kept as text', async ({ editor, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await editor.drop('markup.mpr', twoSenders.replaceAll(' x ', " '<script>alert(1)</script>' "));
  await expect(editor.label('<script>alert(1)</script>')).toBeVisible();
  const svg = String(await editor.download(() => editor.choose('Export', 'SVG, plain')));
  expect(svg).toContain('&lt;script&gt;');
  expect(svg).not.toMatch(/<script|foreignObject|Race/);
  expect((await editor.download(() => editor.choose('Export', 'PNG with findings'))).toString('latin1', 1, 4)).toBe(
    'PNG',
  );
  await editor.choose('Export', 'Copy as image with findings');
  await expect(page.getByText('Copied to the clipboard.')).toBeVisible();
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);
});
