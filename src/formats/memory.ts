import { addTo } from '../basics/collections';
import type { Id } from '../model/ids';
import type { Memory, Source } from './source';

/** How many characters two texts share at their start, and then at their end. */
export function changedStretch(old: string, text: string): { head: number; tail: number } {
  const shared = Math.min(old.length, text.length);
  let head = 0;
  while (head < shared && old.charCodeAt(head) === text.charCodeAt(head)) head++;
  let tail = 0;
  while (tail < shared - head && old.charCodeAt(old.length - tail - 1) === text.charCodeAt(text.length - tail - 1))
    tail++;
  return { head, tail };
}

/** Carries ids over a change of text: by place outside the changed stretch, and by wording inside it. */
export function memoryOf({ text: old, statements, document }: Source, text: string): Memory {
  const { head, tail } = changedStretch(old, text);
  const shift = text.length - old.length;
  const byPlace = new Map<number, Id>();
  const byWording = new Map<string, Id[]>();
  /** All that a macro's call makes has the call's place. */
  const byCall = new Map<number, Id[]>();
  for (const { id, part, start, end, isExpanded } of statements.toReversed()) {
    if (id <= 0) continue;
    const isOutside = end <= head || start >= old.length - tail;
    if (isExpanded && part === '' && isOutside) addTo(byCall, end <= head ? start : start + shift, id);
    else if (end <= head) byPlace.set(start, id);
    else if (start >= old.length - tail) byPlace.set(start + shift, id);
    else addTo(byWording, old.slice(start, end), id);
  }
  // The statement being typed in matches by neither, unless the change only pushed it along.
  const edited = statements.find(({ start, end }) => start <= head && old.length - tail < end);
  const stillThere = edited && text.startsWith(old.slice(edited.start, edited.end), edited.start + shift);
  if (edited && edited.id > 0 && !stillThere && !byPlace.has(edited.start)) byPlace.set(edited.start, edited.id);

  return {
    document,
    idAt: (start, end) =>
      byCall.get(start)?.pop() ?? byPlace.get(start) ?? byWording.get(text.slice(start, end))?.pop(),
  };
}
