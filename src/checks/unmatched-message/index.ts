import { quoted } from '../../basics/wording';
import { isMessageEvent, type Chart, type MessageEvent, type Outside } from '../../model/document';
import { rowsBesideMessages } from '../../model/rows';
import { openEndsUnder } from '../../semantics/walks/open-ends';
import type { NamedCheck } from '../check';
import example from './example.mpr?raw';

function explanation(chart: Chart, { kind }: MessageEvent, { kind: cause, address }: Outside): string {
  const direction = kind === 'send' ? 'to' : 'from';
  if (cause === 'gate') return `${direction} ${address}, and the checks do not follow messages through gates`;
  if (!chart.lifelines.some(({ name }) => name.toLowerCase() === address.toLowerCase()))
    return `${direction} ${address}, which is no lifeline of ${chart.name}`;
  const scope = chart.items.some((item) => item.kind === 'fragment') ? ' in the same operand' : '';
  return `${direction} ${address}, which never ${kind === 'send' ? 'receives' : 'sends'} it${scope}`;
}

export const unmatchedMessage: NamedCheck<'unmatched-message'> = {
  id: 'unmatched-message',
  title: 'Unmatched message',
  description: 'A message has a send and no receive, or the reverse. Often the two ends are spelt differently.',
  advice: 'Give both ends one name, or mark the message as lost or found.',
  example: { extension: 'mpr', text: example },
  structural: true,
  run({ document, flows, report }) {
    const roots = flows.flatMap((flow) => flow.roots);
    const open = new Set(roots.flatMap((root) => [...openEndsUnder(root).keys()].map(({ id }) => id)));
    for (const chart of document.diagrams) {
      if (chart.kind !== 'chart') continue;
      for (const row of rowsBesideMessages(chart)) {
        if (!isMessageEvent(row) || (row.outside?.kind !== 'unmatched' && row.outside?.kind !== 'gate')) continue;
        const owner = chart.lifelines.find(({ id }) => id === row.lifeline)?.name ?? '';
        report({
          severity: open.has(row.id) ? 'note' : 'warning',
          diagram: chart,
          element: row.id,
          names: [owner, row.label],
          title: open.has(row.id) ? 'Message between nodes' : 'Unmatched message',
          message: `${owner} ${row.kind}s ${quoted(row.label)} ${open.has(row.id) ? `${row.kind === 'send' ? 'to' : 'from'} ${row.outside.address} in another node. The checks follow it only once the graph is made ordinary` : explanation(chart, row, row.outside)}.`,
          marks: { subject: [row.id] },
        });
      }
    }
  },
};
