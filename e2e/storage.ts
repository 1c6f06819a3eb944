import { expect } from '@playwright/test';
import { chart, Editor } from './editor.ts';

export const ping = chart(['A', 'B'], ['A', 'B', 'ping']);

export const autosaved = ({ page }) => expect(page.locator('[data-saving=saved]')).toBeAttached();

export const nameOf = ({ page }) => page.locator('.document-name');

export const question = ({ page }) => page.locator('.question');

export async function newTab({ page }) {
  const tab = new Editor(await page.context().newPage());
  await tab.visit();
  return tab;
}

/** Leaves the field open. */
export async function startLabel(editor, label, text) {
  await editor.click(label, { clickCount: 2 });
  await expect(editor.page.locator('.label-field')).toBeFocused();
  await editor.page.keyboard.type(text);
}

/** The rows of autosaved documents under File. */
export async function listed(editor) {
  await editor.button('File').click();
  await expect(editor.page.locator('.menu-row').first()).toBeVisible();
  const names = await editor.page.locator('.menu-row .menu-item:first-child > :first-child').allTextContents();
  await editor.page.keyboard.press('Escape');
  return names;
}

/** For `evaluate` or `addInitScript`. */
export function fillDatabase() {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException('full', 'QuotaExceededError');
  };
}
