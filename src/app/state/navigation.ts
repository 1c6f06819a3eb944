import type { Finding } from '../../checks/check';
import type { Diagram } from '../../model/document';
import type { Id } from '../../model/ids';
import { diagramHolding, diagramsUnder, idsIn } from '../../model/references';
import { withParts } from '../../model/rows';
import { reread } from './edit';
import { useFindings } from './findings';
import { currentDiagram, editor, noSelection, setEditor } from './store';

/** The breadcrumb to a diagram: the present one as far as that leads to it. */
export function trailTo(diagram: Diagram): Id[] {
  const { source, trail } = editor();
  const { document } = source;
  const ids = trail.length > 0 ? trail : [currentDiagram()?.id ?? 0];
  const leads = (id: Id): boolean => {
    const above = document.diagrams.find((other) => other.id === id);
    return above !== undefined && id !== diagram.id && diagramsUnder(document, [above.name]).has(diagram);
  };
  return [...ids.slice(0, ids.findLastIndex(leads) + 1), diagram.id];
}

export function showDiagram(diagram: Diagram): void {
  const { error, text, source } = editor();
  if (diagram !== currentDiagram())
    setEditor({
      // The error may be in the diagram that is being left.
      ...(error && reread(text, source, diagram.id)),
      trail: trailTo(diagram),
      selection: noSelection,
      tool: 'select',
      editing: undefined,
      reveal: undefined,
    });
}

/** Selects elements, and with one of them the finding that is about it. */
export function select(ids: Iterable<Id>): void {
  const selection = new Set(ids);
  const { findings } = useFindings.getState();
  const focused = findings.find(({ fingerprint }) => fingerprint === editor().focus);
  const isAbout = (marked: readonly Id[] = []): boolean =>
    selection.size <= 2 && marked.some((id) => selection.has(id));
  const { subject, rivals, remedies, carriers, path } = focused?.marks ?? {};
  const stays = [subject, rivals, remedies, carriers, path].some(isAbout);
  setEditor({
    selection,
    firstOperand: undefined,
    accepting: undefined,
    focus: (stays ? focused : findings.find(({ marks }) => isAbout(marks.subject)))?.fingerprint,
  });
}

/** Opens the diagram that holds an element, and selects it. */
export function showElement(id: Id): void {
  const diagram = diagramHolding(editor().source.document, id);
  if (editor().source.document.protocols) {
    select([id]);
    return setEditor({ reveal: { ids: [id] } });
  }
  if (!diagram) return;
  showDiagram(diagram);
  const isFragment = diagram.kind === 'chart' && idsIn(diagram).has(-id);
  select(diagram.id === id ? [] : diagram.kind === 'chart' && !isFragment ? withParts(diagram, [id]) : [id]);
  setEditor({ reveal: { ids: [id] } });
}

export function focusFinding(finding: Finding | undefined): void {
  setEditor({ accepting: undefined });
  if (!finding) return setEditor({ focus: undefined, selection: noSelection });
  const { subject, rivals = [], path = [] } = finding.marks;
  const shown = currentDiagram();
  // A finding that spans nodes is best seen on the graph, if that is open.
  if (shown?.kind === 'graph' && !idsIn(shown).has(subject[0]) && path.some((id) => idsIn(shown).has(id))) {
    setEditor({ selection: new Set(subject), reveal: { ids: path } });
  } else {
    showElement(subject[0]);
    setEditor({ reveal: { ids: [...subject, ...rivals.slice(0, 1)] } });
  }
  setEditor({ focus: finding.fingerprint });
}
