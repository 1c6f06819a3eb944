import { quoted } from '../../basics/wording';
import { rowsOf } from '../../model/rows';
import type { Check } from '../check';
import example from './example.puml?raw';

export const unreadStatement: Check = {
  id: 'unread-statement',
  title: 'Unread statement',
  description: 'A PlantUML include or macro was not expanded. Any messages in it are missing from the checks.',
  advice: 'Write the messages out, or accept the finding if the file holds only styling.',
  example: { extension: 'puml', text: example },
  structural: true,
  run({ document, report }) {
    for (const chart of document.diagrams) {
      for (const row of chart.kind === 'chart' ? rowsOf(chart) : []) {
        if (row.kind !== 'note' || row.style !== 'unread') continue;
        const [firstLine] = row.label.split('\n', 1);
        report({
          severity: 'warning',
          diagram: chart,
          element: row.id,
          names: [firstLine],
          title: 'Statement not read',
          message: `${quoted(firstLine)} is neither fetched nor expanded, so any messages that it adds or removes are not checked.`,
          marks: { subject: [row.id] },
        });
      }
    }
  },
};
