import { expect } from '@playwright/test';
import { workload } from '../bench/workloads.ts';
import { chart, Editor, test } from './editor.ts';

const twoRaces = chart(['A', 'B', 'C', 'D'], ['A', 'B', 'x'], ['C', 'B', 'y'], ['A', 'D', 'v'], ['C', 'D', 'w']);

test('a presentation walks through place, witness and fix by arrow keys, in full screen', async ({ editor, page }) => {
  await editor.drop('two.mpr', twoRaces);
  await expect(editor.findings).toHaveCount(2);
  await editor.button('Present').click();
  const slide = page.getByRole('dialog');
  await expect(slide).toContainText('“y” can reach B before “x”.');
  expect(await page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  await page.keyboard.press('ArrowRight');
  await expect(slide).toContainText('Here it goes wrong.');
  await page.keyboard.press('ArrowRight');
  await expect(slide.getByRole('region', { name: 'Before: Main' }).getByRole('img')).toBeVisible();
  await expect(slide.getByRole('region', { name: 'After: Main' })).toContainText('ready');
  await page.keyboard.press('ArrowRight');
  await expect(slide).toHaveAccessibleName('2 of 2: Race on D');
  await page.keyboard.press('ArrowLeft');
  await expect(editor.button('Fix')).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('End');
  await expect(slide).toContainText('2 warnings');
  await page.keyboard.press('Escape');
  await expect(slide).toBeHidden();
  expect(await editor.text()).toBe(twoRaces);
});

async function linkTo(editor) {
  await editor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await editor.button('Share').click();
  await expect(editor.page.getByText('Link copied.')).toBeVisible();
  return editor.page.evaluate(() => navigator.clipboard.readText());
}

test('a link opens in a fresh profile at its finding, and replaces nobody’s work', async ({
  editor,
  browser,
  baseURL,
}) => {
  await editor.drop('žluť.mpr', twoRaces);
  await editor.findings.nth(1).click();
  const link = await linkTo(editor);
  const profile = await browser.newContext({ baseURL, serviceWorkers: 'block' });
  await profile.addInitScript(() => delete window.showOpenFilePicker);
  const recipient = new Editor(await profile.newPage());
  const { page } = recipient;
  await page.goto(link);
  await expect(page.locator('.finding[aria-current]')).toContainText('Race on D');
  expect(await recipient.text()).toBe(twoRaces);

  await recipient.addLifelines('Mine');
  await page.reload();
  await expect(recipient.label('Mine')).toBeVisible();
  await page.goto(link);
  await expect(recipient.label('Mine')).toBeHidden();
  await recipient.choose('File', 'žluť.mpr');
  await expect(recipient.label('Mine')).toBeVisible();

  await page.goto(link.slice(0, -25));
  await expect(page.getByText('This link is damaged or cut short')).toBeVisible();
  await expect(recipient.label('Mine')).toBeVisible();
  await profile.close();
});

test('a document too large for a link comes as a file', async ({ editor, page }) => {
  const text = workload('log', 8000);
  await editor.drop('long.mpr', text);
  expect(String(await editor.download(() => editor.button('Share').click()))).toBe(text);
  await expect(page.getByText('too large for a link')).toBeVisible();
});

test('the report is one file with pictures, reasons and text kept as text', async ({ editor, context }) => {
  const hostile = "'<img src=x>'";
  const accepted = '/* mscope: accept race: <b>timing</b> keeps it */\nD: in w';
  await editor.drop('two.mpr', twoRaces.replaceAll(' y ', ` ${hostile} `).replace('D: in w', accepted));
  const html = String(await editor.download(() => editor.choose('Export', 'Report')));
  const report = await context.newPage();
  await report.setContent(html);
  await expect(report.locator('h2')).toHaveText([
    'Summary',
    'Findings',
    'What if',
    'Assumed architecture',
    'Accepted findings',
    'Not checked to the end',
  ]);
  await expect(report.locator('article')).toContainText('“<img src=x>” can reach B before “x”.');
  await expect(report.locator('article svg')).toHaveCount(2);
  await expect(report.getByRole('cell', { name: '<b>timing</b> keeps it' })).toBeVisible();
  await expect(report.locator('img, script, link, b')).toHaveCount(0);
});

test('an SVG carries its source only when asked, and then reopens', async ({ editor, page }) => {
  const text = `/* not drawn: ]]> & </metadata> */\n${twoRaces}`.replaceAll('\n', '\r\n');
  await editor.drop('two.mpr', text);
  const plain = String(await editor.download(() => editor.choose('Export', 'SVG with findings')));
  const carrying = String(await editor.download(() => editor.choose('Export', 'SVG with source')));
  expect(plain).not.toContain('not drawn');
  expect(
    await page.evaluate(
      (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('parsererror'),
      carrying,
    ),
  ).toBeNull();
  await editor.example('A race');
  await expect(page.locator('.file-state')).toContainText('registration-race.mpr');
  await editor.drop('plain.svg', plain, 'registration-race.mpr');
  await expect(page.getByText('does not carry its source')).toBeVisible();
  await editor.drop('picture.svg', carrying, 'two.mpr');
  expect(await editor.text()).toBe(text);
});

test('“Why?” opens the check’s page, and the gallery its examples', async ({ editor, page }) => {
  await editor.findings.click();
  await editor.button('Why?').click();
  await expect(page.getByRole('article')).toContainText('nothing makes it wait');
  await expect(page.getByRole('article').locator('.excerpt')).toContainText('reserve');
  await editor.button('SIP: CANCEL crosses 200 OK').click();
  await editor.button('Open this example').click();
  await expect(page.locator('.findings')).toHaveAttribute('data-running', 'false');
  await page.getByText(/^\d+ consequences?$/).click();
  await expect(editor.findings.last()).toContainText('A run that nobody drew');
});
