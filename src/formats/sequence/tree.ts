import { limits } from '../../model/limits';
import type { SyntaxNode, Token } from '../syntax';

/** A statement as a parser meets it, before blocks take in their contents. */
export interface FlatNode extends SyntaxNode {
  readonly edge?: 'opens' | 'closes';
  /** Why it cannot be read, and where the cause is. */
  readonly error?: { readonly message: string; readonly start: number };
}

/** Gives each block its contents and its end as children. Past the limit on nesting, nodes stay side by side. */
export function nested(nodes: Iterable<FlatNode>): SyntaxNode[] {
  const top: SyntaxNode[] = [];
  const open: { end: number; children: SyntaxNode[] }[] = [];
  let depth = 0;
  const close = (): void => {
    const block = open.pop();
    if (block) block.end = block.children.at(-1)?.end ?? block.end;
  };
  for (const { kind, start, end, tokens, edge } of nodes) {
    const node = { kind, start, end, tokens };
    const siblings = open.at(-1)?.children ?? top;
    if (edge === 'opens' && ++depth <= limits.nesting) {
      const block = { ...node, children: [] };
      siblings.push(block);
      open.push(block);
    } else siblings.push(node);
    if (edge === 'closes' && depth > 0 && depth-- <= limits.nesting) close();
  }
  while (open.length > 0) close();
  return top;
}

export const tokensIn = (nodes: Iterable<FlatNode>): Token[] => [...nodes].flatMap(({ tokens }) => tokens);
