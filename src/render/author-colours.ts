// An author chose colours for one background. These keep each hue, and move its lightness until it can be read.
import { hsl, rgb } from 'd3-color';
import { cached, getOrAdd } from '../basics/collections';
import type { Colour } from '../model/styles';
import type { Palette } from './palette';

function luminance(colour: string): number {
  const { r, g, b } = rgb(colour);
  const [red, green, blue] = [r, g, b].map((part) =>
    part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The ratio that WCAG defines. */
export function contrast(one: string, other: string): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

const isDark = (colour: string): boolean => luminance(colour) < 0.18;

/** How a colour that may be translucent looks on a background. */
function flattened(colour: Colour, background: string): string {
  const [top, under] = [rgb(colour.slice(0, 7)), rgb(background)];
  const alpha = colour.length > 7 ? parseInt(colour.slice(7), 16) / 255 : 1;
  const mix = (part: 'r' | 'g' | 'b'): number => top[part] * alpha + under[part] * (1 - alpha);
  return rgb(mix('r'), mix('g'), mix('b')).formatHex();
}

function apart(colour: string, other: string, ratio: number): string {
  const shade = hsl(colour);
  const step = isDark(other) ? 0.02 : -0.02;
  for (let tries = 0; tries < 50 && contrast(shade.formatHex(), other) < ratio; tries++) shade.l += step;
  return shade.formatHex();
}

const knownIn = cached<Palette, Map<string, string>>(() => new Map());

/** An opaque fill on which the palette's ink can be read, with at least this contrast. */
export function fillFor(colour: Colour | undefined, palette: Palette, plain: string, ratio = 7): string {
  if (colour === undefined) return plain;
  return getOrAdd(knownIn(palette), `${colour} at ${ratio}`, () => {
    const shade = hsl(flattened(colour, '#ffffff'));
    if (isDark(palette.paper)) {
      // What is near white on white paper is near black here.
      shade.l = Math.min(0.3, 0.11 + (1 - shade.l) * 0.5);
      shade.s = Math.min(shade.s || 0, 0.45);
    }
    return apart(shade.formatHex(), palette.ink, ratio);
  });
}

/** The fill of a box or fragment. It is fainter, since findings are drawn on it. */
export const tintFor = (colour: Colour | undefined, palette: Palette): string =>
  fillFor(colour, palette, palette.band, 11);

/** A colour for text or a line on a fill. */
export function inkFor(colour: Colour | undefined, palette: Palette, plain: string, on = palette.paper): string {
  if (colour === undefined) return plain;
  return getOrAdd(knownIn(palette), `${colour} on ${on}`, () => {
    const shade = hsl(flattened(colour, on));
    if (isDark(on) && contrast(shade.formatHex(), on) < 4.5) shade.l = Math.max(shade.l, 0.9 - shade.l / 2);
    return apart(shade.formatHex(), on, 4.5);
  });
}
