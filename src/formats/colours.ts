import { color } from 'd3-color';
import type { Colour } from '../model/styles';

/** The colour that a CSS name, hex code or function stands for. */
export function colourOf(text: string): Colour | undefined {
  const parsed = color(text);
  return parsed ? (parsed.opacity < 1 ? parsed.formatHex8() : parsed.formatHex()) : undefined;
}
