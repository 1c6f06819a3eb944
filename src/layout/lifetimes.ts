import { isMessageEvent, type Point } from '../model/document';
import type { Id } from '../model/ids';
import { isBoundary } from '../model/rows';
import type { Box } from './box';
import type { Column, RowBox } from './chart-boxes';

/** When lifelines are active, and where they are destroyed. */
export interface Lifetimes {
  readonly bars: readonly Box[];
  readonly crosses: readonly Point[];
}

const halfWidth = 5;
/** Deeper activations share one place, so that they stay clear of the labels. */
const deepestShown = 3;

/** Also moves the start of each lifeline that is created, and the end of each that is destroyed for good. */
export function traceLifetimes(rows: readonly RowBox[], columnOf: (id: Id) => Column, end: number): Lifetimes {
  const bars: Box[] = [];
  const crosses: Point[] = [];
  /** The heights at which each lifeline's open activations began. */
  const open = new Map<Id, number[]>();
  const depthsAtEntry: (readonly [Id, number])[][] = [];
  const [unborn, doomed] = [new Set<Id>(), new Set<Id>()];
  let y = rows.at(0)?.top ?? 0;

  const activate = (lifeline: Id): void => void (open.get(lifeline)?.push(y) ?? open.set(lifeline, [y]));
  const deactivate = (lifeline: Id): void => {
    const stack = open.get(lifeline) ?? [];
    const top = stack.pop();
    if (top === undefined) return;
    const x = columnOf(lifeline).x + Math.min(stack.length, deepestShown) * halfWidth;
    bars.push({ left: x - halfWidth, right: x + halfWidth, top, bottom: Math.max(y, top + 10) });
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
        depthsAtEntry.push([...open].map(([id, stack]) => [id, Math.min(stack.length, deepestShown + 1)]));
      else if (row.kind === 'operand' || row.fragment.operator === 'break') {
        // Each branch, and what follows a break, starts from the state at the fragment's head.
        [...open.keys()].forEach(finish);
        for (const [id, depth] of depthsAtEntry.at(-1) ?? []) open.set(id, Array<number>(depth).fill(y));
      }
      if (row.kind === 'end') depthsAtEntry.pop();
    } else if (row.kind === 'activate') activate(row.lifeline);
    else if (row.kind === 'deactivate') deactivate(row.lifeline);
    else if (row.kind === 'born') unborn.add(row.lifeline);
    else if (row.kind === 'destroy' && row.text === 'next') doomed.add(row.lifeline);
    else if (row.kind === 'destroy') destroy(row.lifeline, box.y);
    else if (isMessageEvent(row)) {
      const { lifeline } = row;
      const arrow = row.arrow ?? (box.other?.row.kind === 'send' ? box.other.row.arrow : undefined);
      const arrives = row.kind === 'receive';
      y = box.y;
      if (row.kind === 'send' && arrow?.deactivates) deactivate(lifeline);
      if (arrives && arrow?.activates) activate(lifeline);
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
