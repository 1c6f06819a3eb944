import { hostedIn } from './hosts';
import { headsIn } from './sequence/find';
import { ReadError } from './source';
import type { Role, Span, SyntaxNode, Token } from './syntax';
import { Scanner } from './z120/scanner';
import { keywords } from './z120/spelling';

const tokensUnder = ({ tokens, children = [] }: SyntaxNode): Token[] => tokens.concat(children.flatMap(tokensUnder));

/** The tokens of every Mermaid, PlantUML and mscgen diagram of a text, broken ones too. */
export function sequenceTokens(text: string): Token[] {
  const { masked, stretches } = hostedIn(text);
  return stretches.flatMap((stretch) =>
    headsIn(masked, stretch).flatMap(({ language, at }, index, heads) =>
      language.syntax(masked, { start: at, end: heads.at(index + 1)?.at ?? stretch.end }).flatMap(tokensUnder),
    ),
  );
}

function roleOf({ kind, word, text, end }: Scanner): Role | undefined {
  if (kind === 'string') return 'label';
  if (kind !== 'name') return undefined;
  return text[end] === ':' ? 'participant' : keywords.has(word) ? 'keyword' : undefined;
}

/** The tokens of Z.120. A quote or comment that is never closed is passed over. */
export function z120Tokens(text: string): Token[] {
  const tokens: Token[] = [];
  const add = (role: Role | undefined, { start, end }: Span): void => void (role && tokens.push({ role, start, end }));
  const scanner = new Scanner(text, (comment) => add('comment', comment));
  for (let at = 0; at < text.length;) {
    try {
      scanner.seek(at);
      add(roleOf(scanner), scanner);
      at = scanner.end;
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      at = error.offset + 1;
    }
  }
  return tokens;
}
