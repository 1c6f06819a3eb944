import { Fault } from './allowance';
import { isTrue, keysOf, memberOf, parseJson, textOf, type Json, type Value } from './values';

type Builtin = (...values: Value[]) => Value | boolean;

function integer(text: string): number {
  if (!/^[+-]?\d+$/.test(text)) throw new Fault(`“${text.slice(0, 40)}” is no whole number.`);
  return Number(text);
}

const isObject = (value: Json | undefined): value is Record<string, Json> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function merged(one: Value, other: Value): Value {
  if (Array.isArray(one) && Array.isArray(other)) return [...one, ...other];
  return isObject(one) && isObject(other) ? { ...one, ...other } : one;
}

function deeplyMerged(one: Json | undefined, other: Json): Json {
  if (!isObject(one) || !isObject(other)) return other;
  const entries = Object.entries(other).map(([key, value]) => [key, deeplyMerged(memberOf(one, key), value)] as const);
  return { ...one, ...Object.fromEntries(entries) };
}

const withMember = (json: Value, key: Value, value: Value): Value =>
  Array.isArray(json)
    ? json.map((old, index) => (String(index) === textOf(key) ? value : old))
    : merged(json, { [textOf(key)]: value });

function split(text: string, separators: string): string[] {
  const marks = new Set(separators);
  const parts = [''];
  for (const character of text) {
    if (marks.has(character)) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.filter(Boolean);
}

/** A pattern that could take long to match is refused. */
function splitByPattern(text: string, pattern: string): string[] {
  const choices = pattern.match(/[*+?{|]/g)?.length ?? 0;
  if (/\)[*+{]|\\\d/.test(pattern) || choices > 8 || (text.length + 1) ** (pattern.split(/[*+{]/).length - 1) > 1e5)
    throw new Fault('This regular expression is too costly for a text of this length.');
  try {
    return text.split(new RegExp(pattern.replace(/(?<!\\)\((?!\?)/g, '(?:')));
  } catch {
    throw new Fault('This is no regular expression.');
  }
}

const onTexts =
  (builtin: (...texts: string[]) => Value | boolean): Builtin =>
  (...values) =>
    builtin(...values.map(textOf));
const trueOnes = (values: Value[]): number => values.filter(isTrue).length;

/** The functions that depend on their arguments alone, with the number of those that they need. */
const pure: Record<string, readonly [number, Builtin]> = {
  true: [0, () => true],
  false: [0, () => false],
  not: [1, (value) => !isTrue(value)],
  and: [2, (...values) => values.every(isTrue)],
  nand: [2, (...values) => !values.every(isTrue)],
  or: [2, (...values) => values.some(isTrue)],
  nor: [2, (...values) => !values.some(isTrue)],
  xor: [2, (...values) => trueOnes(values) === 1],
  nxor: [2, (...values) => trueOnes(values) !== 1],
  boolval: [1, onTexts((text) => /^(?:true|1)$/i.test(text))],
  intval: [1, onTexts(integer)],
  mod: [2, onTexts((one, other) => integer(one) % integer(other) || 0)],
  dec2hex: [1, onTexts((text) => integer(text).toString(16))],
  hex2dec: [1, onTexts((text) => parseInt(text, 16) || 0)],
  string: [1, textOf],
  strlen: [1, onTexts((text) => text.length)],
  strpos: [2, onTexts((text, part) => text.indexOf(part))],
  substr: [
    2,
    onTexts((text, from, length?: string) => text.slice(integer(from)).slice(0, length ? integer(length) : undefined)),
  ],
  upper: [1, onTexts((text) => text.toUpperCase())],
  lower: [1, onTexts((text) => text.toLowerCase())],
  chr: [1, onTexts((code) => String.fromCodePoint(Math.min(Math.abs(integer(code)), 0x10ffff)))],
  ord: [1, onTexts((text) => text.codePointAt(0) ?? 0)],
  splitstr: [2, onTexts(split)],
  splitstr_regex: [2, onTexts(splitByPattern)],
  newline: [0, () => '\\n'],
  n: [0, () => '\\n'],
  left_align: [0, () => '\\l'],
  right_align: [0, () => '\\r'],
  tab: [0, () => '\\t'],
  backslash: [0, () => '\\\\'],
  breakline: [0, () => '\n'],
  dollar: [0, () => '$'],
  percent: [0, () => '%'],
  feature: [1, onTexts((name) => /^(?:style|theme)$/i.test(name))],
  size: [1, (value) => (typeof value === 'string' ? value.length : Object.keys(value).length)],
  str2json: [1, onTexts(parseJson)],
  get_json_keys: [1, keysOf],
  get_json_type: [1, (value) => (Array.isArray(value) ? 'array' : typeof value)],
  json_key_exists: [2, (json, key) => isObject(json) && Object.hasOwn(json, textOf(key))],
  json_add: [2, (json, key, value = '') => (Array.isArray(json) ? [...json, key] : withMember(json, key, value))],
  json_set: [
    2,
    (json, key, value?: Value) =>
      value === undefined ? (deeplyMerged(json, key) as Value) : withMember(json, key, value),
  ],
  json_merge: [2, merged],
  json_remove: [
    2,
    (json, key) => {
      if (typeof json !== 'object') return json;
      const kept = Object.entries(json).filter(([name]) => name !== textOf(key));
      return Array.isArray(json) ? kept.map(([, value]) => value) : Object.fromEntries(kept);
    },
  ],
};

export function pureBuiltin(name: string): ((values: Value[]) => Value) | undefined {
  if (!Object.hasOwn(pure, name)) return undefined;
  const [least, builtin] = pure[name];
  return (values) => {
    if (values.length < least) throw new Fault(`%${name} lacks an argument.`);
    const result = builtin(...values);
    return typeof result === 'boolean' ? Number(result) : result;
  };
}

/** What stands in for a function of the machine, or for one that mixes colours. No decision may rest on it unsaid. */
export function standIn(name: string, values: readonly Value[]): Value | undefined {
  if (/^(?:darken|lighten|reverse_color|reverse_hsluv_color)$/.test(name)) return values.at(0) ?? '';
  if (/^(?:file_exists|is_dark|is_light|now|random)$/.test(name)) return 0;
  if (name === 'load_json') return values.at(1) ?? {};
  if (name === 'hsl_color') return '#808080';
  return name === 'getenv' ? '' : undefined;
}
