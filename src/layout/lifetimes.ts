import { getOrAdd } from '../basics/collections';
import { isMessageEvent, type Point } from '../model/document';
import type { Id } from '../model/ids';
import { isBoundary } from '../model/rows';
import type { Colour } from '../model/styles';
import type { Box } from './box';
import type { Column, RowBox } from './chart-boxes';

interface Bar extends Box {
  readonly fill: Colour | undefined;
}

type Activation = Pick<Bar, 'top' | 'fill'>;

/** When lifelines are active, and where they are destroyed. */
export interface Lifetimes {
  readonly bars: readonly Bar[];
  readonly crosses: readonly Point[];
}

const halfWidth = 5;
/** Deeper activations share one place, so that they stay clear of the labels. */
const deepestShown = 7;

/** Where an arrow that comes from one side meets a lifeline, or its innermost activation. */
export const edgeOf = ({ x, depth }: RowBox, side: number): number =>
  depth === 0 ? x : x + (Math.min(depth - 1, deepestShown) + side) * halfWidth;

/** Also moves the start of each lifeline that is created, and the end of each that is destroyed for good. */
export function traceLifetimes(rows: readonly RowBox[], columnOf: (id: Id) => Column, end: number): Lifetimes {
  const bars: Bar[] = [];
  const crosses: Point[] = [];
  const open = new Map<Id, Activation[]>();
  let latest: RowBox | undefined;
  const depthsAtEntry: (readonly [Id, Activation[]])[][] = [];
  const [unborn, doomed] = [new Set<Id>(), new Set<Id>()];
  let y = rows.at(0)?.top ?? 0;

  const activate = (lifeline: Id, fill: Colour | undefined): void => {
    const depth = getOrAdd(open, lifeline, () => []).push({ top: y, fill });
    for (const end of [latest, latest?.other]) if (end?.y === y && end.x === columnOf(lifeline).x) end.depth = depth;
  };
  const deactivate = (lifeline: Id): void => {
    const stack = open.get(lifeline) ?? [];
    const activation = stack.pop();
    if (!activation) return;
    const x = columnOf(lifeline).x + Math.min(stack.length, deepestShown) * halfWidth;
    bars.push({ left: x - halfWidth, right: x + halfWidth, ...activation, bottom: Math.max(y, activation.top + 10) });
  };
  const finish = (lifeline: Id): void => {
    while (open.get(lifeline)?.length) deactivate(lifeline);
    open.delete(lifeline);
  };
  const destroy = (lifeline: Id, at: number): void => {
    finish(lifeline);
    crosses.push({ x: columnOf(lifeline).x, y: at });
    if (depthsAtEntry.length === 0) columnOf(lifeline).to = at;
  };

  for (const box of rows) {
    const { row } = box;
    if (isBoundary(row)) {
      y = box.y;
      if (row.kind === 'begin')
        depthsAtEntry.push([...open].map(([id, stack]) => [id, stack.slice(0, deepestShown + 1)]));
      else if (row.kind === 'operand' || row.fragment.operator === 'break') {
        // Each branch, and what follows a break, starts from the state at the fragment's head.
        [...open.keys()].forEach(finish);
        for (const [id, stack] of depthsAtEntry.at(-1) ?? [])
          open.set(
            id,
            stack.map(({ fill }) => ({ top: y, fill })),
          );
      }
      if (row.kind === 'end') depthsAtEntry.pop();
    } else if (row.kind === 'activate') activate(row.lifeline, row.appearance?.fill);
    else if (row.kind === 'deactivate') deactivate(row.lifeline);
    else if (row.kind === 'born') unborn.add(row.lifeline);
    else if (row.kind === 'destroy' && row.text === 'next') doomed.add(row.lifeline);
    else if (row.kind === 'destroy') destroy(row.lifeline, box.y);
    else if (isMessageEvent(row)) {
      const { lifeline } = row;
      const styled = box.other?.row.kind === 'send' ? box.other.row : row;
      const arrow = row.arrow ?? styled.arrow;
      const arrives = row.kind === 'receive';
      y = box.y;
      if (open.size > 0) box.depth = open.get(lifeline)?.length ?? 0;
      latest = box;
      if (row.kind === 'send' && arrow?.deactivates) deactivate(lifeline);
      if (arrives && arrow?.activates) activate(lifeline, styled.appearance?.fill);
      if (unborn.size + doomed.size === 0 && !arrow && crosses.length === 0) continue;
      if (unborn.delete(lifeline) || (arrives && arrow?.creates)) columnOf(lifeline).from ||= y;
      if (crosses.length > 0) columnOf(lifeline).to = 0;
      if (doomed.delete(lifeline) || (arrives && arrow?.destroys)) destroy(lifeline, y + 10);
    } else y = box.bottom;
  }
  y = end;
  [...open.keys()].forEach(finish);
  // An inner bar ends first but is drawn on top.
  return { bars: bars.reverse(), crosses };
}
