import { expect } from '@playwright/test';
import { chart, test } from './editor.ts';

const racy = chart(['A', 'B', 'C'], ['A', 'B', 'x'], ['C', 'B', 'y']);

async function swipe(page, from, dx, dy) {
  const device = await page.context().newCDPSession(page);
  const at = (part) => [{ x: from.x + part * dx, y: from.y + part * dy }];
  await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  for (const part of [0.25, 0.5, 0.75, 1])
    await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(part) });
  await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

async function expectUncovered(page) {
  const canvas = await page.locator('.stage .canvas').boundingBox();
  for (const bar of await page.locator('.stage :is(.floating, .hint):visible').all()) {
    const { x, y } = await bar.boundingBox();
    expect(x >= canvas.x + canvas.width - 1 || y >= canvas.y + canvas.height - 1).toBe(true);
  }
  expect(canvas.height).toBeGreaterThan(170);
}

for (const viewport of [
  { width: 390, height: 844 },
  { width: 667, height: 375 },
  { width: 844, height: 390 },
]) {
  test.describe(`at ${viewport.width}×${viewport.height}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test('a swipe pans, and edits only once editing is on', async ({ editor, page }) => {
      await editor.drop('racy.mpr', racy);
      for (const start of [() => editor.on('A', 30), () => editor.centre('x'), () => editor.centre('A')]) {
        const before = await editor.centre('B');
        await swipe(page, await start(), 20, 12);
        expect((await editor.centre('B')).x).toBeCloseTo(before.x + 20, 0);
      }
      await editor.canvas.dblclick({ position: { x: 8, y: 150 } });
      await expect(editor.button('Undo')).toBeDisabled();
      await expectUncovered(page);

      await editor.button('Edit').tap();
      const [from, to] = [await editor.on('A', 115), await editor.centre('B')];
      await swipe(page, from, to.x - from.x, 0);
      await editor.name('z');
      await expect(editor.button('Undo')).toBeEnabled();
      await expectUncovered(page);
    });

    test('a tap on a finding shows its title, and its run has room', async ({ editor, page }) => {
      await editor.drop('racy.mpr', racy);
      const title = editor.findings.locator('.summary strong');
      const { x, y } = await editor.centre(editor.canvas.getByText('1', { exact: true }).last());
      await page.touchscreen.tap(x, y);
      await expect(editor.button('Open the witness')).toBeVisible();
      await expect(title).toBeInViewport({ ratio: 1 });
      await title.tap();
      await title.tap();
      await expect(editor.button('Open the witness')).toBeVisible();
      await expect(title).toBeInViewport({ ratio: 1 });
      expect((await page.locator('.findings').boundingBox()).height).toBeGreaterThan(250);
      await editor.button('Open the witness').tap();
      expect((await page.locator('dialog .canvas').boundingBox()).height).toBeGreaterThan(170);
    });

    test('the gallery scrolls to its example', async ({ editor, page }) => {
      await editor.button('Commands').tap();
      await page
        .getByRole('option', { name: /gallery/i })
        .first()
        .tap();
      const example = page.locator('.gallery > .pane').getByRole('img').first();
      await expect(example).toBeVisible();
      const { x, y, width, height } = await page.locator('.gallery > .pane').boundingBox();
      await expect(async () => {
        await swipe(page, { x: x + width / 2, y: y + height - 20 }, 0, -150);
        await expect(example).toBeInViewport({ ratio: 0.9, timeout: 300 });
      }).toPass({ timeout: 8000 });
      expect(await example.evaluate((svg) => svg.getScreenCTM().a)).toBeGreaterThan(0.9);
    });
  });
}
