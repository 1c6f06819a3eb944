import { expect } from '@playwright/test';
import { test } from './editor.ts';

const webhook = `sequenceDiagram
  actor User
  User->>Shop: POST /checkout
  Shop->>Payments: POST /payments
  Payments-->>Shop: 200 payment id
  Shop->>DB: INSERT payment pending
  DB-->>Shop: ok
  Shop-->>User: 202 Accepted
  Payments-)Shop: webhook paid
  Shop->>DB: UPDATE payment paid
  DB-->>Shop: 1 row
`;

const fixes = (page) => page.getByRole('region', { name: 'Fixes' }).getByRole('button');
const warnings = (page) => page.locator('.finding.warning');

test('the webhook has one warning, and none once its first fix has reordered it', async ({ editor, page }) => {
  await editor.drop('webhook.mmd', webhook);
  await expect(warnings(page)).toHaveCount(1);
  await warnings(page).click();
  await expect(fixes(page).first()).toHaveText('Have Shop send “INSERT payment pending” before “POST /payments”');
  await fixes(page).first().click();
  await expect(warnings(page)).toHaveCount(0);
  await expect(page.locator('.findings')).toHaveAttribute('data-running', 'false');
  await expect(warnings(page)).toHaveCount(0);
  expect(await editor.text()).toMatch(/INSERT payment pending\s+DB-->>Shop: ok\s+Shop->>Payments: POST/);
  await editor.button('Undo').click();
  await expect(warnings(page)).toHaveCount(1);
});

test('no fix changes a lifeline that is marked as someone else’s', async ({ editor, page }) => {
  await editor.drop('webhook.mmd', webhook);
  await warnings(page).click();
  await expect(fixes(page).filter({ hasText: 'Have Payments wait' })).toBeVisible();
  await editor.click('Payments');
  await page.getByLabel('Someone else’s').check();
  expect(await editor.text()).toMatch(/%% mscope: external\s+participant Payments/);
  await page.reload();
  await warnings(page).click();
  await expect(fixes(page).first()).toContainText('Have Shop send');
  await expect(fixes(page).filter({ hasText: 'Have Payments wait' })).toHaveCount(0);
});
