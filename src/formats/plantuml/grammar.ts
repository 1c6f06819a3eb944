// PlantUML's sequence statements, as patterns on one trimmed line. A group's name decides its token's role.
import { letterPattern, type LetterPattern } from '../letter-pattern';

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

const code = String.raw`[\p{L}\p{N}_.@]+`;
// The build cannot escape what stands in `String.raw`, and one such character would double the bundle in memory.
const [openingQuote, ellipsis] = ['["“]', '…'];
const quoted = '["“”«»][^"“”«»]+["“”«»]';
/** A variable is no name to PlantUML, but stands for one in text that is not yet expanded. */
const word = String.raw`\$?${code}`;
export const who = `(?:${quoted}|${word})`;
/** A participant as it is mentioned, perhaps with an alias. */
export const mention = String.raw`(?:${quoted}(?:\s*as\s+${word})?|${word}(?:\s+as(?:\s*${quoted}|\s+${word}))?)`;

const stereotype = '<<(?:(?!>>).){1,200}>>+';
const link = String.raw`\[\[(?:(?!\]\]).){1,1000}\]\]`;
const colour = String.raw`#\w+(?:[-\\|/]\w+)?`;
/** Such as `#pink;line:red;text:blue`. */
const colours = String.raw`#(?:(?:back|text|header|shadowing|line(?:\.\w+)?):#?)?[\w.]+(?:[-\\|/]#?\w+)?(?:;[\w.]+(?::#?\w+)?){0,9};?`;
export const attribute = String.raw`(?:${stereotype}|${link}|${colours}|order\s+-?\d+)`;
const attributes = (name: string): string => String.raw`(?<${name}>${attribute}(?:\s*${attribute}){0,5})?`;

const parallel = String.raw`(?<parallel>&)?\s*`;
const anchor = String.raw`\{[\p{L}\p{N}_]+\}`;
const slant = String.raw`(?:\(\d+\))?`;
const lineStyle = String.raw`\[[^\]]{0,80}\]`;
/** A circle or cross, which is no letter of the name beside it. */
const [leftMark, rightMark] = [String.raw`(?<![\p{L}\p{N}_])[ox]`, String.raw`[ox](?![\p{L}\p{N}_])`];

/** With the bracket that stands for the diagram's edge. */
export const arrow =
  String.raw`(?:(?<leftEdge>[\[\]?])\s*)?${slant}(?<tail>(?:${leftMark})?(?:<<?_?|//?|\\\\?)?)${slant}` +
  String.raw`(?<shaft>-+(?:${lineStyle}-*)?|${lineStyle}-+)` +
  String.raw`(?<head>(?:_?>>?|//?|\\\\?)?(?:${rightMark})?)${slant}(?:\s*[\[\]?](?!\[))?`;

export const pairedSigns = String.raw`(?:\+\+|--|\*\*|!!)(?:\s*(?:\+\+|--|\*\*|!!)){0,3}`;
/** Only a message to or from the diagram's edge may have these. */
export const looseSigns = String.raw`[+*!-]{1,8}(?=\s*(?:[:#[]|$))`;

/** What may stand before a message's first participant. */
export const messageLead = String.raw`${parallel}(?:(?<anchor>${anchor})\s*)?`;

/** A message up to its colon. */
export const messageStart =
  String.raw`${messageLead}(?:(?<left>${mention})\s*(?:(?<leftAnchor>${anchor})\s*)?)?(?<arrow>${arrow})\s*` +
  String.raw`(?:(?<right>${mention})(?<others>(?:\s*&\s*${word})+)?\s*)?(?:(?<rightAnchor>${anchor})\s*)?` +
  String.raw`(?:(?<signs>${pairedSigns}|${looseSigns})\s*)?` +
  String.raw`(?<style>(?:#\w+|${stereotype}|${link})(?:\s*(?:${stereotype}|${link})){0,2})?\s*`;

export type Kind =
  | 'head'
  | 'tail'
  | 'comment'
  | 'message'
  | 'return'
  | 'declaration'
  | 'activation'
  | 'note'
  | 'reference'
  | 'fragment'
  | 'operand'
  | 'box'
  | 'end-box'
  | 'end'
  | 'divider'
  | 'delay'
  | 'page'
  | 'title'
  | 'caption'
  | 'autonumber'
  | 'autoactivate'
  | 'link'
  | 'spacing'
  | 'duration'
  | 'setting'
  | 'macro'
  | 'error';

export interface Form {
  readonly kind: Kind;
  readonly pattern: LetterPattern;
  /** Set where further lines belong to the statement. `name` is how an error spells the closing line. */
  readonly closer?: { readonly pattern: RegExp; readonly name: string; readonly opener?: RegExp };
}

const form = (kind: Kind, source: string, closer?: Form['closer']): Form => ({
  kind,
  pattern: letterPattern(`^(?:${source})$`, 'isu'),
  closer,
});
const keyword = (words: string): string => String.raw`(?<keyword>${words})(?![\p{L}\p{N}_]|-[\p{L}\p{N}])`;
const label = String.raw`\s*(?<label>\S.*)?`;
const endOf = (name: string, words = name): Form['closer'] => ({
  pattern: new RegExp(String.raw`^end\s*(?:${words})$`, 'i'),
  name: `end ${name}`,
});

const names = String.raw`(?<names>${who}(?:\s*,\s*${who})*)`;
const note =
  String.raw`(?:(?<parallel>[/&])\s*)?(?<keyword>[hr]?note)\s*${attributes('early')}\s*` +
  String.raw`(?<place>(?:left|right|over|ac?cross|top|bottom)(?:\s+of)?)(?![\p{L}\p{N}_])\s*(?:${names}\s*)?${attributes('style')}`;
const reference = String.raw`${parallel}(?<keyword>ref)\s*${attributes('early')}\s*(?<place>over)\s+${names}\s*${attributes('style')}`;
const kinds = participantKinds.join('|');
const declaration = String.raw`(?<keyword>create(?:\s+(?:${kinds}))?|${kinds})(?:\s+|(?=${openingQuote}))(?<who>${mention})\s*${attributes('style')}`;
const sides = String.raw`(?:(?<side>left|right|center)\s+)?`;
const shades = String.raw`(?<tab>#\w+)?(?:\s+(?<style>${colour}))?`;

export const messageForm = form('message', `${messageStart}(?::${label})?`);

/** The first that matches a line counts. Messages are tried before these. */
export const forms: readonly Form[] = [
  form('head', `(?<keyword>@startuml)${label}`),
  form('tail', '(?<keyword>@enduml)(?<style>.+)?'),
  form(
    'activation',
    String.raw`${parallel}(?<keyword>(?:de)?activate|destroy)(?:\s+(?<who>${who}))?\s*(?<style>#\w+(?:\s*#\w+)?)?`,
  ),
  form('end-box', String.raw`(?<keyword>end\s*box)`),
  form('end', String.raw`${parallel}${keyword('end')}(?!\s*(?:[hr]?note|ref|title|legend|header|footer)$)${label}`),
  form('operand', `${parallel}${keyword('else|also')}${shades}${label}`),
  form(
    'fragment',
    String.raw`(?!partition.*\{$)${parallel}${keyword('alt|opt|loop|par2?|break|critical|group|partition')}${shades}${label}`,
  ),
  form('return', String.raw`${parallel}${keyword('return')}(?:\s*(?<style>#\w+)(?=\s))?${label}`),
  form('note', String.raw`${note}\s*:${label}`),
  form('note', note, endOf('note', '[hr]?note')),
  form('reference', String.raw`${reference}\s*:${label}`),
  form('reference', reference, endOf('ref', '(?:ref)?')),
  form('declaration', declaration),
  form('declaration', String.raw`${declaration}\s*\[`, { pattern: /^\]$/, name: ']' }),
  form('activation', String.raw`(?<who>${word})\s*(?<signs>\+\+|--)\s*(?<style>#\w+)?`),
  // A title without quotes runs to the colour, so what looks like a stereotype is part of it.
  form('box', String.raw`${keyword('box')}\s*(?<label>${quoted}|[^#\s](?:[^#]*[^#\s])?)?\s*${attributes('style')}`),
  form('divider', String.raw`={4,}|==+(?!=)\s*(?:(?<label>[^=\s](?:.*[^=\s])?)\s*)?==+`),
  form(
    'delay',
    String.raw`(?:\.{3,}|${ellipsis})(?:\s*(?<label>[^.${ellipsis}\s](?:.*?\S)??))?(?:\s*(?:\.{3}|${ellipsis}))?`,
  ),
  form('page', String.raw`${keyword('@?newpage')}(?:\s*:)?${label}`),
  form('title', keyword('title'), endOf('title')),
  form('title', String.raw`${keyword('title')}(?:\s*:)?${label}`),
  form('caption', String.raw`(?<keyword>legend)(?<side>(?:\s+(?:left|right|top|bottom|center))+)?`, endOf('legend')),
  ...['header', 'footer', 'caption'].map((name) => form('caption', `${sides}(?<keyword>${name})`, endOf(name))),
  form('caption', String.raw`${sides}${keyword('header|footer|caption|legend|mainframe')}(?:\s*:)?${label}`),
  form('autonumber', String.raw`(?<keyword>autonumber)\s*(?<style>(?:stop|resume|inc|\d|${openingQuote}).*)?`),
  form('autoactivate', String.raw`(?<keyword>autoactivate)(?:\s+(?<style>on|off))?`),
  form('link', String.raw`(?<keyword>url(?:\s+(?:of|for))?)\s+(?<who>${who})\s*(?:(?<place>is)\s*)?(?<style>${link})`),
  form('spacing', String.raw`\|\|\d*\|+`),
  form('duration', String.raw`(?<anchor>${anchor})\s*(?<arrow><->)\s*(?<rightAnchor>${anchor})\s*(?::${label})?`),
  form('setting', String.raw`(?<keyword>skinparam(?:locked)?|sprite)\b\s*(?<style>.*\{)`, {
    pattern: /^\}/,
    name: '}',
    opener: /\{$/,
  }),
  form('setting', String.raw`(?<keyword><style>)(?!.*</style>)\s*(?<style>.+)?`, {
    pattern: /<\/style>/i,
    name: '</style>',
  }),
  form('setting', String.raw`(?<keyword>sprite)\s+(?!.*</svg>)(?<style>.*<svg\b.*)`, {
    pattern: /<\/svg>/i,
    name: '</svg>',
  }),
  form('setting', String.raw`(?<keyword><style>)\s*(?<style>.+)`),
  form(
    'setting',
    String.raw`${keyword(String.raw`skinparam(?:locked)?|skin|scale|hide|show|sprite|!theme|!pragma|!option|ignore\s*newpage|autonewpage|footbox|minwidth|page(?=\s+\d+\s*x)|set\s+(?:namespace)?separator|rotate|left to right|top to bottom`)}\s*(?<style>.+)?`,
  ),
  form('macro', String.raw`!(?:(?:unquoted|final)\s+)*(?:procedure|function|definelong)\b(?!.*!return).*`, {
    pattern: /^!end\s*(?:procedure|function|definelong)/i,
    name: '!endprocedure',
  }),
  form('macro', String.raw`!.*|[$%]\w.*|[a-z_]\w*\(.*\)\s*\{?`),
];

export const blockEnd = /^end\s*(?:[hr]?note|ref|title|legend|header|footer|caption)$/i;

export const unquoted = (text: string): string => text.replace(/^["“”«»]([^"“”«»]*)["“”«»]$/, '$1');

const aliased = letterPattern(String.raw`^(${who})\s*(?<![\p{L}\p{N}_])as\s*(${who})$`, 'iu');
const isQuoted = (text: string): boolean => /^["“”«»]/.test(text);

/** The two halves of `"Name" as id` or `id as "Name"`, as written. */
export function partsOf(mentioned: string): { id: string; name?: string; isNameFirst?: boolean } {
  const [, first, second] = (/\sas[\s"“”«»]|["“”«»]as\s/i.test(mentioned) && aliased.exec(mentioned)) || [];
  if (!first) return { id: mentioned };
  return isQuoted(second) ? { id: first, name: second } : { id: second, name: first, isNameFirst: true };
}

const allPaired = new RegExp(`^(?:${pairedSigns})?$`);

export const arePaired = (signs = ''): boolean => allPaired.test(signs);

export const pointsLeft = (tail: string, head: string): boolean =>
  /[</\\]/.test(tail) && !/[>/\\]/.test(head) && !(/x/i.test(tail) && /x/i.test(head));
