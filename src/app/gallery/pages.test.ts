import { expect, it } from 'vitest';
import { analyse } from '../../analysis/analyse';
import { checks } from '../../analysis/checks';
import { readSource } from '../../formats';
import { exampleTexts } from '../files/example-texts';
import { checkPages } from './pages';

const manual = Object.values(
  import.meta.glob('../../../docs/gallery.md', { query: '?raw', import: 'default', eager: true }),
).join();

it.each(checks.map(({ id }) => id))('%s has a page, whose example shows it', (id) => {
  const { text, paragraphs } = checkPages.find(({ check }) => check === id);
  expect(analyse(readSource(text).document).findings.map(({ check }) => check)).toContain(id);
  expect(manual, 'npm run docs').toContain(paragraphs.join(' '));
});

it('finds the crossing in TCP’s close only without the simultaneous case', () => {
  const text = exampleTexts.get('protocols/tcp-close.mpr');
  const hasScenario = (written) =>
    analyse(readSource(written).document).findings.some(({ check }) => check === 'implied-scenario');
  expect([hasScenario(text), hasScenario(text.replace('Both, ', ''))]).toEqual([false, true]);
});
