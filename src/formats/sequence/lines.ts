import { type Chart, isMessageEvent, type Item, type LifelineBox, type MessageEvent } from '../../model/document';
import type { Id } from '../../model/ids';
import type { Line } from '../patch';
import type { SequenceLanguage } from './language';

/** A chart that `reduce` has passed, statement by statement. Boxes are written only into a new text. */
export function sequenceLines(chart: Chart, language: SequenceLanguage, withBoxes = false): Line[] {
  const lines: Line[] = [];
  const add = (id: Id, part: string, body: string | undefined, depth: number, also?: Id[]): void =>
    void (body && lines.push({ id, part, body, depth, also, prefix: '' }));
  const lifelines = new Map(chart.lifelines.map((lifeline) => [lifeline.id, lifeline]));
  const code = (id: Id | undefined): string => lifelines.get(id ?? 0)?.alias ?? lifelines.get(id ?? 0)?.name ?? '';

  const addItems = (items: readonly Item[], depth: number): void => {
    // A receive that follows a send's statement takes none of its own.
    const statementsBefore = new Map<Id | undefined, { count: number; item: Item }>();
    let count = 0;
    for (const item of items) {
      statementsBefore.set(item.id, { count, item });
      if (item.kind !== 'receive' || item.partner === undefined) count++;
    }
    for (const item of items) {
      if (isMessageEvent(item)) {
        if (item.kind === 'receive' && item.partner !== undefined) continue;
        const arrival = statementsBefore.get(item.partner);
        const [own, other] = [code(item.lifeline), arrival && code((arrival.item as MessageEvent).lifeline)];
        const skipped = arrival ? arrival.count - (statementsBefore.get(item.id)?.count ?? 0) - 1 : 0;
        const [from, to] = item.kind === 'send' ? [own, other] : [other, own];
        add(item.id, '', language.message({ event: item, from, to, skipped }), depth, arrival && [arrival.item.id]);
      } else if (item.kind === 'note')
        add(item.id, '', item.style === 'unread' ? item.label : language.note(item, code, chart), depth);
      else if (item.kind === 'reference') add(item.id, '', language.reference?.(item, code), depth);
      else if (item.kind === 'fragment') {
        item.operands.forEach((operand, index) => {
          add(operand.id, '', language.operand?.(item, operand, index).trim(), depth);
          if (index === 0 && item.bounds)
            add(item.id, ':bounds', language.comment(`bounds ${item.bounds.min} ${item.bounds.max}`), depth + 1);
          addItems(operand.items, depth + 1);
        });
        add(item.id, ':end', 'end', depth);
      } else if (!('label' in item))
        add(
          item.id,
          '',
          language.marker?.(item, lifelines.get(item.lifeline) as Chart['lifelines'][number], code),
          depth,
        );
    }
  };

  add(chart.id, '', language.head, 0);
  add(chart.id, ':title', withBoxes && /^Diagram \d+$/.test(chart.name) ? undefined : language.title?.(chart.name), 1);
  const declarations = language.declarations(chart, code);
  const boxAt = (index: number): LifelineBox | undefined =>
    withBoxes ? lifelines.get(declarations[index]?.id)?.box : undefined;
  declarations.forEach(({ id, part, body }, index) => {
    const box = boxAt(index);
    const [open, close] = box === undefined ? [] : (language.box?.(box.title) ?? []);
    if (box?.index !== boxAt(index - 1)?.index) add(id, ':box', open, 1);
    add(id, part, body, open ? 2 : 1);
    if (box?.index !== boxAt(index + 1)?.index) add(id, ':box end', close, 1);
  });
  addItems(chart.items, 1);
  add(chart.id, ':end', language.tail, 0);
  return lines;
}
