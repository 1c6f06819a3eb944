import { expect } from '@playwright/test';
import { chart, test } from './editor.ts';
import { autosaved, nameOf, newTab, ping, startLabel } from './storage.ts';

const graph = `msc Top; initial connect One; One: reference Main connect Done; Done: final; endmsc;\n${ping}`;

/** Each starts typing “halfway” somewhere, and leaves the field open. */
const fields = {
  'a message label': (editor) => startLabel(editor, 'ping', 'halfway'),
  'a new lifeline': async (editor) => {
    await editor.button('Lifeline').click();
    await expect(editor.page.locator('.label-field')).toBeFocused();
    await editor.page.keyboard.type('halfway');
  },
  'a node of a graph': async (editor) => {
    await editor.drop('graph.mpr', graph);
    await editor.click('Main');
    await editor.page.keyboard.press('F2');
    await expect(editor.page.locator('.label-field')).toBeFocused();
    await editor.page.keyboard.type('halfway');
  },
  'an inspector field': async (editor) => {
    await editor.click('B');
    await editor.page.getByLabel('Contract').fill('?halfway');
  },
  'a field in a dialog': async (editor) => {
    await editor.drop('graph.mpr', graph);
    await editor.click('Main');
    await editor.button('Roles…').click();
    await editor.page.getByLabel('B is played by').fill('halfway');
  },
  'a diagram’s name': async ({ page }) => {
    await page.locator('.entry button', { hasText: 'Main' }).dblclick();
    await page.getByLabel('Diagram name').fill('halfway');
  },
  'a reason for accepting': async (editor) => {
    await editor.drop('race.mpr', chart(['A', 'B', 'C'], ['A', 'B', 'x'], ['C', 'B', 'y']));
    await editor.findings.click();
    await editor.button('Accept…').click();
    await editor.page.getByLabel('Why this is fine').fill('halfway');
  },
  'the text pane': async (editor) => {
    await editor.button('Text').click();
    await editor.page.locator('.cm-line', { hasText: 'in ping' }).click();
    await editor.page.keyboard.press('End');
    await editor.page.keyboard.type(" B: action 'halfway");
  },
};

test.beforeEach(({ editor }) => editor.drop('typing.mpr', ping));

for (const [field, startTyping] of Object.entries(fields)) {
  test(`Ctrl+S saves what is being typed in ${field}`, async ({ editor, page }) => {
    await startTyping(editor);
    expect(String(await editor.download(() => page.keyboard.press('Control+s')))).toContain('halfway');
    await expect(page.getByText(/^Saved \w+\.mpr\.$/).last()).toBeVisible();
  });

  test(`a reload keeps what is being typed in ${field}`, async ({ editor, page }) => {
    await startTyping(editor);
    await page.reload();
    expect(await editor.text()).toContain('halfway');
    await expect(nameOf(editor)).not.toContainText('copy');
  });
}

test('pagehide alone keeps the label, even if the database never answers', async ({ editor, page }) => {
  await autosaved(editor);
  await startLabel(editor, 'ping', 'halfway');
  await page.evaluate(() => {
    IDBObjectStore.prototype.get = () => ({});
    dispatchEvent(new PageTransitionEvent('pagehide'));
  });
  const next = await newTab(editor);
  await expect(next.label('halfway')).toBeVisible();
  await expect(nameOf(next)).toHaveText('typing.mpr');
});

test('dropping a file keeps the label in the document that is put away', async ({ editor }) => {
  await startLabel(editor, 'ping', 'halfway');
  await editor.drop('other.mpr', ping);
  await editor.choose('File', 'typing.mpr');
  await expect(editor.label('halfway')).toBeVisible();
});

test('Save says so when what is being typed is refused', async ({ editor, page }) => {
  await startLabel(editor, 'B', 'A');
  expect(String(await editor.download(() => page.keyboard.press('Control+s')))).toBe(ping);
  await expect(page.getByText(/^Saved typing.mpr, without what you were typing\. \S/)).toBeVisible();
});
