import { addTo, cached, distinct, getOrAdd, nameFinder, reachable } from '../basics/collections';
import { mapRows } from './chart-edits';
import type { Diagram, Document, Expression, GraphNode } from './document';
import type { Id } from './ids';
import { passedFor, passedLifelines } from './parameters';
import { rowsBesideMessages, rowsOf } from './rows';

export const diagramFinder: (document: Document) => (name: string) => Diagram | undefined = cached(
  (document: Document) => nameFinder(document.diagrams),
);

export function namesIn(expression: Expression | undefined): string[] {
  if (!expression || expression.kind === 'empty') return [];
  if (expression.kind === 'name') return [expression.name];
  const parts = expression.kind === 'graph' ? expression.nodes.map((node) => node.expression) : expression.parts;
  return parts.flatMap(namesIn);
}

/** Each name that a diagram refers to, with the node or reference that does so. */
export const referencesOf: (diagram: Diagram) => { name: string; element: Id }[] = cached((diagram: Diagram) => {
  const holders =
    diagram.kind === 'graph' ? diagram.nodes : rowsBesideMessages(diagram).filter((row) => row.kind === 'reference');
  return holders.flatMap(({ id, expression }) => namesIn(expression).map((name) => ({ name, element: id })));
});

/** The names of the diagrams, and those that references still use: a new diagram of such a name would capture them. */
export const takenDiagramNames = ({ diagrams }: Document): string[] =>
  [...diagrams, ...diagrams.flatMap(referencesOf)].map(({ name }) => name);

export function elementsOf(diagram: Diagram): readonly { id: Id }[] {
  const own = diagram.kind === 'graph' ? diagram.nodes : [...rowsOf(diagram), ...diagram.orderings];
  return diagram.constraints ? [...own, ...diagram.constraints] : own;
}

/** The diagrams with those names, and all that they refer to. */
export function diagramsUnder(document: Document, names: readonly string[]): Set<Diagram> {
  const named = (all: readonly string[]): Diagram[] => all.flatMap((name) => diagramFinder(document)(name) ?? []);
  return reachable(named(names), (diagram) => named(referencesOf(diagram).map(({ name }) => name)));
}

const lifelineNames = cached<Document, Map<Diagram, string[]>>(() => new Map());
/** Deeper references are past what the checks follow. */
const deepest = 500;

/** The lifelines of the diagrams that an expression in `holder` names: after its parameters, before any binding. */
export function rolesIn(document: Document, expression: Expression | undefined, depth = 0, holder?: Diagram): string[] {
  if (!expression || expression.kind === 'empty') return [];
  if (expression.kind !== 'name') {
    const parts = expression.kind === 'graph' ? expression.nodes.map((node) => node.expression) : expression.parts;
    return distinct(parts.flatMap((part) => rolesIn(document, part, depth, holder)));
  }
  const diagram = diagramFinder(document)(expression.name);
  if (!diagram || depth >= deepest) return [];
  const roles = lifelineNamesUnder(document, diagram, depth + 1);
  return distinct(roles.map((role) => passedFor(role, expression, diagram, holder)));
}

export const boundName = ({ bindings }: Pick<GraphNode, 'bindings'>, role: string): string =>
  bindings?.find((binding) => binding.role === role)?.lifeline ?? role;

/** A chart's own lifelines, then those of the charts under a diagram, by the names that its bindings give them. */
export function lifelineNamesUnder(document: Document, diagram: Diagram, depth = 0): string[] {
  const known = lifelineNames(document);
  return getOrAdd(known, diagram, () => {
    // A recursive reference adds nothing.
    known.set(diagram, []);
    if (diagram.kind === 'graph')
      return distinct(
        diagram.nodes.flatMap((node) => rolesIn(document, node.expression, depth).map((role) => boundName(node, role))),
      );
    const inner = rowsBesideMessages(diagram).flatMap((row) =>
      row.kind === 'reference' ? rolesIn(document, row.expression, depth, diagram) : [],
    );
    return distinct([...diagram.lifelines.map(({ name }) => name), ...inner]);
  });
}

/** The diagram that a node refers to by name alone. */
export const diagramAt = (document: Document, { expression }: GraphNode): Diagram | undefined =>
  expression?.kind === 'name' ? diagramFinder(document)(expression.name) : undefined;

export function unreferencedDiagrams(document: Document): Diagram[] {
  const find = diagramFinder(document);
  const referenced = new Set(document.diagrams.flatMap(referencesOf).map(({ name }) => find(name)));
  return document.diagrams.filter((diagram) => !referenced.has(diagram));
}

/** What a file is about: its first unreferenced graph, else its first chart that has something to show. */
export function subjectOf(document: Document): Diagram | undefined {
  const roots = unreferencedDiagrams(document);
  return (
    roots.find(({ kind }) => kind === 'graph') ??
    roots.find((diagram) => diagram.kind === 'chart' && diagram.lifelines.length > 0) ??
    document.diagrams.at(0)
  );
}

export function mapReferences(diagram: Diagram, rename: (name: string) => string): Diagram {
  const inNode = (node: GraphNode): GraphNode =>
    node.expression ? { ...node, expression: inExpression(node.expression) } : node;
  const inExpression = (expression: Expression): Expression => {
    if (expression.kind === 'empty') return expression;
    if (expression.kind === 'name') return { ...expression, name: rename(expression.name) };
    if (expression.kind === 'graph') return { ...expression, nodes: expression.nodes.map(inNode) };
    return { ...expression, parts: expression.parts.map(inExpression) };
  };
  if (referencesOf(diagram).every(({ name }) => rename(name) === name)) return diagram;
  if (diagram.kind === 'graph') return { ...diagram, nodes: diagram.nodes.map(inNode) };
  return mapRows(diagram, (row) =>
    row.kind === 'reference' ? { ...row, expression: inExpression(row.expression) } : row,
  );
}

/** A reference expression as users read it. `spell` quotes names where a language needs that. */
export function expressionText(expression: Expression, spell: (name: string) => string = String): string {
  if (expression.kind === 'empty') return 'empty';
  if (expression.kind === 'name') return spell(expression.name) + (expression.parameters ?? '');
  if (expression.kind === 'graph') return `[${namesIn(expression).join(', ')}]`;
  const { kind, parts, bounds } = expression;
  const texts = parts.map((part) => expressionText(part, spell));
  if (kind === 'alt' || kind === 'par' || kind === 'seq') return `(${texts.join(` ${kind} `)})`;
  return `${kind === 'break' ? 'exc' : kind}${bounds ? ` <${bounds.min},${bounds.max}>` : ''} ${texts[0]}`;
}

/** The lifelines that a diagram itself names. */
export const ownLifelineNames = (diagram: Diagram): string[] =>
  diagram.kind === 'chart'
    ? distinct([
        ...diagram.lifelines.map(({ name }) => name),
        ...rowsBesideMessages(diagram)
          .filter((row) => row.kind === 'reference')
          .flatMap(({ expression }) => passedLifelines(expression, diagram)),
      ])
    : diagram.nodes.flatMap(({ bindings = [], expression }) => [
        ...bindings.map(({ lifeline }) => lifeline),
        ...passedLifelines(expression),
      ]);

export const idsIn: (diagram: Diagram) => ReadonlySet<Id> = cached((diagram: Diagram) => {
  const others = diagram.kind === 'chart' ? diagram.lifelines : diagram.notes;
  return new Set([diagram, ...elementsOf(diagram), ...others].map(({ id }) => id));
});

export const diagramHolding = (document: Document, id: Id): Diagram | undefined =>
  document.diagrams.find((diagram) => idsIn(diagram).has(id));

const diagramsById = cached(({ diagrams }: Document) => new Map(diagrams.map((diagram) => [diagram.id, diagram])));

export const diagramWithId = (document: Document, id: Id): Diagram | undefined => diagramsById(document).get(id);

const calleesOf = (document: Document, diagram: Diagram): Diagram[] =>
  referencesOf(diagram).flatMap(({ name }) => diagramFinder(document)(name) ?? []);

const referrersIn = cached((document: Document) => {
  const referrers = new Map<Diagram, Diagram[]>();
  for (const diagram of document.diagrams)
    for (const callee of calleesOf(document, diagram)) addTo(referrers, callee, diagram);
  return referrers;
});

/** The diagrams that can run together with one: those that lead to it, and all under them. The outermost come first. */
export function diagramsAround(document: Document, diagram: Diagram): Diagram[] {
  const own = diagramWithId(document, diagram.id) ?? diagram;
  const above = reachable([own], (one) => referrersIn(document).get(one) ?? []);
  return [...reachable([...above].reverse(), (one) => calleesOf(document, one))];
}

const ranksIn = cached(({ diagrams }: Document) => new Map(diagrams.map(({ id }, index) => [id, index])));

/** A diagram and all that it refers to, in the order of the text. */
export function diagramsFrom(document: Document, diagram: Diagram): Diagram[] {
  const rankOf = ({ id }: Diagram): number => ranksIn(document).get(id) ?? -1;
  return [...reachable([diagram], (one) => calleesOf(document, one))].sort((one, other) => rankOf(one) - rankOf(other));
}
