import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { test } from './editor';

const fenced = (...lines) => ['```mermaid', 'sequenceDiagram', ...lines, '```', ''].join('\n');

async function exported({ page }, item) {
  if (!(await page.getByRole('menu').count())) await page.getByRole('button', { name: 'Export', exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: item, exact: true }).click(),
  ]);
  return { name: download.suggestedFilename(), svg: String(await readFile(await download.path())) };
}

test('pictures have names of their own, a description, and can be dark and transparent', async ({ editor, page }) => {
  await editor.drop('pay.md', fenced('A->>B: SET price', 'C->>B: DEL price'));
  const [annotated, plain] = [await exported(editor, 'SVG with findings'), await exported(editor, 'SVG, plain')];
  expect(annotated.svg).toMatch(
    /<title>Sequence diagram<\/title>\n<desc>[^<]*A sends “SET price” to B[^<]*warning: “DEL price”/,
  );
  expect(annotated.svg).not.toContain('Diagram 1');
  expect(plain.svg).toMatch(/<rect width="\d+" height="\d+" fill="#ffffff"/);
  await editor.button('Export').click();
  await page.getByRole('menuitemcheckbox', { name: 'Dark' }).click();
  const dark = await exported(editor, 'SVG, plain');
  expect(dark.svg).toMatch(/<rect width="\d+" height="\d+" fill="#16181d"/);
  await editor.button('Export').click();
  await page.getByRole('menuitemcheckbox', { name: 'Transparent' }).click();
  const clear = await exported(editor, 'SVG, plain');
  expect(clear.svg).not.toMatch(/<rect width="\d+" height="\d+" fill=/);
  expect(new Set([annotated, plain, dark, clear].map(({ name }) => name)).size).toBe(4);
  expect(dark.name).toBe('pay-Sequence-diagram-1-plain-dark.svg');
});

test('a long picture has its heads at the foot too', async ({ editor }) => {
  const headsIn = async (name, rounds) => {
    await editor.drop(name, fenced(...Array(rounds).fill(['Shop->>Bank: ask', 'Bank-->>Shop: tell']).flat()));
    return (await exported(editor, 'SVG, plain')).svg.match(/>Shop</g).length;
  };
  expect([await headsIn('short.md', 1), await headsIn('long.md', 20)]).toEqual([1, 2]);
});
