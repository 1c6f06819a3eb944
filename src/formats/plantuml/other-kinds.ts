// All of PlantUML's diagrams begin alike, so their statements must tell them apart.
import { who } from './grammar';
import type { Parsed } from './parse';

const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})`, 'iu');

const words =
  'abstract|class|interface|enum|annotation|struct|protocol|exception|object|map|json|package|namespace|node|folder|frame|cloud|component|usecase|rectangle|artifact|storage|agent|card|file|stack|hexagon|person|label|state|start|stop|if|while|repeat|fork|split|switch|together|salt|robust|concise|clock|binary|analog|nwdiag|ditaa|archimate|allow_?mixing|circle|diamond|port|listsprites?';

/** PlantUML takes this for a sign of another kind too. */
const direction = /^(?:left to right|top to bottom)/i;

/** Lines that no slip in a sequence diagram makes. */
const foreign = anyOf(
  direction.source,
  String.raw`(?:${words})(?![\w-])(?![^:]*->)`,
  String.raw`(?:entity|database|queue|partition)\s.*\{$`,
  String.raw`note\s+(?:"[^"]*"\s+)?as\s`,
  // Actions, use cases, swimlanes and components.
  String.raw`:.*[;:]|:[^;]*$|\(.*\)|\|.*\||\[[^\]]+\]`,
  String.raw`[^:]*(?:<\||\|>|\*-|-\*|\so-|-o\s|\[\*\]|\.\.>|<\.\.|-(?:up|down|left|right|[udlr])-+>|[}|][o|]-)`,
  String.raw`[^:]*[->.]\s*(?:\([^)]*\)|\[[^\]]*\])\s*(?::|$)`,
  // Cardinalities.
  String.raw`[^:]*\w\s+"[^"]*"\s*<?[-.]|${who}\s*<?-+>?\s*"[^"]*"\s+(?!as\s)${who}\s*(?::|$)`,
);

/** Lines of other kinds that a slip in a message makes too. */
const doubtful = anyOf(
  String.raw`[:(|]|.*\{$`,
  String.raw`[^:]*(?:\.\.|\s--?\s|\w--\w|\s[([]|-(?:up|down|left|right|[udlr])-)`,
);

function isSequenceOnly({ kind, label = '', fields: { keyword = '', place, signs, head } }: Parsed): boolean {
  if (kind === 'message') return signs !== undefined || head === '>>';
  if (kind === 'fragment') return /^(?:alt|opt|loop)$/i.test(keyword) && /^[^<.:(-]/.test(label);
  if (kind === 'note') return place?.toLowerCase() === 'over';
  return kind === 'reference' || /^(?:participant|(?:de)?activate|autonumber)$/i.test(keyword);
}

/**
 * As in PlantUML, a diagram whose every line reads is a sequence diagram. Otherwise the strongest evidence decides:
 * a statement that only sequence diagrams have, then a foreign line, then a `->` message, then a doubtful line.
 */
export function isOtherKind(statements: readonly Parsed[]): boolean {
  const unread = statements
    .filter(({ kind, fields }) => kind === 'error' || direction.test(fields.keyword ?? ''))
    .map(({ line }) => line.text.slice(0, 500));
  if (unread.length === 0 || statements.some(isSequenceOnly)) return false;
  if (unread.some((text) => foreign.test(text))) return true;
  const hasShortArrow = statements.some(({ line }) => /^[^:']*(?:(?<![-.\]])->|<-(?![-[]))/.test(line.text));
  return !hasShortArrow && unread.some((text) => doubtful.test(text));
}
