import type { Source } from '../automata/alphabet';
import { flattened } from '../basics/collections';
import { isDecoration } from '../formats/sequence/language';
import { withoutArchitecture } from '../model/architecture';
import {
  defaultArchitecture,
  isInert,
  isMessageEvent,
  type Chart,
  type Diagram,
  type Document,
  type Fragment,
  type Item,
  type Leaf,
  type MessageEvent,
} from '../model/document';
import { newId, type Id } from '../model/ids';
import { findRow, type Row } from '../model/rows';
import { buildBlock, LifelineTable, type Block, type Step } from '../semantics/blocks/block';
import { Knowledge } from '../semantics/blocks/knowledge';
import { drawnOrder } from '../semantics/blocks/order';
import { GaveUp } from '../semantics/budget';
import { Cuts } from '../semantics/lowering/cuts';
import { isCompound } from '../semantics/lowering/segments';
import { chainOf } from './chains';
import { endTowards, withLinks, type CausalLink, type HiddenChain } from './drawing';
import { keeper, type Hiding } from './hide';

/** Whether a chart is one stretch of events, whose projection can be drawn in its own rows. */
export const isFlat = (diagram: Diagram): diagram is Chart =>
  diagram.kind === 'chart' && !diagram.items.some(isCompound);

/** A kept event that is latest among those before some step, with the hidden steps between them, last first. */
interface Latest {
  readonly event: Step;
  readonly hidden?: Step;
  readonly rest?: Latest;
}

/** The pairs of kept steps with no kept step between them, other than those that the chart already shows. */
function hiddenLinks(block: Block, keeps: (step: Step) => boolean): CausalLink[] {
  const order = drawnOrder(block);
  if (order.cyclic) throw new GaveUp(`the order of ${block.chart.name} has a cycle`);
  const columns: Knowledge[] = [];
  const precedes = (one: Step, other: Step): boolean =>
    one !== other && (columns[one.lifeline] ??= new Knowledge(order, one.lifeline)).knows(other, one);
  const { starts, items } = order.predecessors;
  const latest: (readonly Latest[])[] = [];
  const links: CausalLink[] = [];
  for (const index of order.sorted) {
    const step = block.steps[index];
    let candidates: readonly Latest[] = starts[index] < starts[index + 1] ? latest[items[starts[index]]] : [];
    for (let at = starts[index] + 1; at < starts[index + 1]; at++) {
      const others = latest[items[at]];
      const isOutdone = (one: Latest, rivals: readonly Latest[], orEqual: boolean): boolean =>
        rivals.some(
          ({ event, hidden }) =>
            precedes(one.event, event) ||
            (event === one.event && (orEqual ? one.hidden !== undefined : !hidden && one.hidden !== undefined)),
        );
      const own = candidates.filter((one) => !isOutdone(one, others, false));
      candidates = [
        ...own,
        ...others.filter((one) => !isOutdone(one, own, true) && !own.some(({ event }) => event === one.event)),
      ];
    }
    if (step.kind === 'mark' || !keeps(step)) {
      latest[index] =
        step.kind === 'mark' && step.leaf.kind.startsWith('coregion')
          ? candidates
          : candidates.map((rest) => ({ event: rest.event, hidden: step, rest }));
      continue;
    }
    latest[index] = [{ event: step }];
    for (const candidate of candidates) {
      const { event, hidden } = candidate;
      if (!hidden || (event.lifeline === step.lifeline && (step.coregion < 0 || step.coregion !== event.coregion)))
        continue;
      const chain: Source[] = [];
      for (let at: Latest | undefined = candidate; at?.hidden; at = at.rest) chain.push({ block, step: at.hidden });
      links.push({ from: event.id, to: step.id, chain: chainOf(chain.reverse()) });
    }
  }
  return links;
}

/** A chart without its hidden lifelines and events, and with a link for every causality that passed through them. */
export function focusChart(document: Document, chart: Chart, hiding: Hiding, chains: Map<Id, HiddenChain>): Chart {
  const lifelineTable = new LifelineTable({ ...document, architecture: defaultArchitecture });
  const plain = withoutArchitecture({ ...document, diagrams: [chart] }).diagrams[0] as Chart;
  const links = hiddenLinks(
    buildBlock(lifelineTable, plain, plain.items.filter((item) => !isInert(item)) as Leaf[]),
    keeper(hiding, lifelineTable),
  );
  return withLinks(withoutHidden(chart, hiding), links, chains);
}

/** A fragment that has nothing left goes too, unless it is a `break`, which also skips what follows. */
function trimmedFragment(fragment: Fragment, shown: ReadonlySet<Id>): Item[] {
  const busy = fragment.operands.filter(({ items }) => items.some((item) => !isInert(item)));
  if (busy.length === 0 && fragment.operator !== 'break') return [];
  const own = fragment.lifelines.filter((id) => shown.has(id));
  const operands = fragment.operator === 'par' ? busy : fragment.operands;
  return [{ ...fragment, id: operands[0].id, operands, lifelines: own.length > 0 ? own : [...shown] }];
}

/** A chart that has no references, without its hidden rows. A message to a hidden event goes to the environment. */
export function withoutHidden(chart: Chart, hiding: Hiding): Chart {
  const lifelines = chart.lifelines.filter(({ name }) => !hiding.lifelines.includes(name));
  const [shown, names, hidden] = [
    new Set(lifelines.map(({ id }) => id)),
    new Map(chart.lifelines.map(({ id, name }) => [id, name])),
    new Set(hiding.events),
  ];
  const isShown = (item: Row | undefined): boolean =>
    item !== undefined && 'lifeline' in item && shown.has(item.lifeline) && !hidden.has(item.id);
  const shownOf = (item: Item, at: number, siblings: readonly Item[]): Item[] => {
    if (item.kind === 'fragment') {
      const operands = item.operands.map((operand) => ({ ...operand, items: operand.items.flatMap(shownOf) }));
      return trimmedFragment({ ...item, operands }, shown);
    }
    if (item.kind === 'note')
      return [item.over, item.through].every((id) => id === undefined || shown.has(id)) ? [item] : [];
    if (!('lifeline' in item))
      return item.lifelines.some((id) => shown.has(id))
        ? [{ ...item, lifelines: item.lifelines.filter((id) => shown.has(id)) }]
        : [];
    if (!isShown(item) || isDecoration(item)) return [];
    if (!isMessageEvent(item) || item.partner === undefined) return [item];
    // Most arrows are level, and then no index of all rows is needed.
    const beside = siblings.at(item.kind === 'send' ? at + 1 : at - 1);
    const other = (beside?.id === item.partner ? beside : findRow(chart, item.partner)) as MessageEvent;
    const arrow = item.arrow && { ...item.arrow, activates: undefined, deactivates: undefined };
    return [
      isShown(other)
        ? arrow
          ? { ...item, arrow }
          : item
        : { ...item, arrow: undefined, partner: undefined, outside: endTowards(names.get(other.lifeline)) },
    ];
  };
  const orderings = chart.orderings.filter(
    ({ from, to }) => isShown(findRow(chart, from)) && isShown(findRow(chart, to)),
  );
  return { ...chart, lifelines, items: flattened(chart.items.map(shownOf)), orderings, gates: undefined };
}

/** The chart with its rows in the order of its atoms, each under a band. The orderings among `links` bind both ways, as messages do. */
export function inAtoms(chart: Chart, links: ReadonlyMap<Id, unknown>): Chart {
  const back = chart.orderings
    .filter(({ id }) => links.has(id))
    .map(({ id, from, to }) => ({ id, from: to, to: from }));
  const events = chart.items.filter((item) => !isInert(item) && item.kind !== 'condition');
  const atoms = new Cuts({ ...chart, orderings: [...chart.orderings, ...back] }, events).atoms();
  return {
    ...chart,
    items: atoms.flatMap((atom, index): Item[] => [
      { kind: 'note', id: newId(), band: true, label: `Atom ${index + 1}` },
      ...atom,
    ]),
  };
}
