import { planFaults } from '../../automata/fault-plan';
import { quoted } from '../../basics/wording';
import { newMessage } from '../../model/chart-edits';
import type { Chart, Document, Item, MessageEvent } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import type { Id } from '../../model/ids';
import { diagramsAround } from '../../model/references';
import { flatten, type Row } from '../../model/rows';
import { settingsOf } from '../../model/scopes';
import { attempt } from '../../model/well-formed';
import { lower } from '../../semantics/lowering/flow';
import type { Edit, Fixer } from '../check';
import { doesNotFit, endsOf, freshLabel, lifelineName, siblingsOf } from './edits';
import { branches, endOfHandling, isSend, keyCondition, localStep, redrawn, replaceItems } from './fix-exchanges';

/** A message with what its receiver does about it, and its reply if that is drawn. */
interface Exchange {
  readonly items: readonly Item[];
  readonly request: readonly [send: MessageEvent, receive: MessageEvent];
  readonly reply?: readonly [send: MessageEvent, receive: MessageEvent];
}

function bothEnds(document: Document, id: Id): Exchange['request'] {
  const { send, receive } = endsOf(document, id);
  return [send.row, receive.row];
}

function exchangeOf(document: Document, id: Id): Exchange {
  const { chart } = endsOf(document, id).send;
  const request = bothEnds(document, id);
  const [send, receive] = request;
  const siblings = siblingsOf(chart, send.id);
  const first = siblings.indexOf(send);
  const [sender, receiver] = [send.lifeline, receive.lifeline];
  const next = siblings
    .slice(first + 1)
    .find((item) => isSend(chart, item, sender, receiver) || isSend(chart, item, receiver, sender));
  const reply = next && isSend(chart, next, receiver, sender) ? bothEnds(document, next.id) : undefined;
  const last = reply ? siblings.indexOf(reply[1]) : endOfHandling(chart, siblings, receive);
  return { items: siblings.slice(first, last + 1), request, reply };
}

function mostFaults(document: Document, chart: Chart): number {
  const [subject] = diagramsAround(document, chart);
  const flow = lower(document, subject, { exactRounds: true });
  if (flow.gap) throw doesNotFit();
  return planFaults(flow, flow.roots[0], settingsOf(document, subject).faults).most;
}

/** Drawing more losses would raise the number of faults in one execution, so the chart then states the old one. */
function withAsManyFaults(document: Document, changed: Chart): Document {
  const [after, most] = [replaceDiagram(document, changed), mostFaults(document, changed)];
  if (mostFaults(after, changed) <= most) return after;
  const faults = { channels: changed.faults?.channels ?? [], most };
  return replaceDiagram(document, { ...changed, architecture: changed.architecture ?? {}, faults });
}

/** Draws the three ways in which an exchange can go. A repeated request is only answered, so its work is done once. */
export function withRetry(document: Document, id: Id): Document {
  const { chart } = endsOf(document, id).send;
  const { items, request, reply: drawn } = exchangeOf(document, id);
  const [sender, receiver] = request.map(({ lifeline }) => lifeline);
  const [sent, taken] = newMessage(receiver, sender, freshLabel(document, 'ack'));
  const reply = drawn ?? [{ ...sent, arrow: { dashed: true, head: request[0].arrow?.head } }, taken];
  const whole = drawn ? items : [...items, ...reply];
  const lost = (send: MessageEvent, to: Id): Row[] => [
    ...redrawn([
      {
        ...send,
        partner: undefined,
        sync: undefined,
        outside: { kind: 'lost', address: '', addressee: lifelineName(chart, to) },
      },
    ]),
    ...localStep(chart, sender, 'timeout'),
  ];
  const work = whole.filter((item) => !reply.some((end) => end === item));
  const rows = branches('alt', [
    [drawn ? 'answered' : 'acknowledged', flatten(whole)],
    ['the message is lost', [...lost(request[0], receiver), ...redrawn(whole)]],
    ['the answer is lost', [...redrawn(work), ...lost(reply[0], sender), ...redrawn([...request, ...reply])]],
  ]);
  return withAsManyFaults(document, replaceItems(chart, items, rows));
}

export function retryOf(document: Document, id: Id): Edit {
  const { chart } = endsOf(document, id).send;
  const { request, reply } = exchangeOf(document, id);
  const [sender, receiver] = request.map(({ lifeline }) => lifelineName(chart, lifeline));
  const label = quoted(request[0].label);
  return {
    title: reply
      ? `Let ${sender} time out and send ${label} again`
      : `Let ${receiver} acknowledge ${label}, and ${sender} send it again after a timeout`,
    condition: keyCondition(receiver),
    apply: (current) => withRetry(current, id),
  };
}

/** The message that one is the reply to, or else that one itself. */
export function requestFor(document: Document, id: Id): Id {
  const { send, receive } = endsOf(document, id);
  const { chart } = send;
  const siblings = siblingsOf(chart, send.row.id);
  const [one, other] = [send.row.lifeline, receive.row.lifeline];
  // Between two lifelines, a reply is no request for the message after it.
  let open: Id | undefined;
  for (const item of siblings.slice(0, siblings.indexOf(send.row))) {
    if (!isSend(chart, item, one, other) && !isSend(chart, item, other, one)) continue;
    open = open !== undefined && exchangeOf(document, open).reply?.[0] === item ? undefined : item.id;
  }
  return open !== undefined && exchangeOf(document, open).reply?.[0] === send.row ? open : send.row.id;
}

export const proposeRetries: Fixer = (document, { element }) => {
  const retry = attempt(() => retryOf(document, requestFor(document, element ?? 0)));
  return retry ? [[retry]] : [];
};
