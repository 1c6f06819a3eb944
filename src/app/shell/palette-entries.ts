import { isAcceptable } from '../../analysis/acceptances';
import type { Finding } from '../../checks/check';
import { channelTypes } from '../../model/channels';
import { channelKinds, type Diagram } from '../../model/document';
import { withChannels } from '../../model/setting-edits';
import { actions, applies, type Action } from '../actions';
import { openStored, openText } from '../files/documents';
import { examples, openExample } from '../files/examples';
import { exportActions } from '../files/export-actions';
import type { Stored } from '../files/library';
import { previewOf, savedWhen } from '../files/use-recent';
import type { Page } from '../gallery/pages';
import { ruleChoices } from '../rules/choices';
import { edit } from '../state/edit';
import { useFindings } from '../state/findings';
import { focusFinding, showElement } from '../state/navigation';
import { currentDiagram, editor, setEditor } from '../state/store';
import { tools } from '../tools';
import { addBlankDiagram, setRenaming } from './Sidebar';

export type Entry = Action & { readonly aside?: string; readonly preview?: string };

const adding = (['chart', 'graph'] as const).map((kind) => ({
  label: `Add a ${kind}`,
  when: () => !editor().source.document.protocols,
  run: () => setRenaming(addBlankDiagram(kind)),
}));

const changing = (diagram: Diagram): Entry[] => [
  { label: `Rename the ${diagram.kind}`, aside: diagram.name, run: () => setRenaming(diagram.id) },
  {
    label: 'Rename the selection',
    keys: ['f2'],
    when: () => editor().selection.size > 0,
    run: () => setEditor({ editing: { id: [...editor().selection][0] } }),
  },
  ...channelKinds.map((kind) => ({
    label: `Channels: ${channelTypes[kind].name}`,
    run: () => edit((document) => withChannels(document, kind, diagram)),
  })),
];

const accepting = (finding: Finding, index: number): Entry => ({
  label: `Accept ${index + 1}. ${finding.title}…`,
  when: () => isAcceptable(finding),
  run() {
    focusFinding(finding);
    setEditor({ accepting: finding.fingerprint });
  },
});

export function paletteGroups(
  recent: readonly Stored[],
  pages: readonly Page[],
): [heading: string, entries: readonly Entry[]][] {
  const diagram = currentDiagram();
  const commands = Object.values<Action>(actions).filter(
    (action) => action !== actions.palette && action !== actions.report,
  );
  return [
    ['Commands', [...commands, ...adding, ...(diagram ? changing(diagram) : [])].filter(applies)],
    ...(diagram?.kind === 'chart' ? ruleChoices(diagram, editor().selection) : []),
    ['Tools', diagram ? tools.filter(applies) : []],
    [
      'Export',
      exportActions().flatMap(([, items]) => items.map((item) => ({ ...item, label: `Export: ${item.label}` }))),
    ],
    [
      'Findings',
      useFindings.getState().findings.map((finding, index) => ({
        label: `${index + 1}. ${finding.title}`,
        aside: finding.severity,
        run: () => focusFinding(finding),
      })),
    ],
    ['Accept a finding', diagram ? useFindings.getState().findings.map(accepting).filter(applies) : []],
    [
      'Diagrams',
      editor().source.document.diagrams.map(({ id, name, kind: aside }) => ({
        label: name,
        aside,
        run: () => showElement(id),
      })),
    ],
    [
      'Recent documents',
      recent.map((stored) => ({
        label: stored.name,
        aside: savedWhen(stored),
        preview: previewOf(stored),
        run: () => openStored(stored.id),
      })),
    ],
    ['Examples', examples.map(({ title, name }) => ({ label: title, run: () => openExample(name) }))],
    [
      'Gallery',
      pages.map(({ title, fileName, text, check }) => ({
        label: title,
        aside: check,
        run: () => openText(fileName, text),
      })),
    ],
  ];
}
