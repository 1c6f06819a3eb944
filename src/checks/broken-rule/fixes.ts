import { distinct } from '../../basics/collections';
import type { Chart, Document } from '../../model/document';
import { faultsOn, type Rule } from '../../model/event-rules';
import type { Id } from '../../model/ids';
import { rowsOf } from '../../model/rows';
import { settingsOf } from '../../model/scopes';
import type { Edit, Fixer } from '../check';
import { lifelineName, partnerOf } from '../shared/edits';
import { skippingRepeats } from '../shared/fix-duplicates';
import { keyCondition } from '../shared/fix-exchanges';
import { requestFor, retryOf, withRetry } from '../shared/fix-losses';

/** Each candidate costs a search, and each retry triples what it encloses. */
const [mostAlone, mostTogether] = [8, 4];

/** The messages that can be lost, with each reply counted to its request. */
function requestsAtRisk(document: Document, chart: Chart): Id[] {
  const { faults } = settingsOf(document, chart);
  const sends = rowsOf(chart).filter((row) => {
    const receive = row.kind === 'send' && partnerOf(chart, row);
    return (
      receive &&
      receive.lifeline !== row.lifeline &&
      faultsOn(faults, lifelineName(chart, row.lifeline), lifelineName(chart, receive.lifeline)).includes('lose')
    );
  });
  return distinct(sends.slice(0, 2 * mostAlone).map(({ id }) => requestFor(document, id)));
}

/** A retry of one message, or else of all. The later come first, so that an enclosing retry copies them whole. */
function retries(document: Document, charts: readonly Chart[]): Edit[] {
  const requests = charts.flatMap((chart) => requestsAtRisk(document, chart));
  const alone = requests.slice(0, mostAlone).map((id) => retryOf(document, id));
  if (requests.length < 2 || requests.length > mostTogether) return alone;
  const together: Edit = {
    title: 'Send each message again if no answer comes in time',
    condition: keyCondition('each receiver'),
    apply: (current) => requests.reduceRight((changed, id) => withRetry(changed, id), current),
  };
  return [...alone, together];
}

export const proposeRuleFixes: Fixer = (document, { element }) => {
  const ruleIn = (chart: Chart): Rule | undefined =>
    settingsOf(document, chart).rules?.find(({ id }) => id === element);
  const charts = document.diagrams.filter((diagram) => diagram.kind === 'chart').filter(ruleIn);
  const rule = charts.map(ruleIn).at(0);
  if (rule?.form === 'at-most') return [charts.flatMap((chart) => skippingRepeats(chart, rule.first))];
  return [retries(document, charts)];
};
