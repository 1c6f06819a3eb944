import { codeFamily, lineHeight } from '../layout/font-metrics';
import type { RichText, Run } from '../layout/rich-text';
import type { Point } from '../model/document';
import { fillFor, inkFor } from './author-colours';
import type { Palette } from './palette';
import type { Shape } from './shape';

/** How a text is coloured. */
export interface Ink {
  readonly fill: string;
  /** What lies behind it. */
  readonly on?: string;
  /** Set where the fill is a finding's or the selection's, so that the author's colours give way. */
  readonly isMarked?: boolean;
}

/** Any other address could run a script or open a file. */
const isSafeLink = (link = ''): boolean => /^(?:https?:\/\/|mailto:)\S/i.test(link);

const linked = (shape: Shape, link: string | undefined): Shape =>
  isSafeLink(link)
    ? { key: shape.key, tag: 'a', attributes: { href: link, target: '_blank', rel: 'noreferrer' }, children: [shape] }
    : shape;

function runShape({ text, style, font }: Run, index: number, ink: Ink, palette: Palette): Shape {
  const { link } = style;
  const isLink = isSafeLink(link);
  const colour = style.colour ?? (isLink ? '#0645ad' : undefined);
  const on = fillFor(style.background, palette, ink.on ?? palette.paper);
  const lines = [(style.underline ?? isLink) && 'underline', style.strike && 'line-through'].filter(Boolean);
  const attributes = {
    fill: ink.isMarked ? undefined : colour && inkFor(colour, palette, ink.fill, on),
    fontSize: font.size,
    fontWeight: font.bold ? 700 : undefined,
    fontStyle: style.italic ? 'italic' : undefined,
    fontFamily: font.code ? codeFamily : undefined,
    textDecoration: lines.join(' ') || undefined,
    baselineShift: style.shift && (style.shift === 'sub' ? 'sub' : 'super'),
  };
  // SVG would draw several spaces as one.
  return linked({ key: String(index), tag: 'tspan', attributes, text: text.replace(/ (?= )/g, '\u00a0') }, link);
}

/** A styled text from its top left corner. `centreIn` is the width in which its lines are centred, if they are. */
export function richShapes(
  key: string,
  { phrases, rules, isAligned }: RichText,
  corner: Point,
  centreIn: number | undefined,
  ink: Ink,
  palette: Palette,
): Shape[] {
  const shapes: Shape[] = [];
  phrases.forEach(({ line, x, width, runs }, index) => {
    const start = Math.round(corner.x + (centreIn === undefined || isAligned ? x : (centreIn - width) / 2));
    const top = Math.round(corner.y + line * lineHeight);
    let left = start;
    runs.forEach((run, place) => {
      if (run.style.background) {
        const fill = fillFor(run.style.background, palette, palette.paper);
        const attributes = { x: Math.round(left), y: top, width: Math.ceil(run.width), height: lineHeight, fill };
        shapes.push({ key: `${key}.${index}.back${place}`, tag: 'rect', attributes });
      }
      left += run.width;
    });
    shapes.push({
      key: `${key}.${index}`,
      tag: 'text',
      attributes: { x: start, y: top + 12.5, fontSize: runs[0].font.size, fill: ink.fill },
      children: runs.map((run, place) => runShape(run, place, ink, palette)),
    });
  });
  const d = rules
    .map(({ left, right, top, bottom }) => {
      const [x, y, toX, toY] = [corner.x + left, corner.y + top, corner.x + right, corner.y + bottom].map(Math.round);
      return `M${x} ${y}H${toX}V${toY}H${x}Z`;
    })
    .join('');
  if (d) shapes.push({ key: `${key}.rules`, tag: 'path', attributes: { d, fill: 'none', stroke: palette.line } });
  return shapes;
}
