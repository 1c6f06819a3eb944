import { abridged, counted, listed, quoted } from '../basics/wording';
import { isMessageEvent, type Chart, type Diagram, type Graph } from '../model/document';
import { expressionText } from '../model/references';
import { countMessages, findRow, rowsOf } from '../model/rows';

/** A listener gains little from more than this many messages or nodes in a row. */
const mostTold = 40;

const told = (sentences: readonly string[]): string =>
  [
    ...sentences.slice(0, mostTold),
    ...(sentences.length > mostTold ? [`And ${sentences.length - mostTold} more.`] : []),
  ].join(' ');

function chartDescription(chart: Chart): string {
  const names = new Map(chart.lifelines.map(({ id, name }) => [id, name]));
  const messages = rowsOf(chart).flatMap((row) => {
    if (!isMessageEvent(row) || (row.kind === 'receive' && row.partner !== undefined)) return [];
    const other = findRow(chart, row.partner ?? -1);
    const peer = other && isMessageEvent(other) ? ` to ${names.get(other.lifeline)}` : '';
    const fate = row.outside?.kind === 'lost' ? ', which is lost' : '';
    return `${names.get(row.lifeline)} ${row.kind}s ${quoted(row.label)}${peer}${fate}.`;
  });
  const among = names.size > 0 ? ` among ${listed(abridged([...names.values()]))}` : '';
  return `A sequence diagram of ${counted(countMessages(chart), 'message')}${among}. ${told(messages)}`;
}

function graphDescription({ nodes }: Graph): string {
  const names = new Map(nodes.map(({ id, name, expression }) => [id, expression ? expressionText(expression) : name]));
  const steps = nodes
    .filter(({ next }) => next.length > 0)
    .map(({ id, next }) => `${names.get(id)} leads to ${listed(next.map(({ to }) => names.get(to) ?? ''))}.`);
  return `A graph of ${counted(nodes.length, 'node')}. ${told(steps)}`;
}

/** A diagram in words, for those who cannot see it. */
export const descriptionOf = (diagram: Diagram): string =>
  (diagram.kind === 'chart' ? chartDescription(diagram) : graphDescription(diagram)).trim();
