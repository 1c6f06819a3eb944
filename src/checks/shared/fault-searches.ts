import type { MessageName } from '../../automata/fault-plan';
import { searchWithFaults, type FaultSearch } from '../../automata/fault-search';
import type { FaultKind } from '../../model/event-rules';
import { settingsOf, type Settings } from '../../model/scopes';
import { drawnOrder } from '../../semantics/blocks/order';
import { GaveUp, Malformed } from '../../semantics/budget';
import { lowerExactly, type Flow } from '../../semantics/lowering/flow';
import type { DocumentContext, Report } from '../check';
import type { FaultAccount } from './fault-accounts';

export const settingsIn = ({ document, subject }: Flow): Settings => settingsOf(document, subject);

export const hasFault = (flow: Flow, kind: FaultKind): boolean =>
  settingsIn(flow).faults?.channels.some(({ kinds }) => kinds.includes(kind)) ?? false;

/** A diagram's search with the faults that are set for it. Where there can be none, it says why, and gives nothing. */
export function searchOf(
  { document, budget, skip }: Pick<DocumentContext, 'document' | 'budget' | 'skip'>,
  flow: Flow,
): FaultSearch | undefined {
  try {
    if ([...flow.nodesByBlock.keys()].some((block) => drawnOrder(block).cyclic)) {
      skip(flow.subject, 'its order has a cycle');
      return undefined;
    }
    const exact = lowerExactly(document, flow.subject);
    return searchWithFaults(exact, exact.roots[0], { faults: settingsIn(flow).faults }, budget);
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    skip(flow.subject, error.message, !(error instanceof Malformed));
    return undefined;
  }
}

export const faultReport = (title: string, message: MessageName, account: FaultAccount): Report<MessageName> => ({
  severity: 'warning',
  diagram: account.chart,
  element: account.subject[0],
  names: [message.from, message.to, message.label],
  title,
  message: account.sentence,
  marks: { subject: account.subject, rivals: account.rivals },
  details: message,
  witness: account.witness,
});
