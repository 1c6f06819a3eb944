import { cached } from '../basics/collections';
import type { Diagram, Document, Expression, GraphNode, LocalEvent } from './document';
import { newId, type Id } from './ids';
import { rowsBesideMessages, rowsOf } from './rows';

export const secondsPerUnit = { ns: 1e-9, us: 1e-6, ms: 1e-3, s: 1, min: 60, h: 3600, d: 86_400 } as const;
export type Unit = keyof typeof secondsPerUnit;

/** Without a unit it is seconds, and is printed without one. */
export interface Amount {
  readonly value: number;
  readonly unit?: Unit;
}

export interface Bound extends Amount {
  readonly isOpen?: boolean;
}

/** A side without a bound is unbounded. */
export interface Interval {
  readonly min?: Bound;
  readonly max?: Bound;
}

/** A union of at least one interval. */
export type Duration = readonly Interval[];

/** An event, or an edge of a reference, fragment or graph node. */
export interface TimePoint {
  readonly element: Id;
  readonly edge?: 'top' | 'bottom';
}

export type ConstraintTerms =
  /** As written, so `from` may be the later one. A reference's duration is from its top to its bottom. */
  | {
      readonly kind: 'between';
      readonly from: TimePoint;
      readonly to: TimePoint;
      readonly allowed: Duration;
      /** Z.120's `origin`: it counts from `from`, whatever the drawn order. */
      readonly isDirected?: boolean;
    }
  /** Since its lifeline's previous event, on each run. */
  | { readonly kind: 'after'; readonly to: TimePoint; readonly allowed: Duration }
  /** Z.120's absolute time. */
  | { readonly kind: 'at'; readonly to: TimePoint; readonly allowed: Duration }
  /** Kept, shown and saved, and reported as not checked. */
  | { readonly kind: 'unread'; readonly to: TimePoint; readonly text: string };

export type TimeConstraint = ConstraintTerms & {
  readonly id: Id;
  /** Set where Z.120 has it in one statement with the one before. */
  readonly isJoined?: boolean;
};

/** How long a channel's messages take. Without lifelines, it holds for each channel that has no delay of its own. */
export interface Delay {
  readonly id: Id;
  readonly from?: string;
  readonly to?: string;
  readonly allowed: Duration;
}

/** Rounded to 15 digits, so that 350 ms and 0.35 s are the same number. */
export const secondsOf = ({ value, unit = 's' }: Amount): number =>
  unit === 's' ? value : Number((value * secondsPerUnit[unit]).toPrecision(15));

export const pointsOf = (terms: ConstraintTerms): TimePoint[] =>
  terms.kind === 'between' ? [terms.from, terms.to] : [terms.to];

/** What pairs a start with its stop and its timeout: the name and instance, without parameters and in lower case. */
export const timerName = ({ label }: Pick<LocalEvent, 'label'>): string =>
  label
    .replace(/(?<=\S)\s*[[(].*[\])]$/s, '')
    .replace(/\s*,\s*/g, ',')
    .trim()
    .toLowerCase();

/** The brackets after a timer's name that hold no duration that could be read, such as a variable. Only a start can have one. */
export const unreadDuration = ({ kind, label, duration }: LocalEvent): string | undefined =>
  (kind === 'start-timer' && !duration) || kind === 'stop-timer' || kind === 'timeout'
    ? (/^[^[(]*(\[[^\]]*\]?)/.exec(label) ?? /\)\s*(\[[^[]*\])$/.exec(label))?.[1]
    : undefined;

/** The constraints whose points are all there. Nothing if there are none. */
function constraintsAmong(
  constraints: readonly TimeConstraint[] | undefined,
  isThere: (element: Id) => boolean,
): readonly TimeConstraint[] | undefined {
  const kept = constraints?.filter((one) => pointsOf(one).every(({ element }) => isThere(element)));
  return kept?.length === 0 ? undefined : kept?.length === constraints?.length ? constraints : kept;
}

const nodesIn = (expression: Expression | undefined): readonly GraphNode[] =>
  expression?.kind === 'graph'
    ? expression.nodes
    : expression && 'parts' in expression
      ? expression.parts.flatMap(nodesIn)
      : [];

/** With those of the graphs that are written inside them. */
export const nodeIds = (nodes: readonly GraphNode[]): Id[] =>
  nodes.flatMap(({ id, expression }) => [id, ...nodeIds(nodesIn(expression))]);

/** A diagram without the constraints on what it no longer has, or has only as a note. */
export function withoutLooseConstraints<One extends Diagram>(diagram: One): One {
  if (!diagram.constraints) return diagram;
  const ids = new Set(
    diagram.kind === 'graph'
      ? nodeIds(diagram.nodes)
      : rowsOf(diagram).flatMap((row) => (row.kind === 'note' ? [] : row.id)),
  );
  const constraints = constraintsAmong(diagram.constraints, (id) => ids.has(id));
  return constraints === diagram.constraints ? diagram : { ...diagram, constraints };
}

/** Some constraints, and copies of those among `copied` whose elements all have copies. */
export function withCopiedConstraints(
  own: readonly TimeConstraint[] | undefined,
  copied: readonly TimeConstraint[] | undefined,
  copies: ReadonlyMap<Id, Id>,
): readonly TimeConstraint[] | undefined {
  const moved = (point: TimePoint): TimePoint => ({ ...point, element: copies.get(point.element) as Id });
  const added = constraintsAmong(copied, (id) => copies.has(id))?.map((one): TimeConstraint => {
    const copy = { ...one, id: newId(), to: moved(one.to) };
    return copy.kind === 'between' ? { ...copy, from: moved(copy.from) } : copy;
  });
  return added ? [...(own ?? []), ...added] : own;
}

/** The delay of a channel, among those of `settingsOf` or of a part of a document. */
export const delayOf = (delays: readonly Delay[] | undefined, from: string, to: string): Delay | undefined =>
  delays?.findLast((delay) => delay.from === from && delay.to === to) ??
  delays?.findLast((delay) => delay.from === undefined);

const isTimed = cached(
  (diagram: Diagram): boolean =>
    Boolean(diagram.constraints?.length || diagram.delays?.length) ||
    (diagram.kind === 'chart' && rowsBesideMessages(diagram).some((row) => row.kind === 'start-timer' && row.duration)),
);

/** Whether anything in a document bounds a time: a constraint, a delay or a timer's duration. */
export const hasTime = ({ delays, diagrams }: Document): boolean => Boolean(delays?.length) || diagrams.some(isTimed);

/** Never with an exponent, which no language reads. */
function numberText(value: number): string {
  const [digits, exponent] = String(Math.abs(value)).split('e');
  if (!exponent) return String(value);
  const [bare, shift] = [digits.replace('.', ''), Number(exponent)];
  return (value < 0 ? '-' : '') + (shift < 0 ? `0.${'0'.repeat(-shift - 1)}${bare}` : bare.padEnd(shift + 1, '0'));
}

export const amountText = ({ value, unit }: Amount): string =>
  numberText(value) + (unit ? ` ${unit === 'us' ? 'µs' : unit}` : '');

const isExact = ({ min, max }: Interval): boolean =>
  min !== undefined && max !== undefined && secondsOf(min) === secondsOf(max) && !min.isOpen && !max.isOpen;

/** Whether no time lies in it, as in Z.120's `[5,3]`, which is a conflict. */
export const isEmpty = (interval: Interval): boolean =>
  interval.min !== undefined &&
  interval.max !== undefined &&
  secondsOf(interval.min) >= secondsOf(interval.max) &&
  !isExact(interval);

function intervalText(interval: Interval): string {
  const { min, max } = interval;
  const lower = min && `${min.isOpen ? 'more than' : 'at least'} ${amountText(min)}`;
  const upper = max && `${max.isOpen ? 'less than' : 'at most'} ${amountText(max)}`;
  if (!min || !max) return lower ?? upper ?? 'any time';
  if (isExact(interval)) return amountText(max);
  if (min.value === 0 && !min.isOpen) return upper ?? '';
  if (min.isOpen || max.isOpen) return `${lower} and ${upper}`;
  // A bare number would take the other end's unit.
  return `${amountText({ ...min, unit: min.unit ?? (max.unit && 's') })} to ${amountText(max)}`;
}

/** Such as "at most 200 ms" or "5 ms to 2 s". `readDuration` reads it back. */
export const durationText = (allowed: Duration): string => allowed.map(intervalText).join(' or ');

function bracketed(interval: Interval): string {
  const { min, max } = interval;
  const [lower, upper] = [min, max].map((bound) => bound && numberText(bound.value) + (bound.unit ?? ''));
  if (isExact(interval)) return `[${upper}]`;
  return `${!min || min.isOpen ? '(' : '['}${lower ?? '-inf'},${upper ?? 'inf'}${!max || max.isOpen ? ')' : ']'}`;
}

/** As Z.120 has it, such as "[0,5ms]+(7ms,inf)". */
export const bracketText = (allowed: Duration): string => allowed.map(bracketed).join('+');

// Reading

const unitWords: readonly [Unit, RegExp][] = [
  ['ns', /^(?:ns|nsecs?|nanoseconds?)$/],
  ['us', /^(?:[uµμ](?:s|secs?)|microseconds?)$/],
  ['ms', /^(?:ms|msecs?|millis|milliseconds?)$/],
  ['s', /^(?:s|secs?|seconds?)$/],
  ['min', /^(?:m|mins?|minutes?)$/],
  ['h', /^(?:h|hrs?|hours?)$/],
  ['d', /^(?:d|days?)$/],
];

const infinity = /^[+-]?(?:inf|infinity|∞)$/;
const quantity = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,2})?) ?(\p{L}*)$/u;

/** Infinity is an amount here. */
function readAmount(text: string): Amount | undefined {
  const typed = text.trim().replace(/^- /, '-');
  if (infinity.test(typed)) return { value: typed.startsWith('-') ? -Infinity : Infinity };
  const [, digits, word] = quantity.exec(typed) ?? [];
  const value = Number(digits) + 0;
  if (!Number.isFinite(value)) return undefined;
  const unit = unitWords.find(([, words]) => words.test(word))?.[0];
  return word ? unit && { value, unit } : { value };
}

/** Nothing where a side is no amount. */
function intervalOf(lower: string, upper: string, isLowerOpen = false, isUpperOpen = false): Interval | undefined {
  const [min, max] = [readAmount(lower), readAmount(upper)];
  if (!min || !max || min.value === Infinity || max.value === -Infinity) return undefined;
  return {
    ...(Number.isFinite(min.value) && { min: { ...min, ...(isLowerOpen && { isOpen: true }) } }),
    ...(Number.isFinite(max.value) && { max: { ...max, ...(isUpperOpen && { isOpen: true }) } }),
  };
}

const lowerWords = '(?:at least|no less than|min|>=|≥|(more than|over|>)) ?';
const upperWords = '(?:at most|no more than|within|up to|max|<=|≤|(less than|under|below|<)) ?';
const [lowerOnly, upperOnly] = [lowerWords, upperWords].map((words) => new RegExp(`^${words}(.+)$`));
const bothSides = new RegExp(`^${lowerWords}(.+?)(?:,| and|, and)? ${upperWords}(.+)$`);

function readWords(text: string): Interval | undefined {
  if (/^any(?: time)?$/.test(text)) return intervalOf('0', 'inf');
  let found = bothSides.exec(text);
  if (found) return intervalOf(found[2], found[4], Boolean(found[1]), Boolean(found[3]));
  if ((found = lowerOnly.exec(text))) return intervalOf(found[2], 'inf', Boolean(found[1]));
  if ((found = upperOnly.exec(text))) return intervalOf('0', found[2], false, Boolean(found[1]));
  const single = text.replace(/^\[(.*)\]$|^(?:exactly|=)(.*)$/, '$1$2');
  if (readAmount(single)) return intervalOf(single, single);
  // In a range, as in "5 to 20 ms", one unit serves both ends.
  if ((found = /^(?:from |between )?(.+?) ?(?:\bto\b|\band\b|\.{2,3}|[-–—]) ?(.+)$/.exec(text))) {
    const unit = /^[\d.]*[1-9][\d.]*$/.test(found[1]) ? readAmount(found[2])?.unit : undefined;
    return intervalOf(found[1] + (unit ?? ''), found[2]);
  }
  found = /^(.+?) ((?:[\d.]|inf|∞).*)$/.exec(text);
  return found ? intervalOf(found[1], found[2]) : undefined;
}

function readInterval(text: string): Interval | undefined {
  const found = /^([[(])([^,]*),([^,]*)([\])])$/.exec(text);
  if (!found) {
    const interval = readWords(text);
    return interval && isEmpty(interval) ? undefined : interval;
  }
  const [lower, upper] = [found[2].trim(), found[3].trim()];
  return intervalOf(lower || '0', upper || 'inf', lower !== '' && found[1] === '(', found[4] === ')');
}

const longestInterval = 200;

/**
 * Reads what people type: "at most 200 ms", "5ms 2s", "1 to 2 s or 5 s", "[1,5)+[7,inf)". One amount alone is exact.
 * Gives nothing for any other text. Only an interval in brackets may hold no time.
 */
export function readDuration(typed: string): Duration | undefined {
  const intervals = typed
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .split(/ or |(?<=[\])]) ?\+/)
    .map((text) => (text.length > longestInterval ? undefined : readInterval(text.trim())));
  return intervals.every((interval) => interval !== undefined) ? intervals : undefined;
}
