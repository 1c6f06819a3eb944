import { cyclicComponents } from '../basics/components';
import { abridged, listed } from '../basics/wording';
import { type Diagram, isEvent } from '../model/document';
import type { Id } from '../model/ids';
import { diagramFinder, referencesOf } from '../model/references';
import { rowsOf } from '../model/rows';
import type { Check } from './check';
import { nodeLists } from './graph-shape';

export const recursion: Check = {
  id: 'recursion',
  structural: true,
  run({ document, report }) {
    const find = diagramFinder(document);
    const callees = (diagram: Diagram): Diagram[] => referencesOf(diagram).flatMap(({ name }) => find(name) ?? []);
    for (const [diagram, ...others] of cyclicComponents(document.diagrams, callees)) {
      const circle = new Set<Diagram | undefined>([diagram, ...others]);
      const [element, ...rivals] = [diagram, ...others]
        .flatMap(referencesOf)
        .filter(({ name }) => circle.has(find(name)))
        .map((reference) => reference.element);
      const names = abridged(others.map(({ name }) => name));
      report({
        severity: 'error',
        diagram,
        element,
        names: [],
        title: `Recursion in ${diagram.name}`,
        message: `${diagram.name} refers to itself${others.length > 0 ? ` through ${listed(names)}` : ''}. The other checks leave that reference out; draw a loop instead.`,
        marks: { subject: [element], rivals },
      });
    }
  },
};

export const undefinedReference: Check = {
  id: 'undefined-reference',
  structural: true,
  run({ document, report }) {
    const find = diagramFinder(document);
    for (const diagram of document.diagrams) {
      const missing = (element: Id, what: string, name: string): void =>
        report({
          severity: 'warning',
          diagram,
          element,
          names: [what, name],
          title: `Missing ${what} ${name}`,
          message: `There is no ${what} named ${name}, so the checks leave it out.`,
          marks: { subject: [element] },
        });
      for (const { name, element } of referencesOf(diagram)) if (!find(name)) missing(element, 'diagram', name);
      if (diagram.kind === 'graph') {
        for (const node of nodeLists(diagram.nodes).flat())
          for (const name of node.missing ?? []) missing(node.id, 'node', name);
      } else {
        for (const row of rowsOf(diagram))
          if (isEvent(row)) for (const { target } of row.looseOrderings ?? []) missing(row.id, 'event', target);
      }
    }
  },
};
