import { boxBetween, type Box } from '../../layout/box';
import type { Id } from '../../model/ids';
import { select } from '../state/navigation';
import { editor } from '../state/store';
import type { Gesture, Pointer } from './gesture';

/** Updates the selection for a press on some elements. Returns what a plain click on them should leave selected. */
export function pressOn(ids: readonly Id[], { shiftKey }: Pointer): () => void {
  const { selection } = editor();
  const isSelected = ids.every((id) => selection.has(id));
  if (!isSelected) select(shiftKey ? [...selection, ...ids] : ids);
  return () => isSelected && select(shiftKey ? [...selection].filter((id) => !ids.includes(id)) : ids);
}

export function marquee(start: Pointer, within: (area: Box) => Id[]): Gesture {
  const kept = start.shiftKey ? editor().selection : [];
  return {
    yieldsToTouch: true,
    move: (pointer) => ({ area: boxBetween(start, pointer) }),
    finish: (pointer, dragged) => select([...kept, ...(dragged ? within(boxBetween(start, pointer)) : [])]),
  };
}

export const focusCanvas = (): void => document.querySelector<SVGElement>('.stage .canvas')?.focus();
