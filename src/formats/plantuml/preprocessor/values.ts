import { limits } from '../../../model/limits';
import { Fault } from './allowance';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
export type Value = Exclude<Json, boolean | null>;

export const textOf = (value: Json): string => (typeof value === 'object' ? JSON.stringify(value) : String(value));

/** Every text but the empty one is true, even “false”. */
export const isTrue = (value: Value): boolean => value !== 0 && value !== '';

/** PlantUML does no arithmetic on what it takes out of JSON, so numbers become text too. */
export const fromJson = (json: Json | undefined): Value =>
  json === undefined ? '' : typeof json === 'object' && json !== null ? json : String(json);

export const memberOf = (value: Json, key: string): Json | undefined =>
  Object.getOwnPropertyDescriptor(typeof value === 'object' && value !== null ? value : {}, key)?.value as
    Json | undefined;

export const keysOf = (value: Json): string[] =>
  typeof value !== 'object' || value === null ? [] : Array.isArray(value) ? value.flatMap(keysOf) : Object.keys(value);

/** Follows JSON's brackets through a piece of text. `end` is where the last one closes, if it does. */
export function followBrackets(text: string, open = 0): { open: number; end?: number } {
  for (const { 0: mark, index } of text.matchAll(/"(?:[^"\\]|\\.)*"?|[[\]{}]/g)) {
    if (mark === '[' || mark === '{') open++;
    else if ((mark === ']' || mark === '}') && --open === 0) return { open, end: index + 1 };
    if (open > limits.nesting) throw new Fault(`This JSON nests deeper than the limit of ${limits.nesting}.`);
  }
  return { open };
}

export function parseJson(text: string): Value {
  const whole = text.slice(0, followBrackets(text).end);
  try {
    return fromJson(JSON.parse(whole) as Json);
  } catch {
    throw new Fault('This is not valid JSON.');
  }
}
