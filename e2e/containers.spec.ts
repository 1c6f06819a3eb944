import { deflateRawSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { test } from './editor.ts';

const section = (heading, ...lines) => `# ${heading}\n\`\`\`mermaid\nsequenceDiagram\n${lines.join('\n')}\n\`\`\`\n`;
const [pay, ship] = [
  section('Pay', 'A->>C: x', 'B->>C: y', '%% mscope: reading exact'),
  section('Ship', 'A->>B: parcel'),
];

async function typeAfter({ page }, line, text) {
  await page.locator('.cm-line', { hasText: line }).click();
  await page.keyboard.press('End');
  await page.keyboard.type(text);
}

test('a broken diagram leaves the others to be checked and edited', async ({ editor, page }) => {
  const text = section('Broken', 'A->>B: x', 'end', 'else') + pay;
  await editor.drop('design.md', text);
  await expect(editor.findings).toHaveText(/Race on C/);
  await expect(page.locator('.text-bar')).toContainText(/Line 5, column 1: .* \(and 1 more\)/);
  await expect(page.locator('.cm-lint-marker-error')).toHaveCount(2);
  await expect(page.locator('.token-arrow')).toHaveCount(3);
  await editor.click('y', { clickCount: 2 });
  await editor.name('why');
  await page.reload();
  await expect(editor.label('why')).toBeVisible();
  expect(await editor.text()).toBe(text.replace(': y', ': why'));
});

test('a typo keeps its diagram on the canvas, until another is chosen', async ({ editor, page }) => {
  await editor.drop('design.md', pay + ship);
  await editor.button('Text').click();
  await typeAfter(editor, 'B->>C: y', '\nend');
  await expect(page.getByText('What you see is its last readable version')).toBeVisible();
  await expect(editor.label('y')).toBeVisible();
  await editor.button('chart Ship').click();
  await expect(editor.label('parcel')).toBeVisible();
  await expect(page.getByText('neither shown nor checked')).toBeVisible();
  await expect(editor.clean).toBeHidden();
});

test('a byte order mark and mixed line ends survive typing, a reload and saving', async ({ editor, page }) => {
  const text = '\uFEFFsequenceDiagram\r\nA->>B: one\nB->>A: two\r\nA->>B: three\n';
  await editor.drop('mixed.mmd', text);
  await editor.button('Text').click();
  await typeAfter(editor, 'two', '!\nB->>A: new');
  await expect(editor.label('new')).toBeVisible();
  await page.reload();
  await expect(editor.label('new')).toBeVisible();
  expect(await editor.text()).toBe(text.replace('two', 'two!\r\nB->>A: new'));
});

test('a link of format 1 that names “Diagram 2” opens there', async ({ editor, page }) => {
  const parcel = { format: 1, name: 'design.md', text: pay + ship, diagram: 'Diagram 2' };
  await page.evaluate(
    (hash) => (location.hash = hash),
    `#doc=${deflateRawSync(JSON.stringify(parcel)).toString('base64url')}`,
  );
  await expect(editor.label('parcel')).toBeVisible();
});
