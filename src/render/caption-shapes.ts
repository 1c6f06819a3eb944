import { boxAround } from '../layout/box';
import type { ChartGeometry } from '../layout/chart';
import type { PlacedCaption } from '../layout/surroundings';
import type { Pen } from './scene';

/** The header, footer, legend, caption and outer frame. */
export function drawCaptions(pen: Pen, { above, below, foot, bounds }: ChartGeometry): void {
  const { ink, muted, box, line, paper } = pen.palette;
  const draw = ({ kind, text, x, y }: PlacedCaption, key: string, origin: number): void => {
    const centre = { x, y: origin + y + text.height / 2 };
    const isBoxed = kind === 'legend' || kind === 'frame';
    if (kind === 'frame') pen.rect(`${key}.frame`, { ...bounds, top: y - 3 }, { rx: 4, fill: 'none', stroke: line });
    if (isBoxed) {
      const outline = boxAround(centre, text.width + 18, text.height + (kind === 'legend' ? 16 : 6));
      pen.rect(key, outline, { rx: 4, fill: box, stroke: line });
    }
    const fill = kind === 'header' || kind === 'footer' ? muted : ink;
    pen.block(
      `${key}.text`,
      text,
      { x, y: origin + y },
      { fill, on: isBoxed ? box : paper },
      isBoxed ? 'start' : 'middle',
    );
  };
  above.forEach((caption, index) => draw(caption, `above${index}`, 0));
  below.forEach((caption, index) => draw(caption, `below${index}`, foot));
}
