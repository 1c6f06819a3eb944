import { readReference } from '../../formats/basic';
import { spell } from '../../formats/z120/spelling';
import type { Document, Expression } from '../../model/document';
import { diagramFinder, expressionText, namesIn } from '../../model/references';

// One field takes both names and expressions, and many a title is an expression too: `Opt in`, `Login (ok)`.

const isPlainName = (expression: Expression): boolean => expression.kind === 'name' && !expression.parameters;

/** What a field shows of a reference. Names among operators are quoted where needed, so that it reads back. */
export function textToEdit(expression: Expression): string {
  if (isPlainName(expression)) return expressionText(expression);
  return expressionText(expression, spell).replace(/^\((.*)\)$/s, '$1');
}

/** Operators are shown in lower case, and parameters touch their name. Titles are written otherwise. */
const readsAsTitle = (text: string, expression: Expression): boolean =>
  expression.kind === 'name' ? /^[^'(]*\s\(/.test(text) : !isInfix(expression) && /^\p{Lu}/u.test(text);

const isInfix = ({ kind }: Expression): boolean => kind === 'alt' || kind === 'par' || kind === 'seq';

const namesDiagrams = (expression: Expression, document: Document): boolean =>
  namesIn(expression).every((name) => diagramFinder(document)(name));

/** What is typed in place of the reference `before`. */
export function typedReference(text: string, document: Document, before: Expression): Expression {
  const expression = readReference(text, document);
  const isMeant = !isPlainName(before) || isInfix(expression) || namesDiagrams(expression, document);
  return isMeant && !readsAsTitle(text, expression) ? expression : { kind: 'name', name: text };
}

/** The same where the user is asked for a chart's name. Only operators over existing diagrams are anything else. */
export function typedTitle(text: string, document: Document, before: Expression): Expression {
  const expression = typedReference(text, document, before);
  const combines = 'parts' in expression && namesDiagrams(expression, document);
  return combines || !isPlainName(before) ? expression : { kind: 'name', name: text };
}
