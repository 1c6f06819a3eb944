import { expect } from '@playwright/test';
import { test } from './editor.ts';

const port = (editor, node) => editor.centre(editor.canvas.locator(`.port[data-node="${node}"] circle`));

test('draws a two-branch graph, and decides its non-local choice with a message', async ({ editor, page }) => {
  await editor.choose('File', 'New graph document');
  const branch = async (node, dx, name) => {
    const from = await port(editor, node);
    await editor.drag(from, { x: from.x + dx, y: from.y + 60 });
    await editor.name(name);
  };
  const inside = async (name, draw) => {
    await editor.click(name, { clickCount: 2 });
    await draw();
    await page.getByLabel('Breadcrumb').getByRole('button', { name: 'Main' }).click();
  };
  await branch('initial', 0, 'Intro');
  await inside('Intro', () => editor.addLifelines('Ann', 'Bob'));
  await branch('Intro', -150, 'Ask');
  await editor.click('Intro');
  await branch('Intro', 150, 'Tell');
  await editor.button('End node').click();
  await editor.click({ x: (await editor.centre('Intro')).x, y: (await editor.centre('Ask')).y + 190 });
  const label = await editor.centre('End1');
  for (const node of ['Ask', 'Tell']) await editor.drag(await port(editor, node), { x: label.x - 38, y: label.y + 14 });
  await inside('Ask', () => editor.send('Ann', 'Bob', 90, 'ask'));
  await inside('Tell', () => editor.send('Bob', 'Ann', 90, 'tell'));

  const choice = editor.findings.filter({ hasText: 'Non-local choice after Intro' });
  await expect(choice).toContainText('nothing can carry a decision');
  await expect(editor.label('Ann, Bob compete')).toBeVisible();
  await choice.click();
  await expect(choice).toContainText('This choice is not decidable.');

  await inside('Intro', async () => {
    await editor.send('Ann', 'Bob', 90, 'hello');
    await expect(choice).toContainText('Add the decision to “hello”');
    expect(
      Math.abs((await editor.centre(editor.canvas.getByText(/^decides/))).y - (await editor.endOf('hello', 'Ann')).y),
    ).toBeLessThan(4);
  });
  const svg = String(await editor.download(() => editor.choose('Export', 'SVG with findings')));
  for (const text of ['Ann, Bob compete', '>hello<', '>decides ']) expect(svg).toContain(text);
});

test('keeps a layout through edits, saves positions, and tidies', async ({ editor, page }) => {
  await editor.button('A deciding message').click();
  const others = async () => Promise.all(['PlaceOrder', 'RefundPayment'].map((name) => editor.centre(name)));
  const before = await others();
  const ship = await editor.centre('ShipGoods');
  await editor.drag(ship, { x: ship.x - 60, y: ship.y + 40 });
  await editor.choose('Connect to', 'New condition');
  await editor.name('shipped');
  const after = await others();
  expect(after[1].x - after[0].x).toBeCloseTo(before[1].x - before[0].x);
  expect(after[1].y - after[0].y).toBeCloseTo(before[1].y - before[0].y);
  expect(await editor.text()).toMatch(/condition shipped \/\* mscope: at/);
  await editor.button('Tidy').click();
  await expect.poll(editor.text).not.toContain('mscope: at');
  await expect(page.getByLabel('Properties of Order')).toHaveText(/Bounded.*yes.*cooperative.*yes/);
});

test('renaming a chart follows its references', async ({ editor, page }) => {
  await editor.button('A deciding message').click();
  await page.locator('.sidebar').getByText('ShipGoods').dblclick();
  await page.keyboard.type('Deliver');
  await page.keyboard.press('Enter');
  expect(await editor.text()).toMatch(/reference Deliver connect.*msc Deliver;/s);
});
