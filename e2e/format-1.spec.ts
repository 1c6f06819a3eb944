import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './editor.ts';

// `format-1/` holds what version 0.1.0 read and wrote. People have such files, links and SVGs, so never edit them.

const pathOf = (name) => `e2e/format-1/${name}`;
const stored = (name) => readFileSync(pathOf(name), 'utf8');
const { bin } = JSON.parse(readFileSync('package.json', 'utf8'));
const mscope = (...args) => spawnSync(process.execPath, [bin.mscope, ...args], { encoding: 'utf8' }).stdout;

const checkout = (name) => ({
  diagrams: { [name]: ['Shop', 'Bank', 'Card', 'Stock', 'Log', 'item', 'reserve', 'confirm', 'příjem', 'receipt'] },
  assumes: ['asynchronous channels', 'Shop → Bank FIFO', 'Shop → Log synchronous', 'lazy buffer on Stock'],
  findings: ['Log can receive “item” where its contract expects ?closed', '“receipt” can reach Shop before “příjem”'],
  accepted: [['race', 'the bank takes these in any order']],
  absent: ['“confirm” can reach'],
});

/** Each diagram with texts that it shows, and parts of the sentences that its annotations cause or prevent. */
const files = {
  'charts.mpr': {
    diagrams: {
      Login: ['Účetní kniha', 'log in', 'token', 'checks the password'],
      Buffers: ['l1', 's1', 'p1', 'second'],
      Handshake: ['ring', 'synchronous', 'talk'],
      HangUp: ['bye', 'ciao'],
      Dragged: ['drawn first', 'drawn second'],
    },
    assumes: [
      'asynchronous channels',
      'Client → Server FIFO',
      'Server → Účetní kniha synchronous',
      'Left → Right token-ring',
      'lazy buffer on Lazy',
      'per-sender buffer on Sorted',
      'pool buffer on Pooled',
    ],
    findings: [
      'Server can send “hello” where its contract expects !welcome',
      '“second” can reach Plain before “first”',
    ],
    accepted: [
      ['race', "tokens take a day, so they're always later", '“token” can reach Server'],
      ['non-local-choice', 'whoever is first hangs up', 'can detect the collision'],
    ],
    absent: ['“token” can reach', 'reach Sorted', 'reach Pooled', '“talk” can reach'],
  },
  'graphs.mpr': {
    diagrams: {
      Order: [
        'Open',
        'Paying',
        'Giver = Bank',
        'Giver = Stock',
        'pre Shop: open, mode = fast',
        'post Shop: not open',
        '[all is well]',
        'interrupts Open',
      ],
      Journey: [
        'invokes at requested',
        'resumes at requested',
        'ends with sold',
        '[again]',
        'interrupts from requested',
        'strong',
        'then competing initiatives',
      ],
      Ask: ['request', 'grant'],
      BuyTicket: ['requested', 'sold'],
      Plan: ['Shop', 'Planner'],
      Confirm: ['confirmed'],
      Cancel: ['cancel'],
    },
    assumes: ['FIFO channels'],
    findings: [
      'Pay needs “open” of Shop, but Pick in a parallel branch',
      'Customer can interrupt Open with “cancel”',
      'Customer can interrupt Buy with “cancel”',
      'can detect the collision',
    ],
    accepted: [['strong-sequence', 'the clerk is told by hand']],
    absent: ['another instance'],
  },
  'checkout.mmd': checkout('Checkout'),
  'checkout.puml': checkout('Checkout'),
  'checkout.msc': checkout('Diagram 1'),
  'design.md': {
    diagrams: { Upload: ['photo', 'scan'], Billing: ['usage', 'discount', 'total', 'address'] },
    assumes: ['per-sender buffer on Disk'],
    findings: ['“address” can reach Printer before “total”'],
    accepted: [['race', 'sums commute']],
    absent: ['reach Disk', 'reach Ledger'],
  },
};

for (const [name, { diagrams, assumes, findings, accepted, absent }] of Object.entries(files)) {
  test(`${name} of format 1 is checked as it was`, () => {
    const [file] = JSON.parse(mscope('check', pathOf(name), '--json', '--fixes', '0')).files;
    expect(file.error).toBeUndefined();
    expect(file.diagrams.map((diagram) => diagram.name)).toEqual(Object.keys(diagrams));
    for (const part of assumes) expect(file.assumptions).toContain(part);
    const said = file.findings.map(({ message }) => message).join('\n');
    for (const part of findings) expect(said).toContain(part);
    for (const part of absent) expect(said).not.toContain(part);
    expect(file.accepted).toMatchObject(
      accepted.map(([check, reason, part = '']) => ({ check, reason, message: expect.stringContaining(part) })),
    );
  });

  test(`${name} of format 1 opens whole, and is saved as it came`, async ({ editor, page }) => {
    await editor.drop(name, stored(name));
    for (const [diagram, labels] of Object.entries(diagrams)) {
      await page.locator('.diagrams').getByText(diagram, { exact: true }).click();
      for (const label of labels) await expect(editor.label(label)).toBeAttached();
    }
    await expect(page.locator('.findings')).toHaveAttribute('data-running', 'false');
    if (/assumption/.test(await page.locator('.findings > header').innerText()))
      await page.locator('.assumption').first().waitFor();
    for (const summary of await page.getByText(/^If not/).all()) await summary.click();
    for (const part of findings) await expect(editor.findings.filter({ hasText: part }).first()).toBeAttached();
    expect(await editor.text()).toBe(stored(name));
  });
}

/** Where an SVG has the texts that read `label`. */
function placesOf(svg, label) {
  const texts = [...svg.matchAll(/<text x="(.*?)" y="(.*?)".*?>(.*?)</g)];
  return texts.filter(([, , , text]) => text === label).map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
}

test('what format 1 says of places, bounds and roles is drawn', () => {
  const drawn = (name, diagram, ...flags) => mscope('render', pathOf(name), '--diagram', diagram, '--plain', ...flags);
  const order = drawn('graphs.mpr', 'Order');
  expect(placesOf(order, 'Pay')[0].x - placesOf(order, 'Pick')[0].x).toBeCloseTo(480, -1);
  const dragged = drawn('charts.mpr', 'Dragged');
  expect(placesOf(dragged, 'drawn first')[0].y).toBeLessThan(placesOf(dragged, 'drawn second')[0].y);
  const login = drawn('charts.mpr', 'Login');
  expect(Math.abs(placesOf(login, 'checks the password')[0].x - placesOf(login, 'Server')[0].x)).toBeLessThan(75);
  for (const name of ['checkout.mmd', 'checkout.puml']) expect(drawn(name, 'Checkout')).toContain('>loop 1..3<');
});

test('the marked roles and the single instance of format 1 are kept', async ({ editor, page }) => {
  await editor.drop('graphs.mpr', stored('graphs.mpr'));
  await editor.click('Confirm');
  await editor.button('Roles…').click();
  await expect(page.getByLabel('Only one instance of Order')).toBeChecked();
  await page.keyboard.press('Escape');
  await page.locator('.diagrams').getByText('Journey').click();
  await editor.click('Plan');
  await editor.button('Roles…').click();
  await expect(page.getByLabel('Shop initiates')).toBeChecked();
  await expect(page.getByLabel('Planner terminates')).toBeChecked();
  await expect(page.getByLabel('Shop terminates')).not.toBeChecked();
});

test('behavior protocols of format 1 open, from their file and from an SVG', async ({ editor, page }) => {
  const refusal = 'Front can emit s.find^, which Store cannot accept then';
  expect(mscope('check', pathOf('store.bp'))).toContain(refusal);
  for (const name of ['store.svg', 'store.bp']) {
    await editor.example('A race');
    await editor.drop(name, stored(name), 'store.bp');
    await expect(page.locator('.diagrams li')).toHaveText(['Cache', 'Front', 'Store']);
    await expect(editor.findings).toContainText(refusal);
    expect(await editor.text()).toBe(stored('store.bp'));
  }
});

test('links of format 1 open at their finding or diagram', async ({ editor, page }) => {
  await page.goto(`./${stored('charts.link').trim()}`);
  await expect(page.locator('.finding[aria-current]')).toContainText('“second” can reach Plain before “first”');
  expect(await editor.text()).toBe(stored('charts.mpr'));
  await page.goto(`./${stored('graphs.link').trim()}`);
  await expect(editor.canvas).toHaveAccessibleName('Graph Journey');
  expect(await editor.text()).toBe(stored('graphs.mpr'));
});

test('SVGs of format 1 open at their diagram, from the editor and from the command line', async ({ editor, page }) => {
  for (const [svg, name, diagram] of [
    ['design.svg', 'design.md', 'Billing'],
    ['graphs.svg', 'graphs.mpr', 'Journey'],
  ]) {
    await editor.drop(svg, stored(svg), name);
    await expect(page.getByLabel('Breadcrumb')).toHaveText(diagram);
    expect(await editor.text()).toBe(stored(name));
  }
});
