import { expect } from '@playwright/test';
import { test } from './editor.ts';

test('the gallery shows each well-known bug with a run that breaks its rule, and then its repair', async ({
  editor,
  page,
}) => {
  await editor.findings.click();
  await editor.button('Why?').click();
  const article = page.getByRole('article');
  const picture = (name) => article.getByRole('img', { name });
  for (const title of ['The double charge', 'The fencing token', 'The lost commit']) {
    await page.getByRole('button', { name: title, exact: true }).click();
    await expect(article).toContainText('Rule:');
    await expect(article).toContainText('Counterexample');
    await editor.button(`${title}, repaired`).click();
    await expect(picture('Design')).toBeVisible();
  }
  await editor.button('Open this example').click();
  await expect(page.locator('.file-state')).toContainText('lost-commit-repaired.mmd');
});
