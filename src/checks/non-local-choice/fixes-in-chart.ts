import { isMessageEvent, type Chart, type Document, type Fragment, type Item } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import { copyRows } from '../../model/excerpts';
import { newId, type Id } from '../../model/ids';
import { flatten, isBoundary, mapSiblings, type Row } from '../../model/rows';
import { withRows } from '../../model/well-formed';
import { Cuts } from '../../semantics/lowering/cuts';
import { broadcast, doesNotFit, freshLabel, locateRow, withLifelinesNamed, withParameter } from '../shared/edits';
import { awaitsAnswer } from './fixes-timing';

// The fixes for a non-local choice that a fragment makes.

/** Copies of items whose messages carry a decision. */
export function tagged(items: readonly Item[], tag: string, lifelineFor: (id: Id) => Id = (id) => id): Row[] {
  return copyRows(flatten(items), lifelineFor, new Map()).map((row) =>
    isMessageEvent(row) && row.partner !== undefined
      ? { ...row, label: withParameter(row.label, tag), name: undefined }
      : row,
  );
}

const itemsOf = (chart: Chart, rows: readonly Row[]): readonly Item[] =>
  withRows({ ...chart, orderings: [] }, rows).items;

function tagsOf({ operator, operands }: Fragment): string[] {
  if (operator === 'loop') return ['again', 'last'];
  const tags = operands.map(({ guard }, index) =>
    /[\p{L}\p{N}]/u.test(guard) ? guard : operands.length > 1 ? String(index + 1) : 'yes',
  );
  if (new Set(tags.map((tag) => withParameter('', tag))).size < tags.length)
    return tags.map((_, index) => String(index + 1));
  return operands.length > 1 ? tags : [tags[0], 'else'];
}

/** Puts something at the head of each of a fragment's branches, the one that passes it by included. */
function prefixed(fragment: Fragment, heads: readonly (readonly Item[])[]): Item[] {
  const operands = fragment.operands.map((operand, index) => ({
    ...operand,
    items: [...heads[index], ...operand.items],
  }));
  const passing = heads.at(operands.length) ?? [];
  if (fragment.operator === 'loop' || fragment.operator === 'break' || passing.length === 0)
    return [{ ...fragment, operands }, ...passing];
  return [
    {
      ...fragment,
      operator: 'alt',
      keyword: undefined,
      operands: [...operands, { id: newId(), guard: '', items: passing }],
    },
  ];
}

/** Rewrites the siblings up to and including a fragment. */
function rewritten(
  document: Document,
  chart: Chart,
  id: Id,
  rewrite: (earlier: readonly Item[], fragment: Fragment) => Item[],
): Document {
  const items = mapSiblings(chart.items, (siblings) => {
    const at = siblings.findIndex((item) => item.id === id);
    return at < 0 ? siblings : [...rewrite(siblings.slice(0, at), siblings[at] as Fragment), ...siblings.slice(at + 1)];
  });
  return replaceDiagram(document, withRows(chart, flatten(items)));
}

/** Moves the choice up to the deciding message, which each branch then sends with its own name. */
export function carryInChart(document: Document, id: Id, deciding: readonly Id[]): Document {
  const { chart } = locateRow(document, id);
  return rewritten(document, chart, id, (earlier, fragment) => {
    const isLoop = fragment.operator === 'loop';
    const siblings = isLoop ? fragment.operands[0].items : earlier;
    const sends = siblings.filter((item) => deciding.includes(item.id));
    if (sends.length < deciding.length || (isLoop && (fragment.bounds || fragment.operands.length > 1)))
      throw doesNotFit();
    const [head, tail] = new Cuts(chart, siblings).before(sends);
    if (chart.orderings.some(({ from, to }) => flatten(tail).some((row) => row.id === from || row.id === to)))
      throw doesNotFit();
    if (awaitsAnswer(flatten(tail))) throw doesNotFit();
    const tails = tagsOf(fragment).map((tag) => itemsOf(chart, tagged(tail, tag)));
    if (!isLoop) return [...head, ...prefixed(fragment, tails)];
    const exit = newId();
    const leaving: Fragment = {
      kind: 'fragment',
      id: exit,
      operator: 'break',
      lifelines: fragment.lifelines,
      operands: [{ id: exit, guard: '', items: tails[1] }],
    };
    return [
      ...earlier,
      {
        ...fragment,
        bounds: { min: 'inf', max: 'inf' },
        operands: [{ ...fragment.operands[0], items: [...head, leaving, ...tails[0]] }],
      },
    ];
  });
}

/** One lifeline chooses, and tells those that each branch names. */
export function announceInChart(
  document: Document,
  id: Id,
  chooser: string,
  audience: (branch: number) => readonly string[],
): Document {
  const { chart: original, row } = locateRow(document, id);
  if (!isBoundary(row)) throw doesNotFit();
  const tags = tagsOf(row.fragment);
  const [chart, idOf] = withLifelinesNamed(original, [chooser, ...tags.flatMap((_, branch) => audience(branch))]);
  const stem = freshLabel(document, 'choice');
  const heads = tags.map((tag, branch) =>
    itemsOf(chart, broadcast(idOf(chooser), audience(branch).map(idOf), withParameter(stem, tag))),
  );
  return rewritten(document, chart, id, (earlier, fragment) => [...earlier, ...prefixed(fragment, heads)]);
}
