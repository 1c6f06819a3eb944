import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { sequenceSamples as samples } from '../src/testing/sequence-samples';
import { test } from './editor.ts';

const racy = `<!-- mscope: reading exact -->\n${samples.markdown}`;

test('a canvas edit changes one line of a Markdown file', async ({ editor }) => {
  await editor.drop('design.md', racy);
  await expect(editor.findings).toHaveText(/Race on B/);
  await editor.click('y', { clickCount: 2 });
  await editor.name('why');
  expect(await editor.text()).toBe(racy.replace('C->>B: y', 'C->>B: why'));
});

test('a finding is accepted with a reason, and reopened', async ({ editor, page }) => {
  await editor.drop('design.md', racy);
  await editor.findings.first().click();
  await editor.button('Accept…').click();
  await page.keyboard.type('B takes either\n');
  await expect(editor.findings).toHaveCount(0);
  expect(await editor.text()).toContain("  %% mscope: accept race before 'x': B takes either\n  C->>B: y");
  await page.getByText('1 accepted').click();
  await editor.button('Reopen').click();
  await expect(editor.findings).toHaveCount(1);
  expect(await editor.text()).toBe(racy);
});

test('a coregion in Mermaid offers a copy in Z.120', async ({ editor, page }) => {
  await editor.drop('race.mmd', 'sequenceDiagram\nA->>B: x\nC->>B: y\n');
  await editor.button('Coregion').click();
  await editor.drag(await editor.on('B', 30), await editor.on('B', 200));
  await editor.button('Convert to Z.120').click();
  await expect(page.locator('.file-state')).toContainText('race.mpr');
  await expect(editor.clean).toBeVisible();
  expect(await editor.statements()).toContain('B: concurrent;');
});

test('one click bounds a loop', async ({ editor }) => {
  await editor.drop(
    'loop.puml',
    "@startuml\n' mscope: reading exact\nloop 3 times\nA ->> B: x\nend\nA ->> B: done\n@enduml\n",
  );
  await editor.findings.first().click();
  await editor.button('At most 3 rounds').click();
  await expect(editor.clean).toBeVisible();
  expect(await editor.text()).toContain("' mscope: bounds 1 3");
});

test('Mermaid’s own parser accepts what is exported', async ({ editor, context }) => {
  const peer = await context.newPage();
  await peer.addScriptTag({ path: fileURLToPath(import.meta.resolve('mermaid/dist/mermaid.min.js')) });
  const hostile = `@startuml\nparticipant "end" as e\ne -> "a; b" : <script> ]]> #1; %% x\nnote over e : a;b\n@enduml\n`;
  for (const [name, text] of Object.entries({ ...samples, hostile })) {
    await editor.drop(`${name}.txt`, text);
    const written = String(await editor.download(() => editor.choose('Export', 'Mermaid')));
    expect(await peer.evaluate((code) => window.mermaid.parse(code), written)).toMatchObject({
      diagramType: 'sequence',
    });
  }
});
