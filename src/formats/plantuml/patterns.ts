// PlantUML's sequence statements, as patterns on one trimmed line.

export const participantKinds = [
  'participant',
  'actor',
  'boundary',
  'control',
  'entity',
  'database',
  'collections',
  'queue',
];

export const code = String.raw`[\p{L}\p{N}_.@]+`;
const quoted = String.raw`"[^"]+"`;
/** A participant as it is mentioned, perhaps with an alias. */
export const mention = String.raw`(?:${quoted}(?:\s+as\s+${code})?|${code}(?:\s+as\s+(?:${quoted}|${code}))?)`;
const style = String.raw`(?:\[[^\]]{0,80}\])?`;
const leftHead = String.raw`(?:<<?_?|//?|\\\\?)`;
const rightHead = String.raw`(?:_?>>?|//?|\\\\?)`;

export const message = new RegExp(
  String.raw`^(?:&\s*)?(?:\{\w+\}\s*)?(?:(?<from>${mention})\s*|[\[\]?]\s*)?` +
    String.raw`(?:\(\d+\))?(?<tail>(?:(?<![\p{L}\p{N}_])[ox])?${leftHead}?)(?:\(\d+\))?(?<line>${style}-+${style}-*)(?<head>${rightHead}?(?:[ox](?![\p{L}\p{N}_]))?)(?:\(\d+\))?` +
    String.raw`\s*(?:(?<to>${mention})(?<others>(?:\s*&\s*${code})*)|[\[\]?])?\s*(?<signs>(?:(?:\+\+|--|\*\*|!!)\s*)*)(?<colour>#\w+)?\s*(?:<<[^>]*>>\s*)?(?:\[\[[^\]]*\]\]\s*)?(?::(?<label>.*))?$`,
  'isu',
);

export const declaration = new RegExp(
  String.raw`^(?<create>create\s+)?(?:(?<kind>${participantKinds.join('|')})\s+)?(?<who>${mention})(?<styling>\s*(?:<<|#|\[|order\s).*)?$`,
  'isu',
);

export const note =
  /^(?:[/&]\s*)?(?<shape>[hr]?note|ref)\s*(?:<<[^>]*>>\s*)?(?:#\w+\s*)?(?<place>left|right|over|across|top|bottom)\b(?:\s+of\b)?(?<who>(?:"[^"]*"|[^:#"])*)(?<colour>#[^:]*)?(?::(?<label>.*))?$/is;

export const fragment =
  /^(?:&\s*)?(?<word>alt|opt|loop|par2?|break|critical|group|partition|else|also)(?<colour>(?:\s?#\w+){0,2})(?:\s+|$|(?=[[(]))(?<guard>.*)$/is;

/** Each pattern is a statement that only styles, with the name under which it is listed, and what ends it if it is a block. */
export const styling: readonly (readonly [RegExp, string, RegExp?])[] = [
  [/^skinparam\b.*\{$/i, 'skinparam', /^\}/],
  [/^<style>/i, 'styles', /<\/style>/i],
  [/^sprite\b.*\{$/i, 'sprites', /^\}/],
  [/^legend(?:\s+(?:left|right|top|bottom|center))*$/i, 'legends', /^end\s?legend/i],
  [/^(?:(?:left|right|center)\s+)?(?:header|footer)$/i, 'headers and footers', /^end\s?(?:header|footer)/i],
  [/^(?:(?:left|right|center)\s+)?(?:header|footer|caption|legend|mainframe)(?![\w-])/i, 'headers and footers'],
  [
    /^(?:skinparam|skin|scale|hide|show|sprite|!theme|!pragma|ignore\s+newpage|footbox|url|left to right|top to bottom)(?![\w-])/i,
    'skinparam',
  ],
  [/^\|\|\d*\|+$/, 'spacing'],
  [/^\{\w+\}\s*<->\s*\{\w+\}/, 'durations'],
];

export const macroDefinition = /^!(?:unquoted\s+)?(?:procedure|function|definelong)\b(?!.*!return)/i;
export const macroCall = /^(?:!|[$%]\w|[A-Za-z_]\w*\(.*\)\s*\{?$|[A-Z][A-Z_\d]+$)/;

/** Statements that only sequence diagrams have. */
export const sequenceOnly =
  /^(?:(?:participant|(?:de)?activate|alt|loop|[hr]?note over|ref over)\s+[^\s<.:-]|autonumber\b|[^:]{1,200}->>)/i;

/** Statements that only other kinds of PlantUML diagram have. */
export const otherKind =
  /^(?:(?:abstract|class|interface|enum|annotation|object|map|json|package|namespace|node|folder|frame|cloud|component|usecase|rectangle|artifact|storage|agent|card|file|stack|hexagon|person|state|start|stop|if|while|repeat|fork|split|switch|together|salt|robust|concise|clock|binary|nwdiag|archimate|allow_?mixing|circle|diamond|port)(?![\w-])(?![^:]*->)|:.*[;:]|:[^;]*$|\(.*\)|\|.*\||\[[^\]]+\]|[^:]*(?:<\||\|>|\*-|-\*|\so-|-o\s|\[\*\]|-(?:up|down|left|right|[udlr])-+>|[}|][o|]-|[->.]\s*(?:\([^)]*\)|\[[^\]]*\])\s*(?::|$)|\w\s+"[^"]*"\s*<?[-.]))/i;

/** Statements of other kinds of diagram that a slip in a message could also make. */
export const perhapsOtherKind = /^(?:[:(|]|.*\{$|[^:]*(?:\.\.|\s--?\s|\w--\w|\s[([]|-(?:up|down|left|right|[udlr])-))/i;

/** The arrow that sequence diagrams mostly use, and the other kinds seldom. */
export const shortArrow = /^[^:]*(?:(?<![-.\]])->|<-(?![-[]))/;
