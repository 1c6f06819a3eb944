import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyse } from '../analysis/analyse';
import { readSource } from '../formats';
import { parcelInSvg } from '../formats/parcel';
import { layoutChart } from '../layout/chart';
import { attempt } from '../model/well-formed';
import { chartText } from '../testing/build';
import { dice } from '../testing/random';
import { randomEdit } from '../testing/random-edits';
import { eventSample, instanceSample } from '../testing/samples';
import { chartScene } from './chart-scene';
import { overlayOf } from './marks';
import { palettes } from './palette';
import { diagramSheet, stacked } from './sheet';
import { svgText } from './svg';

const sceneOf = (chart) => chartScene(layoutChart(chart), { palette: palettes.light, overlay: overlayOf([]) });
const shownIn = (svg) => svg.replace(/<[^>]*>/g, '').replace(/\s+/g, ' ');
async function annotated(text, options?) {
  const { document } = readSource(text);
  return shownIn(
    svgText(await diagramSheet(document, document.diagrams[0], undefined, analyse(document, options), palettes.light)),
  );
}

it('gives every shape a key of its own and finite coordinates, whatever is drawn', () => {
  fc.assert(
    fc.property(fc.constantFrom(instanceSample, eventSample), dice, (sample, rolls) => {
      const roll = rolls();
      let { document } = readSource(sample);
      for (let count = 0; count < 10; count++) document = attempt(() => randomEdit(roll, document)) ?? document;
      for (const scene of document.diagrams.filter(({ kind }) => kind === 'chart').map(sceneOf)) {
        expect(new Set(scene.shapes.map(({ key }) => key)).size).toBe(scene.shapes.length);
        expect(svgText(stacked('Chart', [scene], palettes.light))).not.toMatch(/NaN|Infinity|undefined/);
      }
    }),
    { numRuns: 60 },
  );
});

it('keeps markup in a label as text, and the source whole', () => {
  const text = chartText("A: action '</text><script>&\u0007';");
  const picture = stacked('<title>', [sceneOf(readSource(text).document.diagrams[0])], palettes.light);
  const svg = svgText({ ...picture, source: { name: 'a.mpr', text } });
  expect(new Set(svg.match(/(?<=<)\w+/g))).not.toContain('script');
  expect(svg).toContain('&lt;script&gt;&amp;');
  expect(parcelInSvg(svg).text).toBe(text);
});

it('says “No problems found” only where the checks finished and found nothing', async () => {
  expect(await annotated(chartText('A>B:x'))).toContain('No problems found');
  const racy = await annotated(chartText('A>B:x C>B:y'));
  expect(racy).toContain('“y” can reach B before “x”');
  expect(racy).not.toContain('No problems found');
  const stopped = await annotated(chartText('A, B: loop begin; A>B:x B>A:y loop end; A>B:z'), { budget: 0 });
  expect(stopped).toContain('Not checked to the end');
  expect(stopped).not.toContain('No problems found');
});
