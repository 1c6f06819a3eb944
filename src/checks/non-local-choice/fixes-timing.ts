import { isEvent, isMessageEvent, type Document, type Event } from '../../model/document';
import type { Id } from '../../model/ids';
import { diagramAt } from '../../model/references';
import { flatten, isBoundary, rowsOf, type Row } from '../../model/rows';
import { endsOf, locateRow, nodeOf } from '../shared/edits';

// When the outcome of a choice can be known. No fix may have a message tell it sooner.

interface Branch {
  /** Its guard, and in a graph its node's name. */
  readonly words: string;
  readonly events: readonly Event[];
}

const eventsAmong = (rows: readonly Row[]): Event[] => rows.filter((row) => isEvent(row));

export function branchesAt(document: Document, choice: Id): Branch[] {
  const inGraph = nodeOf(document, choice);
  if (!inGraph) {
    const { row } = locateRow(document, choice);
    const operands = isBoundary(row) ? row.fragment.operands : [];
    return operands.map(({ guard, items }) => ({ words: guard, events: eventsAmong(flatten(items)) }));
  }
  return inGraph.node.next.map(({ to, guard = '' }) => {
    const node = inGraph.graph.nodes.find(({ id }) => id === to);
    const chart = node && diagramAt(document, node);
    return { words: `${guard} ${node?.name ?? ''}`, events: chart?.kind === 'chart' ? eventsAmong(rowsOf(chart)) : [] };
  });
}

const accidentWords =
  /time[ds]?[\s_-]?out|\b(?:lost|crash\w*|expir\w+|deadline|unreachable|no (?:reply|response|answer|ack)|(?:after|within|for) \d+ ?(?:m?s|sec|min|hour)\w*)\b/i;
const failureWords = /fail|error|exception|\b(?:invalid|denied|declined|rejected|refused|unavailable|not found)\b/i;

/** Whether a branch is taken because time runs out or a message is lost. */
export function isAccident({ words, events }: Branch): boolean {
  const first = events.at(0);
  if (accidentWords.test(words)) return true;
  if (!first) return false;
  if (isMessageEvent(first) && first.outside?.kind === 'lost') return true;
  const isToSelf =
    first.kind === 'send' && events.some(({ id, lifeline }) => id === first.partner && lifeline === first.lifeline);
  return first.kind === 'timeout' || ((first.kind === 'action' || isToSelf) && accidentWords.test(first.label));
}

/** Whether a branch is taken because some work has failed. */
export const isFailure = ({ words }: Branch): boolean => failureWords.test(words);

/** A reply can tell how the work went. A request cannot, nor what its own reply will be. */
export function isKnownAt(document: Document, message: Id, branches: readonly Branch[]): boolean {
  const { send, receive } = endsOf(document, message);
  if (send.row.arrow?.dashed) return true;
  const opensWithReply = ({ events: [first] }: Branch): boolean =>
    first?.kind === 'send' && first.lifeline === receive.row.lifeline && first.arrow?.dashed === true;
  return !branches.some(
    (branch) => isFailure(branch) || /succe(?:ss|ed)/i.test(branch.words) || opensWithReply(branch),
  );
}

/** Whether a lifeline sends and then hears from another among these rows, so that a choice below may depend on the answer. */
export function awaitsAnswer(rows: readonly Row[]): boolean {
  const senders = new Map<Id | undefined, Id>();
  const asking = new Set<Id>();
  for (const row of rows) {
    if (row.kind === 'send') senders.set(row.id, row.lifeline);
    if (row.kind !== 'receive') continue;
    const sender = senders.get(row.partner);
    if (sender === row.lifeline) continue;
    if (asking.has(row.lifeline)) return true;
    if (sender !== undefined) asking.add(sender);
  }
  return false;
}
