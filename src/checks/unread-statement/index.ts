import { quoted } from '../../basics/wording';
import { rowsBesideMessages } from '../../model/rows';
import type { NamedCheck } from '../check';
import example from './example.puml?raw';

export const unreadStatement: NamedCheck<'unread-statement'> = {
  id: 'unread-statement',
  title: 'Unread statement',
  description:
    'A PlantUML include is missing, or a macro or condition cannot be worked out. Any messages in it are missing from the checks.',
  advice:
    'Put the included file inside the checked folder or repository, or choose it in the editor. Accept the finding if it holds only styling.',
  example: { extension: 'puml', text: example },
  structural: true,
  run({ document, report }) {
    for (const chart of document.diagrams) {
      for (const row of chart.kind === 'chart' ? rowsBesideMessages(chart) : []) {
        if (row.kind !== 'note' || row.style !== 'unread') continue;
        const [firstLine] = row.label.split('\n', 1);
        report({
          severity: 'warning',
          diagram: chart,
          element: row.id,
          names: [firstLine],
          title: 'Statement not read',
          message: `${quoted(firstLine)} could not be expanded, so any messages that it adds or removes are not checked.`,
          marks: { subject: [row.id] },
        });
      }
    }
  },
};
