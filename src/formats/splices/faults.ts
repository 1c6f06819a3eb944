import { isTimerEvent, type Chart, type Lifeline } from '../../model/document';
import type { Id } from '../../model/ids';
import { expressionText } from '../../model/references';
import { isBoundary, type Row, rowIndexes, rowsOf } from '../../model/rows';
import { codeOf } from '../sequence/lines';

const plain = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** What each row says. Numbers, activations and styles follow from the text, so an edit has no say in them. */
function meanings(chart: Chart): (index: number) => string {
  const names = new Map<Id | undefined, string>(chart.lifelines.map(({ id, name }) => [id, plain(name)]));
  const meaning = (row: Row, index: number): unknown[] => {
    if (row.kind === 'end') return [];
    if (isBoundary(row)) return [row.fragment.operator, plain(row.operand.guard), row.fragment.bounds?.max];
    if (row.kind === 'note') {
      const place = row.over === undefined ? [] : [names.get(row.over), names.get(row.through ?? row.over), row.side];
      return [plain(row.label), ...place];
    }
    if (row.kind === 'reference')
      return [plain(expressionText(row.expression)), ...row.lifelines.map((id) => names.get(id))];
    if (isTimerEvent(row)) return [names.get(row.lifeline), plain(row.label)];
    if (row.kind !== 'send' && row.kind !== 'receive') return ['lifeline' in row && names.get(row.lifeline)];
    const distance = (rowIndexes(chart).get(row.partner ?? 0) ?? index) - index;
    return [names.get(row.lifeline), plain(row.label), distance, row.outside?.kind, row.outside?.addressee];
  };
  const rows = rowsOf(chart);
  return (index) => (index in rows ? `${rows[index].kind}\0${meaning(rows[index], index).join('\0')}` : '');
}

/** Spares most rows of a large chart the spelling out of their meanings. */
const isSameEnd = (one: Row | undefined, other: Row | undefined): boolean =>
  (one?.kind === 'send' || one?.kind === 'receive') &&
  other?.kind === one.kind &&
  one.id === other.id &&
  one.partner !== undefined &&
  one.partner === other.partner &&
  one.lifeline === other.lifeline &&
  one.label === other.label;

/** The rows, of either chart, in which a chart that was read back differs from the wanted one. The first comes first. */
export function faultyRows(wanted: Chart, read: Chart): Row[] {
  const [want, have] = [meanings(wanted), meanings(read)];
  const [rows, readRows] = [rowsOf(wanted), rowsOf(read)];
  // A note across the chart comes back over its outer lifelines, where the language has no word for that.
  const agree = (at: number, readAt: number): boolean =>
    want(at) === have(readAt) || (rows[at]?.kind === 'note' && have(readAt).startsWith(`${want(at)}\0`));
  const first = rows.findIndex((row, index) => !isSameEnd(row, readRows[index]) && !agree(index, index));
  if (first < 0) return readRows.slice(rows.length);
  const indexes = rowIndexes(wanted);
  const changed = readRows.filter(({ id }, index) => !agree(indexes.get(id) ?? -1, index));
  return changed.length > 0 ? changed : [rows[first], ...readRows.slice(first, first + 1)];
}

const boxMates = (lifelines: readonly Lifeline[], index: number): string => {
  const { box } = lifelines[index];
  return box ? `${box.title}\0${lifelines[index - 1]?.box?.index === box.index}` : '';
};

export function misnamedLifelines({ lifelines }: Chart, read: Chart): Id[] {
  const names = new Map(read.lifelines.map((lifeline) => [codeOf(lifeline), plain(lifeline.name)]));
  return lifelines.flatMap((one) => ((names.get(codeOf(one)) ?? plain(one.name)) === plain(one.name) ? [] : one.id));
}

/** How many lifelines, from the left, must be declared for all to have their names, boxes and places. */
export function faultyLifelines({ lifelines }: Chart, read: Chart): number {
  const places = new Map(read.lifelines.map(({ name }, index) => [plain(name), index]));
  // A box that holds only boxes is in no model, so a lifeline between those is in it unasked.
  const titles = new Set(lifelines.map(({ box }) => box?.title));
  const isInOuterBox = (index: number, place: number): boolean =>
    !lifelines[index].box && !titles.has(read.lifelines[place].box?.title);
  let next = Infinity;
  const last = lifelines.findLastIndex(({ name }, index) => {
    const place = places.get(plain(name)) ?? Infinity;
    const isInOrder = place < next;
    next = place;
    return (
      !isInOrder || (boxMates(lifelines, index) !== boxMates(read.lifelines, place) && !isInOuterBox(index, place))
    );
  });
  return last + 1;
}
