import { expect } from '@playwright/test';
import { test } from './editor.ts';

const fenced = (...lines) => ['```mermaid', 'sequenceDiagram', ...lines, '```', ''].join('\n');

test('the channels of one Markdown diagram leave the other as it is', async ({ editor, page }) => {
  const twice = fenced('  A->>B: one', '  A->>B: two');
  await editor.drop('two.md', twice + twice);
  await page.getByRole('combobox', { name: 'Channels' }).selectOption('async');
  await expect(editor.findings.getByText('Race on B')).toHaveCount(1);
  expect(await editor.text()).toBe(fenced('  %% mscope: channels async', '  A->>B: one', '  A->>B: two') + twice);
});

test('a setting follows a rename, and a misspelled one is a warning', async ({ editor, page }) => {
  const settings = ['  %% mscope: channel A -> Bank async', '  %% mscope: buffer Bnak lazy'];
  await editor.drop('bank.md', fenced(...settings, '  A->>Bank: one', '  A->>Bank: two'));
  await expect(page.locator('.findings')).toContainText('Did you mean “Bank”?');
  await page
    .locator('svg text', { hasText: /^Bank$/ })
    .last()
    .dblclick({ force: true });
  await page.keyboard.type('Credit union');
  await page.keyboard.press('Enter');
  await expect(page.locator('.findings')).toContainText('Race on Credit union');
  expect(await editor.text()).toContain("channel A -> 'Credit union' async");
});
