import { ReadError } from '../source';
import { Scanner } from './scanner';

export const keywords: ReadonlySet<string> = new Set(
  `action after all alt as before begin bottom call comment concurrent condition connect create data decomposed empty
  end endconcurrent endexpr endinstance endmethod endmsc endmscdocument endsuspension env exc expr external final found
  from gate in inf inherits initial inline inst instance label language loop lost method msc mscdocument msg offset opt
  order otherwise out par receive reference related replyin replyout reset seq set shared starttimer stop stoptimer
  submsc suspension text time timeout timer to top using utilities variables via when`.split(/\s+/),
);

export const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const isIdentifier = (name: string): boolean => /^[\w.]+$/.test(name) && !keywords.has(name.toLowerCase());

export const spell = (name: string): string => (isIdentifier(name) ? name : quote(name));

/** Whether `read` takes all of the text and finds no fault in it. */
export function readsWhole(text: string, read: (scanner: Scanner) => boolean): boolean {
  try {
    const scanner = new Scanner(text);
    scanner.next();
    return read(scanner) && scanner.atEnd && scanner.previousEnd === text.length;
  } catch (error) {
    if (error instanceof ReadError) return false;
    throw error;
  }
}

export const isGroup = (text: string): boolean =>
  text.startsWith('(') && readsWhole(text, (scanner) => scanner.group() === text);

/** Splits `name(parameters)`. Messages pair up by name alone, since each end may bind other values. */
export function splitLabel(label: string): [name: string, parameters: string] {
  const open = label.indexOf('(');
  return open > 0 && isGroup(label.slice(open)) ? [label.slice(0, open), label.slice(open)] : [label, ''];
}

export const commentClause = ({ comment }: { comment?: string }): string =>
  comment === undefined ? '' : ` comment ${quote(comment)}`;

/** An annotation is a comment, so no name in it may close one. */
export const annotation = (text: string): string =>
  `/* mscope: ${text.replaceAll('\\', '\\\\').replaceAll('*/', '*\\/')} */`;

export const annotationText = (comment: string): string | undefined =>
  /^\/(?:\*\s*mscope:(.*)\*\/|\/\s*mscope:(.*))$/is
    .exec(comment)
    ?.slice(1)
    .join('')
    .replace(/\\([\\/])/g, '$1');

/** A condition's text: names, `when …` and `otherwise` stand as they are, and the rest is quoted. */
export function spellCondition(label: string): string {
  if (label === 'otherwise') return label;
  const guard = label.startsWith('when ') ? label.slice(5) : undefined;
  if (guard !== undefined && isGroup(guard)) return label;
  return (guard ?? label).split(', ').every(isIdentifier) ? label : quote(label);
}

export function spellGuard(guard: string): string {
  if (guard === 'otherwise') return guard;
  const plain = /^[^'"\s]/.test(guard) && guard === guard.trim() && isGroup(`(${guard})`);
  return `when (${plain ? guard : quote(guard)})`;
}

/** The guard that a condition's text states, if it is one. */
export function guardIn(label: string): string | undefined {
  if (label === 'otherwise') return label;
  if (!label.startsWith('when ')) return undefined;
  const text = label.slice(5);
  if (!isGroup(text)) return text;
  const inner = text.slice(1, -1).trim();
  let guard = inner;
  const quoted = readsWhole(inner, (scanner) => scanner.kind === 'string' && (guard = scanner.name('')) !== undefined);
  return quoted ? guard : inner;
}
