import {
  detailOf,
  mishapHeadings,
  mishaps,
  outcomeCounts,
  outcomeText,
  routeText,
  whatIfLegend,
  type WhatIfAnswer,
  type WhatIfTable,
} from '../analysis/what-if/table';
import { counted } from '../basics/wording';
import { table } from './report-table';
import { escaped } from './svg';

const mostRows = 200;

const colours: Record<WhatIfAnswer['outcome'], string> = {
  'breaks-rule': 'error',
  stuck: 'warning',
  'not-drawn': 'note',
  'not-decided': '',
  survived: 'clean',
};

const cell = (answer: WhatIfAnswer): string =>
  `<strong class="${colours[answer.outcome]}">${escaped(outcomeText(answer))}</strong>${detailOf(answer) ? `<br><small>${escaped(answer.message)}</small>` : ''}`;

function tableHtml(whatIf: WhatIfTable): string {
  const { diagram, remarks, messages, answers } = whatIf;
  const rows = messages
    .slice(0, mostRows)
    .map((message, row) => [
      `${escaped(message.label)}<br><small>${escaped(routeText(message))}</small>`,
      ...mishaps.map((mishap) => cell(answers[row][mishap])),
    ]);
  return [
    `<h3>${escaped(diagram)} <small>${outcomeCounts(whatIf)}</small></h3>`,
    ...remarks.map((remark) => `<p class="caution">${escaped(remark)}</p>`),
    rows.length > 0 ? table(['Message', ...mishaps.map((mishap) => mishapHeadings[mishap])], rows) : '',
    messages.length > mostRows
      ? `<p><small>And ${counted(messages.length - mostRows, 'more message')}, which <code>mscope check --what-if</code> lists.</small></p>`
      : '',
  ].join('\n');
}

export const whatIfHtml = (tables: readonly WhatIfTable[]): string =>
  `<div class="what-if"><p>${whatIfLegend}</p>\n${tables.map(tableHtml).join('\n')}</div>`;
