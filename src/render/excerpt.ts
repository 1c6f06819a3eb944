import { lazily } from '../basics/collections';
import { listed } from '../basics/wording';
import { layoutChart } from '../layout/chart';
import { withDelays } from '../layout/dimensions';
import { measure } from '../layout/font-metrics';
import { fonts, wrap } from '../layout/text';
import type { Chart, Diagram } from '../model/document';
import { foldChart, type ChartFolding } from '../model/folds';
import type { Id } from '../model/ids';
import { countMessages, mapSiblings, rowsOf } from '../model/rows';
import { pointsOf, type Delay } from '../model/time';
import type { Marks, Witness } from '../semantics/witness';
import { chartBounds, chartScene } from './chart-scene';
import { markedIds, type Overlay } from './marks';
import type { Palette } from './palette';
import type { Scene } from './scene';

// As much of a diagram around a finding as can be read in some room. Slides, cards and reports all use this.

/** In pixels. */
export interface Room {
  readonly width: number;
  readonly height: number;
  readonly leastText: number;
}

/** What a picture should show, and the part of that which it must. */
export interface Focus {
  readonly wanted: readonly Id[];
  readonly needed: readonly Id[];
}

export interface Excerpt {
  readonly scene: Scene;
  /** How much it shows, such as “3 of 16 lifelines”. Empty if that is everything. */
  readonly extent: string;
  /** Set where it shows so little that it should get more room, if there is any. */
  readonly isScant?: boolean;
}

export interface ChartExcerpt extends Excerpt {
  readonly chart: Chart;
}

export interface Colouring {
  readonly palette: Palette;
  readonly overlay: Overlay;
}

const mostRivals = 4;

export const focusOn = (marks: Marks): Focus => ({
  wanted: [...markedIds(marks), ...(marks.rivals ?? []).slice(0, mostRivals), ...(marks.path ?? []).slice(-1)],
  needed: [...marks.subject.slice(0, 1), ...(marks.rivals?.length ? [marks.rivals[0]] : marks.subject.slice(1, 2))],
});

/** The notes of a witness say what went wrong. One with no marks goes wrong at its end. */
export function witnessFocus({ chart, marks }: Witness): Focus {
  const { wanted, needed } = focusOn(marks);
  const notes = chart.items.filter((item) => item.kind === 'note' && !item.band).map(({ id }) => id);
  const end = needed.length > 0 ? needed : chart.items.slice(-1).map(({ id }) => id);
  return { wanted: [...wanted, ...end, ...notes.slice(-3)], needed: end };
}

/** The scale at which a scene fills the room. */
export const fillingScale = ({ bounds: { left, top, right, bottom } }: Scene, { width, height }: Room): number =>
  Math.min(width / (right - left), height / (bottom - top));

/** The scale at which its smallest text can be read. */
export const legibleScale = ({ shapes }: Scene, { leastText }: Room): number =>
  leastText /
  shapes.reduce<number>(
    (least, { text, attributes }) => (text ? Math.min(least, Number(attributes.fontSize ?? least)) : least),
    fonts.label.size,
  );

/** At least 1 where a scene fits legibly. */
export const fitOf = ({ scene }: Excerpt, room: Room): number => fillingScale(scene, room) / legibleScale(scene, room);

export const extentText = (...counts: [shown: number, all: number, noun: string][]): string =>
  listed(counts.filter(([shown, all]) => shown < all).map(([shown, all, noun]) => `${shown} of ${all} ${noun}`));

const [narrowLabel, longestWord, mostLines] = [120, 220, 4];

function narrowText(text: string): string {
  const words = text.split(/\s+/);
  const widest = words.reduce((most, word) => Math.max(most, measure(word, fonts.label)), narrowLabel);
  const lines = wrap(words.join(' '), fonts.label, Math.min(widest + 1, longestWord));
  return lines.slice(0, mostLines).join('\n') + (lines.length > mostLines ? '…' : '');
}

/** With short lines and no comments, so that the lifelines stand closer. */
const narrowed = (chart: Chart): Chart => ({
  ...chart,
  items: mapSiblings(chart.items, (items) =>
    items.map((item) =>
      'label' in item && !(item.kind === 'note' && item.style === 'delay')
        ? { ...item, label: narrowText(item.label), comment: undefined, markup: undefined }
        : item,
    ),
  ),
});

/** A chart of more rows fits no room whole. */
const mostRows = 120;

const foldings: readonly ChartFolding[] = [
  { reach: 6, widens: true },
  { reach: 3, widens: true },
  { reach: 2, widens: true },
  { reach: 1, widens: true },
  { reach: 2 },
  { reach: 1 },
  { reach: 0 },
];

/** A constraint shows only with what it measures. */
export function withEnds({ wanted, needed }: Focus, { constraints = [] }: Diagram): Focus {
  const ends = (id: Id): Id[] => {
    const constraint = constraints.find((one) => one.id === id);
    return constraint ? pointsOf(constraint).map(({ element }) => element) : [id];
  };
  return { wanted: wanted.flatMap(ends), needed: needed.flatMap(ends) };
}

/** From the whole chart down to the least that shows the finding. */
function* versionsOf(chart: Chart, { wanted, needed }: Focus): Generator<Chart> {
  if (rowsOf(chart).length <= mostRows) yield chart;
  for (const folding of foldings) yield foldChart(chart, wanted, folding);
  for (const ids of [wanted, needed])
    for (const folding of [{ reach: 1 }, { reach: 0 }, { reach: 0, isBare: true }]) {
      const folded = foldChart(chart, ids, folding);
      yield* [folded, narrowed(folded)];
    }
}

/** The fullest version that fits, or else the one that comes closest. */
export function chartExcerpt(
  whole: Chart,
  focus: Focus,
  colouring: Colouring,
  room: Room,
  delays?: readonly Delay[],
): ChartExcerpt {
  const tried: (() => ChartExcerpt)[] = [];
  for (const chart of versionsOf(whole, withEnds(focus, whole))) {
    const geometry = withDelays(layoutChart(chart), delays);
    const extent = extentText(
      [countMessages(chart), countMessages(whole), 'messages'],
      [chart.lifelines.length, whole.lifelines.length, 'lifelines'],
    );
    const excerpt = lazily(() => ({ chart, extent, scene: chartScene(geometry, colouring) }));
    // Text can only make the fit worse, so a version whose bare outline is too large need not be painted.
    const outline = { scene: { shapes: [], bounds: chartBounds(geometry, colouring) }, extent };
    if (fitOf(outline, room) >= 1 && fitOf(excerpt(), room) >= 1) return excerpt();
    tried.push(excerpt);
  }
  return tried.map((excerpt) => excerpt()).reduce((best, one) => (fitOf(one, room) > fitOf(best, room) ? one : best));
}
