import { centreOf } from '../layout/box';
import { type MachineGeometry, stateRadius } from '../layout/machine';
import { fonts } from '../layout/text';
import type { Id } from '../model/ids';
import type { Palette } from './palette';
import { Pen, type Scene } from './scene';

/** A state diagram. An end has a double ring. Transitions that come from a selected event stand out. */
export function machineScene(
  { machine, states, transitions, bounds }: MachineGeometry,
  palette: Palette,
  selected?: ReadonlySet<Id>,
): Scene {
  const pen = new Pen(palette);
  const [{ x, y }] = states;
  pen.arrow(
    'start',
    [
      { x: x - stateRadius - 22, y: y - 22 },
      { x: x - stateRadius * 0.85, y: y - stateRadius * 0.5 },
    ],
    palette.ink,
  );
  transitions.forEach(({ points, text, label }, index) => {
    const isSelected = machine.transitions[index].events.some((id) => selected?.has(id));
    pen.arrow(
      `line${index}`,
      points,
      isSelected ? palette.selection : palette.muted,
      isSelected ? { strokeWidth: 2.6 } : {},
    );
    pen.block(
      `label${index}`,
      text,
      { x: centreOf(label).x, y: label.top },
      isSelected ? palette.selection : palette.ink,
    );
  });
  states.forEach((centre, state) => {
    const look = { fill: palette.head, stroke: palette.headEdge, strokeWidth: 1.3 };
    pen.circle(`state${state}`, centre, stateRadius, look);
    if (machine.finals[state]) pen.circle(`end${state}`, centre, stateRadius - 3.5, look);
    pen.line(`number${state}`, String(state), centre, fonts.detail, palette.ink);
  });
  return { shapes: pen.shapes, bounds };
}
