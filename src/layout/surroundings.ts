// What stands around a chart's rows: the boxes behind its lifelines, and its captions.
import type { Chart, LifelineBox } from '../model/document';
import type { Caption } from '../model/styles';
import type { Box } from './box';
import type { Column } from './chart-boxes';
import { fonts, textBlock, type TextBlock } from './text';

/** A run of neighbouring lifelines that are in one box. */
export interface Group {
  readonly box: LifelineBox;
  readonly title: TextBlock | undefined;
  readonly first: Column;
  last: Column;
}

export interface PlacedCaption {
  readonly kind: Caption['kind'];
  readonly text: TextBlock;
  /** The middle of the text's top edge. Below the chart, `y` counts from the lifelines' foot. */
  readonly x: number;
  readonly y: number;
}

export interface Surroundings {
  /** Where the boxes begin, above the heads. */
  readonly groupTop: number;
  readonly above: readonly PlacedCaption[];
  readonly below: readonly PlacedCaption[];
  readonly bounds: Box;
}

export function groupsOf(columns: readonly Column[]): Group[] {
  const groups: Group[] = [];
  for (const column of columns) {
    const { box } = column.lifeline;
    const open = groups.at(-1);
    if (!box) continue;
    if (open?.box.index === box.index && open.last.index === column.index - 1) open.last = column;
    else {
      const title = box.title ? textBlock(box.title, fonts.head, 280, [], box.markup) : undefined;
      groups.push({ box, title, first: column, last: column });
    }
  }
  return groups;
}

export const sidesOf = ({ first, last }: Group): { left: number; right: number } => ({
  left: first.x - first.headWidth / 2 - 8,
  right: last.x + last.headWidth / 2 + 8,
});

const captionFonts = {
  header: fonts.detail,
  footer: fonts.detail,
  frame: fonts.tab,
  legend: fonts.label,
  caption: fonts.label,
};

/** Makes room around `inner`, which holds the heads and rows. */
export function surround({ captions = [] }: Chart, groups: readonly Group[], inner: Box): Surroundings {
  const groupTop = groups.reduce((top, { title }) => Math.min(top, title ? -title.height - 12 : -8), 0);
  const blocks = (...kinds: (keyof typeof captionFonts)[]): Pick<PlacedCaption, 'kind' | 'text'>[] =>
    kinds.flatMap((kind) =>
      captions
        .filter((caption) => caption.kind === kind && caption.text)
        .map(({ text, markup }) => ({ kind, text: textBlock(text, captionFonts[kind], 720, [], markup) })),
    );
  const [upper, lower] = [blocks('header', 'frame'), blocks('legend', 'caption', 'footer')];
  const { left } = inner;
  const right = [...upper, ...lower].reduce((most, { text }) => Math.max(most, left + text.width + 32), inner.right);
  let [top, depth] = [groupTop, 0];
  const above = upper.map(({ kind, text }) => {
    top -= text.height + 12;
    return { kind, text, x: kind === 'frame' ? left + 9 + text.width / 2 : right - 12 - text.width / 2, y: top + 3 };
  });
  const below = lower.map(({ kind, text }) => {
    const pad = kind === 'legend' ? 8 : 0;
    const y = depth + 12 + pad;
    depth = y + text.height + pad + 4;
    return { kind, text, x: (left + right) / 2, y };
  });
  return { groupTop, above, below, bounds: { left, right, top, bottom: inner.bottom + depth } };
}
