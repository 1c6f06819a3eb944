import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from '../scripts/chromium.js';
import { median, printTable } from './measure.js';
import { protocolFamily, protocolText } from './protocols.js';
import { workload } from './workloads.js';

const repeats = 7;
const ms = (value) => `${Math.round(value)} ms`;

async function medianOf(measure) {
  const values = [];
  for (let count = 0; count < repeats; count++) values.push(await measure(count));
  return median(values);
}

const checked = (page) => page.locator('.findings[data-running=false]').waitFor({ timeout: 60_000 });

/** From dropping the text on the editor until the browser has laid out the new diagram. */
async function open(page, text) {
  const time = await page.evaluate(async (text) => {
    const canvas = () => document.querySelector('.stage .canvas');
    const old = canvas();
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'bench.mpr'));
    const start = performance.now();
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => canvas() && canvas() !== old && resolve(observer.disconnect()));
      observer.observe(document.body, { childList: true, subtree: true });
    });
    canvas().getBBox();
    return performance.now() - start;
  }, text);
  await checked(page);
  await page.waitForTimeout(150);
  return time;
}

const renderMermaid = (page, text) =>
  page.evaluate(async (text) => {
    document.body.replaceChildren();
    document.body.getBoundingClientRect();
    const start = performance.now();
    document.body.innerHTML = (await mermaid.render(`chart${Math.round(start)}`, text)).svg;
    document.querySelector('svg').getBBox();
    return performance.now() - start;
  }, text);

/** From a key going down until the findings are current again. */
async function keyToFindings(page, key) {
  await page.evaluate(() => {
    const panel = document.querySelector('.findings');
    window.elapsed = new Promise((resolve) => {
      let start;
      const listening = new AbortController();
      addEventListener('keydown', (event) => (start = event.timeStamp), { capture: true, signal: listening.signal });
      const observer = new MutationObserver(() => {
        if (panel.ariaBusy !== 'false') return;
        listening.abort();
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(panel, { attributeFilter: ['aria-busy'] });
    });
  });
  await page.keyboard.press(key);
  const time = await page.evaluate(() => window.elapsed);
  await page.waitForTimeout(200);
  return time;
}

/** Frames a second while an event is sent in every frame. */
const frameRate = (page, kind, from = { x: 0, y: 0 }) =>
  page.evaluate(
    async ([kind, { x, y }]) => {
      const canvas = document.querySelector('.stage .canvas');
      const frames = 180;
      const start = await new Promise(requestAnimationFrame);
      let now = start;
      for (let frame = 0; frame < frames; frame++) {
        const move = { bubbles: true, isPrimary: true, clientX: x, clientY: y + 150 * (1 - Math.cos(frame / 15)) };
        canvas.dispatchEvent(
          kind === 'scroll'
            ? new WheelEvent('wheel', { deltaY: 40, bubbles: true, cancelable: true })
            : new PointerEvent('pointermove', move),
        );
        now = await new Promise(requestAnimationFrame);
      }
      return `${Math.round((1000 * frames) / (now - start))} frames/s`;
    },
    [kind, from],
  );

async function grab(page, label) {
  const { x, y, width, height } = await page
    .locator('.stage .canvas')
    .getByText(label, { exact: true })
    .first()
    .boundingBox();
  const point = { x: x + width / 2, y: y + height / 2 };
  await page.mouse.move(point.x, point.y);
  await page.mouse.down();
  return point;
}

async function motionRows(page, input, label) {
  const dragging = await frameRate(page, 'drag', await grab(page, label));
  await page.keyboard.press('Escape');
  await page.mouse.up();
  return [
    ['Dragging', input, dragging, '60 frames/s'],
    ['Scrolling', input, await frameRate(page, 'scroll'), '60 frames/s'],
  ];
}

async function editingRows(page, family, seed) {
  const input = `\`${family} 5000\``;
  await open(page, workload(family, 5000, seed));
  const canvasEdit = await medianOf(async (count) => {
    await grab(
      page,
      await page
        .locator('.stage .canvas')
        .getByText(/^m\d+$/)
        .nth(count % 2)
        .textContent(),
    );
    await page.mouse.up();
    return keyToFindings(page, 'Delete');
  });
  await page.keyboard.press('Control+e');
  await page.locator('.cm-line').first().click();
  const typing = await medianOf(() => keyToFindings(page, 'Space'));
  await page.keyboard.press('Control+e');
  await open(page, workload(family, 5000, seed));
  return [
    ['Canvas edit to findings', input, ms(canvasEdit), '100 ms'],
    ['Keystroke to findings', input, ms(typing), '100 ms'],
    ...(await motionRows(page, input, 'm0')),
  ];
}

/** From dropping the text, through all checks and a click on a finding, until its witness is drawn. */
const timeToWitness = (page, text) =>
  page.evaluate(async (text) => {
    const until = (test) =>
      new Promise((resolve) =>
        new MutationObserver((_, observer) => test() && resolve(observer.disconnect())).observe(document.body, {
          subtree: true,
          childList: true,
          attributes: true,
        }),
      );
    const isRunning = () => document.querySelector('.findings').dataset.running === 'true';
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'bench.mpr'));
    const start = performance.now();
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
    await until(isRunning);
    await until(() => !isRunning());
    const cards = [...document.querySelectorAll('.finding .summary')];
    (cards.find(({ textContent }) => textContent.includes('A run that')) ?? cards[0]).click();
    await until(() => document.querySelector('.witness-preview'));
    return performance.now() - start;
  }, text);

async function witnessRows(page, seed) {
  const examples = [
    'registration-race',
    'competing-initiatives',
    'deciding-message',
    'streaming-sensor',
    'notation-tour',
  ].map((name) => [`\`${name}.mpr\``, () => readFileSync(`examples/${name}.mpr`, 'utf8'), '100 ms']);
  const large = [
    ['diamonds', 100],
    ['tangle', 40],
  ].map(([family, size]) => [`\`${family} ${size}\``, (count) => workload(family, size, seed + count), '1 s']);
  const rows = [];
  for (const [input, textFor, target] of [...examples, ...large]) {
    const time = await medianOf(async (count) => {
      await page.waitForTimeout(400);
      return timeToWitness(page, textFor(count));
    });
    rows.push(['Text to witness', input, ms(time), target]);
  }
  return rows;
}

/** From a click on a finding until its fixes are listed. The first time, the worker is cold. */
async function fixRows(visit, seed) {
  const rows = [];
  for (const family of ['one-race', 'log']) {
    const page = await visit();
    const times = [];
    for (let count = 0; count < repeats; count++) {
      await open(page, workload(family, 1000, seed + count));
      await page.waitForTimeout(400);
      times.push(
        await page.evaluate(async () => {
          const start = performance.now();
          document
            .querySelectorAll('details')
            .forEach((group) => (group.open = group.closest('.finding-group') !== null));
          while (!document.querySelector('.finding .summary')) await new Promise((resolve) => setTimeout(resolve));
          document.querySelector('.finding .summary').click();
          while (!document.querySelector('.fixes button')) await new Promise((resolve) => setTimeout(resolve));
          return performance.now() - start;
        }),
      );
    }
    rows.push([
      'Finding to its fixes',
      `\`${family} 1000\``,
      `${ms(median(times))} (${ms(times[0])} the first time)`,
      '200 ms',
    ]);
    await page.close();
  }
  return rows;
}

/** From unticking a lifeline until the chart without it is drawn. */
async function focusRows(visit, seed) {
  const page = await visit();
  await open(page, workload('chart', 10_000, seed));
  await page.getByRole('button', { name: 'Focus' }).click();
  await page.locator('dialog .canvas').waitFor();
  const time = await medianOf(async (count) => {
    await page.waitForTimeout(400);
    return page.evaluate(async (count) => {
      const start = performance.now();
      document.querySelectorAll('dialog .options input')[count].click();
      do await new Promise((resolve) => setTimeout(resolve));
      while (!document.querySelector('dialog .canvas .heads'));
      return performance.now() - start;
    }, count);
  });
  await page.close();
  return [['Hiding a lifeline in Focus', '`chart 10000`', ms(time), '200 ms']];
}

/** From a user's action until its result is on the page, on a small and a ten times larger chart. */
async function reviewRows(visit, seed) {
  const rows = [];
  for (const size of [500, 5000]) {
    const page = await visit();
    const button = (name) => page.getByRole('button', { name, exact: true });
    await open(page, workload('log', size, seed));
    const time = async (work, start, shown) => {
      const elapsed = await medianOf(async (count) => {
        await page.evaluate((shown) => {
          window.elapsed = new Promise((resolve) => {
            let begun;
            for (const type of ['click', 'keydown']) addEventListener(type, (event) => (begun = event.timeStamp), true);
            new MutationObserver(
              (_, observer) =>
                document.querySelector(shown) && resolve(performance.now() - begun, observer.disconnect()),
            ).observe(document.body, { subtree: true, childList: true, attributes: true });
          });
        }, shown);
        await start(count);
        const result = await page.evaluate(() => window.elapsed);
        await page.keyboard.press('Escape');
        await page.waitForTimeout(200);
        return result;
      });
      rows.push([work, `\`log ${size}\``, ms(elapsed), '']);
    };
    await time('Command palette', () => button('Commands').click(), '[cmdk-item]');
    await time('Present, to the first slide', () => button('Present').click(), 'dialog .heads');
    await time(
      'Search, to the first match',
      async (count) => {
        await button('Search the diagram').click();
        await page.locator('.search-bar input').press(String(count + 1));
      },
      '.search-bar button:first-of-type:enabled ~ button',
    );
    const start = performance.now();
    await button('Export').click();
    await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name: 'Report' }).click()]);
    rows.push(['Report, the first time', `\`log ${size}\``, ms(performance.now() - start), '']);
    await page.close();
  }
  return rows;
}

function entryScriptSize() {
  const scripts = readFileSync('dist/site/index.html', 'utf8').match(/assets\/[^"]+\.js/g);
  return scripts.reduce((total, path) => total + gzipSync(readFileSync(`dist/site/${path}`)).length, 0);
}

export async function benchEditor(seed) {
  const server = await preview({ preview: { host: '127.0.0.1', port: 4318 }, logLevel: 'silent' });
  const browser = await chromium.launch({ executablePath: findChromium() });
  const visit = async () => {
    // Storing the app for use offline would compete for the first seconds.
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    await page.goto(server.resolvedUrls.local[0]);
    await checked(page);
    return page;
  };
  try {
    const page = await visit();
    const peer = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await peer.addScriptTag({ path: fileURLToPath(import.meta.resolve('mermaid/dist/mermaid.min.js')) });
    await peer.evaluate(() => mermaid.initialize({ startOnLoad: false, maxTextSize: 1e8, maxEdges: 1e6 }));
    const opening = [];
    for (const [size, target] of [
      [100, ''],
      [1000, '2×'],
      [5000, '5×'],
    ]) {
      const ours = await medianOf((count) => open(page, workload('chart', size, seed + count)));
      const theirs = await medianOf((count) => renderMermaid(peer, workload('mermaid', size, seed + count)));
      opening.push([size, ms(ours), ms(theirs), `${(theirs / ours).toFixed(1)}×`, target]);
    }
    await peer.close();
    printTable('Text to laid-out diagram', ['Messages', 'mscope', 'Mermaid 13', 'Ratio', 'Target'], opening);

    const rows = [...(await editingRows(page, 'chart', seed)), ...(await editingRows(page, 'log', seed))];
    for (const [family, size] of [
      ['diamonds', 100],
      ['tangle', 200],
    ]) {
      const input = `\`${family} ${size}\``;
      const fresh = await visit();
      // Nobody drops a file sooner, and ELK loads meanwhile.
      await fresh.waitForTimeout(1500);
      rows.push(['Opening the first graph', input, ms(await open(fresh, workload(family, size, seed))), '1 s']);
      rows.push(...(await motionRows(fresh, input, 'C0')));
      await fresh.close();
    }
    rows.push(
      ...(await witnessRows(page, seed)),
      ...(await fixRows(visit, seed)),
      ...(await focusRows(visit, seed)),
      ...(await reviewRows(visit, seed)),
    );
    const searching = await visit();
    const start = performance.now();
    await open(searching, protocolText(protocolFamily('ring', 17)));
    await searching.getByText('No problems found').waitFor();
    rows.push(['Protocols, text to verdict in the worker', '`ring 17`', ms(performance.now() - start), '']);
    await searching.close();
    rows.push(['JavaScript before first paint', '', `${Math.round(entryScriptSize() / 1000)} kB gzipped`, '200 kB']);
    printTable('In the editor', ['Work', 'Input', 'Result', 'Target'], rows);
  } finally {
    await browser.close();
    await server.close();
  }
}
