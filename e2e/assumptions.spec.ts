import { expect } from '@playwright/test';
import { test } from './editor';

const mermaid = (body) => `sequenceDiagram\n  ${body.replaceAll('; ', '\n  ')}\n`;
const call = mermaid('Shop->>DB: save(order); Shop->>Worker: start; Worker->>DB: lookup');
const trigger = mermaid('actor User; Server->>Page: draw; User->>Page: click');
const crossing = mermaid(
  'Client->>Agent: prompt; Agent-->>Client: started; alt finishes; Agent-)Client: result; else gives up; Client-)Agent: cancel; Agent-)Client: cancelled; end',
);
const warnings = ({ page }) => page.locator('.finding.warning');
const section = ({ page }) => page.getByRole('region', { name: 'Assumptions' });
const provisional = 'No problems found, if 1 assumption holds';

test('an assumed note has no badge until it is selected', async ({ editor, page }) => {
  await editor.drop('call.mmd', call);
  await expect(editor.clean).toHaveText(provisional);
  await expect(section(editor)).toContainText('This diagram assumes');
  await expect(editor.label('1')).toBeHidden();
  const svg = String(await editor.download(() => editor.choose('Export', 'SVG with findings')));
  expect([svg.includes(provisional), svg.includes('>1<')]).toEqual([true, false]);
  expect(String(await editor.download(() => editor.choose('Export', 'Report')))).toContain('This diagram assumes');
  await page.getByText('If not: 1 finding').click();
  await editor.findings.click();
  await expect(editor.label('1')).toBeVisible();
});

test('each answer is written into the file, outlives a reload and can be taken back', async ({ editor, page }) => {
  await editor.drop('call.mmd', call);
  await editor.button('It is so').click();
  await expect(section(editor)).toContainText('The file says that it is so.');
  expect(await editor.text()).toContain('%% mscope: assume call-blocks');
  await editor.button('Take back').click();
  await editor.button('It is not').click();
  await expect(warnings(editor)).toHaveCount(1);
  expect(await editor.text()).toContain('%% mscope: doubt call-blocks');
  await expect(page.locator('[data-saving=saved]')).toBeVisible();
  await page.reload();
  await editor.button('Take back').click();
  await expect(editor.clean).toHaveText(provisional);
  expect(await editor.text()).toBe(call);
});

for (const [noun, text, statement] of [
  ['reply', call, 'DB-->>Shop: ready\n  Shop->>Worker'],
  ['trigger', trigger, 'Page->>User: ready\n  User->>Page'],
]) {
  test(`drawing the ${noun} leaves nothing to assume`, async ({ editor }) => {
    await editor.drop('sketch.mmd', text);
    await editor.button(`Draw the ${noun}`).click();
    await editor.name('ready');
    await expect(editor.clean).toHaveText('No problems found');
    expect(await editor.text()).toContain(statement);
  });
}

test('the exact reading assumes nothing', async ({ editor, page }) => {
  await editor.drop('call.mmd', call);
  await page.getByLabel('Reading').selectOption('exact');
  await expect(warnings(editor)).toHaveCount(1);
  await expect(section(editor)).toBeHidden();
  expect(await editor.text()).toContain('%% mscope: reading exact');
  await page.getByLabel('Reading').selectOption('sketch');
  await expect(editor.clean).toHaveText(provisional);
  expect(await editor.text()).toBe(call);
});

test('a warning has its diagram, its reason and its consequences', async ({ editor, page }) => {
  const block = (title, text) => `# ${title}\n\`\`\`mermaid\n${text}\`\`\`\n`;
  await editor.drop('design.md', block('Cancel', crossing) + block('Save', call));
  await expect(warnings(editor)).toContainText(/In Cancel.*Why it matters: .*consequence/);
  await expect(editor.findings).toHaveCount(1);
  await expect(section(editor)).toContainText('The call blocks in Save');
  await page.getByText(/^\d+ consequences?$/).click();
  await expect(warnings(editor).locator('.finding.note').first()).toBeVisible();
  await editor.button('Present').click();
  await expect(page.getByRole('dialog')).toContainText('1 of 1');
  await editor.button('Consequence').click();
  await expect(page.locator('.sentence strong')).toHaveText('note');
  await page.keyboard.press('End');
  await expect(page.locator('.closing')).toContainText(/1 warning and 1 assumption.*The call blocks in Save/);
});
