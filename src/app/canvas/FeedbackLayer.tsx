import type { ReactElement } from 'react';
import { boxAround } from '../../layout/box';
import { measure } from '../../layout/font-metrics';
import { fonts } from '../../layout/text';
import { Pen } from '../../render/scene';
import { usePalette } from '../state/preferences';
import type { Feedback } from './gesture';
import { Shapes } from './Shapes';

export function FeedbackLayer({ feedback: { arrow, area, hint } }: { feedback: Feedback }): ReactElement {
  const pen = new Pen(usePalette());
  const { selection, paper } = pen.palette;
  if (area) pen.rect('area', area, { rx: 4, fill: selection, fillOpacity: 0.1, stroke: selection });
  if (arrow) pen.arrow('arrow', arrow, selection, { strokeWidth: 2 });
  if (hint) {
    const centre = { x: hint.at.x, y: hint.at.y + 28 };
    pen.rect('backing', boxAround(centre, measure(hint.text, fonts.detail) + 16, 20), { rx: 6, fill: selection });
    pen.line('hint', hint.text, centre, fonts.detail, paper);
  }
  return <Shapes shapes={pen.shapes} />;
}
