import { quoted } from '../../basics/wording';
import type { Fixer } from '../check';
import { endsOf } from '../shared/edits';
import { renamed } from '../shared/naming-fixes';

export const roundFixer: Fixer = (original, { element }) => [
  [
    {
      title: `Have ${quoted(endsOf(original, element).send.row.label)} carry its round`,
      apply: (document) => renamed(document, element, () => 'round'),
    },
  ],
];
