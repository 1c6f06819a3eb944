import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './editor.ts';

const diagrams = (page) => page.locator('.diagrams li');

async function addChart(editor, name) {
  await editor.choose('Connect to', 'New chart');
  if (name) await editor.name(name);
  else await editor.page.locator('.label-field').press('Escape');
}

async function newGraph(editor) {
  await editor.choose('File', 'New graph document');
  await editor.click(editor.canvas.locator('.port circle'));
}

async function fill(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press('Enter');
}

test('a title that looks like an expression names a chart of its own', async ({ editor, page }) => {
  const names = ['Login', 'Login (ok)', 'Login (failed)', 'Opt in', 'Press alt key', 'empty'];
  await newGraph(editor);
  for (const name of names) await addChart(editor, name);
  await expect(diagrams(page)).toHaveText(
    ['Main', ...names].map((name) => new RegExp(`^${name.replace(/[()]/g, '\\$&')}\\d*$`)),
  );
  await fill(page, 'Refers to', "'Login (ok)' par 'Opt in'");
  await expect(page.getByLabel('Refers to')).toHaveValue("'Login (ok)' par 'Opt in'");
  const text = await editor.text();
  for (const part of ["reference 'Login (failed)'", "reference 'Opt in'", "reference ('Login (ok)' par 'Opt in')"])
    expect(text).toContain(part);
});

test('a new chart leaves the references to a deleted one alone', async ({ editor, page }) => {
  await newGraph(editor);
  await addChart(editor);
  await diagrams(page).getByText('Chart1').click();
  await editor.button('Delete Chart1').click();
  await editor.click('Chart1');
  await addChart(editor, 'Fresh');
  expect((await editor.text()).match(/reference \w+/g)).toEqual(['reference Chart1', 'reference Fresh']);
  await expect(editor.findings.filter({ hasText: 'Chart1' })).toHaveCount(1);
});

test('conditions stay with their roles when two bindings are swapped', async ({ editor, page }) => {
  await editor.example('Shuttle service');
  await editor.click('ReqVehicle');
  await editor.button('Roles…').click();
  await fill(page, 'pre-condition of Asker', 'waiting');
  await fill(page, 'Asker is played by', 'T2');
  await fill(page, 'Holder is played by', 'T1');
  await expect(page.getByLabel('pre-condition of Asker')).toHaveValue('waiting');
  await expect(page.getByLabel('pre-condition of Holder')).toHaveValue('');
  await page.keyboard.press('Escape');
  expect(await editor.text()).toMatch(/bind Asker = T2, Holder = T1 \*\/\s*\/\* mscope: pre T2: 'waiting'/);
});

const picture = async (editor) => String(await editor.download(() => editor.choose('Export', 'SVG, plain')));

/** Nodes, edges and labels alike. */
async function expectToReopenAsSeen(editor, name) {
  const seen = await picture(editor);
  await editor.drop(name, await editor.text());
  expect(await picture(editor)).toBe(seen);
}

test('a graph reopens as it was seen after nodes were added from the menu', async ({ editor }) => {
  await newGraph(editor);
  await addChart(editor, 'First');
  await addChart(editor, 'Left');
  await editor.click('First');
  await addChart(editor, 'Right');
  await editor.choose('Connect to', 'New end');
  await expectToReopenAsSeen(editor, 'drawn.mpr');
});

const edits = {
  'a new node': (editor) => editor.choose('Connect to', 'New end'),
  'a deleted node': (editor) => editor.page.keyboard.press('Delete'),
  'a new edge': (editor) => editor.choose('Connect to', 'Done'),
  'a moved node': (editor) => editor.page.keyboard.press('Alt+ArrowLeft'),
  'a longer name': async (editor) => {
    await editor.page.keyboard.press('F2');
    await editor.name('The passenger enters the vehicle through either door');
  },
};

for (const [what, change] of Object.entries(edits)) {
  test(`a laid out graph stays put after ${what}, and reopens so`, async ({ editor }) => {
    await editor.example('Shuttle service');
    const span = async () => {
      const [one, other] = [await editor.centre('BuyTicket'), await editor.centre('ExitVehicle')];
      return (other.x - one.x) / (other.y - one.y);
    };
    await editor.click('EnterVehicle');
    const before = await span();
    await change(editor);
    await expect(editor.button('Undo')).toBeEnabled();
    expect(await span()).toBeCloseTo(before);
    await expectToReopenAsSeen(editor, 'edited.mpr');
  });
}

test('a graph reopens as it was seen after a node was typed, and undo forgets saved positions', async ({
  editor,
  page,
}) => {
  const text = readFileSync('examples/shuttle-service.mpr', 'utf8');
  await editor.drop('shuttle.mpr', text);
  const original = await picture(editor);
  await editor.click('EnterVehicle');
  await editor.choose('Connect to', 'New end');
  await editor.button('Undo').click();
  expect([await editor.text(), await picture(editor)]).toEqual([text, original]);

  await editor.button('Text').click();
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text.replace('connect Done;', 'connect Extra; Extra: condition typed connect Done;'));
  await expect(editor.label('typed')).toBeAttached();
  await expectToReopenAsSeen(editor, 'typed.mpr');
});
