import { expect } from '@playwright/test';
import { workload } from '../bench/workloads.ts';
import { chart, test } from './editor.ts';

const twoSenders = chart(['A', 'B', 'C'], ['A', 'B', 'x'], ['C', 'B', 'y']);

test('the first screen shows an example with a finding, and its witness', async ({ editor, page }) => {
  await expect(editor.findings).toHaveText(/“data” can reach Server before “register”/);
  await editor.findings.click();
  await page.getByText('Open the witness').click();
  await expect(page.getByRole('dialog')).toContainText('“data” arrives before “register”.');
  expect(String(await editor.download(() => editor.button('Export SVG').click()))).toContain('Race on Server');
});

test('draws a race with the mouse, fixes it, undoes, reloads and exports it', async ({ editor, page }) => {
  await editor.choose('File', 'New chart document');
  await expect(page.getByText('Start with a lifeline')).toBeVisible();
  await editor.addLifelines('Left', 'Middle', 'Right');
  await editor.send('Left', 'Middle', 80, 'first');
  await expect(editor.clean).toBeVisible();
  await editor.send('Right', 'Middle', 200, 'second');
  await expect(editor.findings).toHaveText(/“second” can reach Middle before “first”/);
  await expect(editor.canvas.getByText('1', { exact: true })).toHaveCount(2);

  await editor.button('Coregion').click();
  await editor.drag(await editor.on('Middle', 40), await editor.on('Middle', 220));
  await expect(editor.clean).toBeVisible();

  await editor.button('Undo').click();
  await expect(editor.findings).toHaveCount(1);
  await page.reload();
  await expect(editor.findings).toHaveText(/Race on Middle/);
  const svg = String(await editor.download(() => editor.choose('Export', 'SVG with findings')));
  expect(svg).toContain('“second” can reach Middle before “first”.');
  expect(svg.match(/>1<\/text>/g)).toHaveLength(3);
});

test('drags one end past another message, as one undo step that Escape abandons', async ({ editor, page }) => {
  const text = chart(['A', 'B'], ['A', 'B', 'x'], ['A', 'B', 'y']);
  await editor.drop('pair.mpr', text);
  const [from, to] = [await editor.endOf('x', 'B'), await editor.on('B', 260)];
  await editor.drag(from, to, () => page.keyboard.press('Escape'));
  await expect(editor.button('Undo')).toBeDisabled();
  await editor.drag(from, to);
  await expect(editor.findings).toContainText(['Overtaking on a FIFO channel']);
  await page.getByLabel('Channels').selectOption('async');
  await expect(editor.findings).toHaveText([/Race on B/]);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  expect(await editor.text()).toBe(text);
});

test('draws every kind of element', async ({ editor, page }) => {
  await editor.drop('kinds.mpr', chart(['A', 'B']));
  const below = async (lifeline) => ({ x: (await editor.centre(lifeline)).x, y: 690 });
  await page.keyboard.press('-');
  await page.keyboard.press('-');
  await editor.drag(await editor.on('A', 60), await editor.on('A', 80));
  await editor.name('self');
  const edge = await editor.on('B', 150);
  await editor.drag(edge, { ...edge, x: edge.x + 120 });
  await editor.name('outward');
  for (const [tool, lifeline, text] of [
    ['Lost message', 'A', 'gone'],
    ['Found message', 'B', 'stray'],
    ['Action', 'A', 'work'],
    ['Timer', 'B', 'T1'],
    ['Note', 'A', 'see me'],
  ]) {
    await editor.button(tool).click();
    await editor.click(await below(lifeline));
    await editor.name(text);
  }
  await editor.button('Condition').click();
  await editor.drag(await below('A'), await below('B'));
  await editor.name('idle');
  await editor.button('General ordering').click();
  await editor.drag(await editor.centre('work'), { x: (await editor.centre('B')).x, y: (await editor.centre('T1')).y });
  expect(await editor.statements()).toEqual([
    'A: out self to A;',
    'A: in self from A;',
    'B: out outward to env;',
    'A: out gone to lost;',
    'B: in stray from found;',
    "A: action 'work' before e1;",
    'B: label e1;',
    'B: starttimer T1;',
    "text 'see me' /* mscope: over A */;",
    'A, B: condition idle;',
  ]);
  await expect(editor.findings).toHaveText(/B waits for what it cannot see/);
});

test('renames, reorders and deletes lifelines', async ({ editor, page }) => {
  await editor.drop('lifelines.mpr', twoSenders);
  await editor.click('A', { clickCount: 2 });
  await editor.name('Alice Smith');
  await editor.drag(await editor.centre('C'), await editor.centre('Alice Smith'));
  expect((await editor.text()).match(/^.*(?=: instance)/gm)).toEqual(['C', "'Alice Smith'", 'B']);
  await editor.click('C');
  await page.keyboard.press('Delete');
  expect(await editor.statements()).toEqual(["'Alice Smith': out x to B;", "B: in x from 'Alice Smith';"]);
});

test('selects with a marquee, copies, pastes and wraps', async ({ editor, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await editor.drop('copy.mpr', twoSenders);
  const corner = await editor.on('A', 30);
  await editor.drag({ ...corner, x: corner.x - 60 }, await editor.on('C', 200));
  await page.keyboard.press('Control+c');
  await page.keyboard.press('Control+v');
  await editor.button('Wrap in coregion').click();
  const pair = ['A: out x to B;', 'B: in x from A;', 'C: out y to B;', 'B: in y from C;'];
  expect(await editor.statements()).toEqual([...pair, 'B: concurrent;', ...pair, 'B: endconcurrent;']);
});

test('draws with the keyboard alone', async ({ editor, page }) => {
  await editor.choose('File', 'New chart document');
  await expect(page.getByText('Start with a lifeline')).toBeVisible();
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  for (const name of ['P', 'Q', 'R']) {
    await press('l');
    await editor.name(name);
  }
  await press('m Enter ArrowLeft Enter');
  await editor.name('one');
  await press('m ArrowLeft Enter ArrowRight Enter');
  await editor.name('two');
  await expect(editor.findings).toHaveText(/“two” can reach Q before “one”/);
  await press('Alt+ArrowUp');
  await expect(editor.findings).toHaveText(/“one” can reach Q before “two”/);
  await press('e e Alt+ArrowDown');
  expect(await editor.statements()).toEqual([
    'P: out two to Q;',
    'R: out one to Q;',
    'Q: in one from R;',
    'Q: in two from P;',
  ]);
  await press('Control+a Delete');
  expect(await editor.statements()).toEqual([]);
});

test('wraps messages in fragments, and drags others in and out', async ({ editor, page }) => {
  await editor.drop('fragments.mpr', chart(['A', 'B'], ['A', 'B', 'x'], ['B', 'A', 'y']));
  await editor.click('x');
  await editor.choose('Wrap in', 'loop');
  await expect(editor.findings).toContainText(['Divergence from A to B']);
  await page.getByLabel('Most rounds').fill('3');
  await page.keyboard.press('Enter');
  await expect(editor.findings.getByText('Divergence')).toHaveCount(0);
  await page.getByLabel('Operator').selectOption('alt');
  await editor.button('Add operand').click();
  await editor.button('Edit guard').click();
  await editor.name('busy');
  const y = await editor.centre('y');
  await editor.drag(y, { ...y, y: y.y - 52 });
  expect(await editor.statements()).toEqual([
    'A, B: alt begin;',
    'A, B: condition when (busy);',
    'A: out x to B;',
    'B: in x from A;',
    'alt;',
    'B: out y to A;',
    'A: in y from B;',
    'alt end;',
  ]);
  await expect(editor.findings).toContainText(['Non-local choice at “busy”']);
});

test('mounts only what is in view, under heads that stay there', async ({ editor, page }) => {
  await editor.drop('long.mpr', workload('chart', 3000));
  const head = await editor.centre('P0');
  await page.mouse.move(head.x, 400);
  await page.mouse.wheel(0, 50_000);
  await expect(editor.label('m0')).toHaveCount(0);
  await expect(editor.label('P0')).toBeInViewport();
  expect(await editor.canvas.locator('text').count()).toBeLessThan(120);
});

test('scrolls to a finding that is out of view', async ({ editor }) => {
  const chatter = Array.from({ length: 200 }, (_, index) =>
    index % 2 ? ['B', 'A', `r${index}`] : ['A', 'B', `q${index}`],
  );
  await editor.drop('far.mpr', chart(['A', 'B', 'C'], ...chatter, ['C', 'B', 'late']));
  await editor.findings.click();
  await expect(editor.label('late')).toBeInViewport();
});

test('keeps all of six new lifelines in view', async ({ editor }) => {
  await editor.choose('File', 'New chart document');
  await editor.addLifelines('First', 'B', 'C', 'D', 'E', 'Last');
  await editor.send('First', 'Last', 70, 'across');
  expect(await editor.statements()).toEqual(['First: out across to Last;', 'Last: in across from First;']);
});
