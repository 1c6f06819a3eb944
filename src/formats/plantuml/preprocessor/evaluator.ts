import { Fault, type Allowance } from './allowance';
import { name as namePattern, type Block } from './blocks';
import { pureBuiltin, standIn } from './builtins';
import { Cursor } from './cursor';
import { followBrackets, fromJson, isTrue, memberOf, parseJson, textOf, type Value } from './values';

/** The variables of one call, or the global ones. */
export type Scope = Map<string, Value>;

export interface Macro {
  /** Each with its default value, if it has one. */
  readonly parameters: ReadonlyMap<string, Value | undefined>;
  /** Its arguments are text, not expressions. */
  readonly isUnquoted: boolean;
  readonly isFunction: boolean;
  readonly body: readonly Block[];
}

/** From the loosest to the tightest. */
const operators = [/\s*(\|\|?)/y, /\s*(&&?)/y, /\s*([=!]=)/y, /\s*([<>]=?)/y, /\s*([+-])/y, /\s*([*/])/y];
const word = /\s*([$%]?[\p{L}\p{N}_]+)/uy;
const bareWord = /[^\s,()<>=!&|+*/\]-]+/y;
const field = /\.([\p{L}\p{N}_$]+)/uy;
const argumentName = new RegExp(String.raw`\s*(${namePattern})\s*=(?!=)`, 'uy');

function combine(operator: string, left: Value, right: Value): Value {
  if (operator[0] === '|') return Number(isTrue(left) || isTrue(right));
  if (operator[0] === '&') return Number(isTrue(left) && isTrue(right));
  const areNumbers = typeof left === 'number' && typeof right === 'number';
  if (/[=<>]/.test(operator)) {
    const [one, other] = areNumbers ? [left, right] : [textOf(left), textOf(right)];
    return Number(operator === '!=' ? one !== other : operator.includes(one === other ? '=' : one < other ? '<' : '>'));
  }
  if (!areNumbers) return textOf(left) + ('+-'.includes(operator) ? '' : operator) + textOf(right);
  if (operator === '/' && right === 0) throw new Fault('This divides by zero.');
  if (operator === '*') return Math.imul(left, right);
  return (operator === '+' ? left + right : operator === '-' ? left - right : left / right) | 0;
}

/** Holds the variables and macros, and works out expressions and the text of lines. */
export class Evaluator {
  readonly globals: Scope = new Map();
  readonly macros = new Map<string, Macro[]>();
  /** Set once a theme, library or missing file may have defined names. */
  hasUnknownNames = false;
  /** Grows whenever a value is used that PlantUML might work out differently. */
  guesses = 0;
  /** The variables that hold such values. */
  readonly guessed = new Set<string>();

  constructor(
    private readonly allowance: Allowance,
    /** Gives a function's result, or a procedure's lines. */
    private readonly run: (macro: Macro, scope: Scope) => Value,
  ) {}

  variable(name: string, scope: Scope): Value | undefined {
    if (this.guessed.has(name)) this.guesses++;
    return scope.get(name) ?? this.globals.get(name);
  }

  /** The text with its variables and calls replaced. What they give is not searched again. */
  substitute(text: string, scope: Scope): string {
    if (scope.size + this.globals.size + this.macros.size === 0 && !text.includes('%')) return text;
    const words = /\\n|[$%]?[\p{L}\p{N}_]+/gu;
    let [result, copied] = ['', 0];
    for (let match = words.exec(text); match; match = words.exec(text)) {
      const [name] = match;
      const cursor = new Cursor(text, words.lastIndex);
      const isCall = text[cursor.at] === '(' && (this.macros.has(name) || this.isBuiltin(name));
      const value = isCall ? this.call(name, cursor, scope) : this.path(name, cursor, scope);
      if (value === undefined) {
        if (/^[$%]/.test(name)) words.lastIndex = match.index + 1;
        continue;
      }
      // `##` glues a variable to its neighbours.
      const before = text.slice(copied, match.index);
      if (!isCall) cursor.take(/##/y);
      result += (isCall ? before : before.replace(/##$/, '')) + this.allowance.text(textOf(value));
      words.lastIndex = copied = cursor.at;
    }
    return result + text.slice(copied);
  }

  evaluate(text: string, scope: Scope): Value {
    const cursor = new Cursor(text);
    const value = this.expression(cursor, scope);
    if (!/^\s*;?$/.test(cursor.rest)) cursor.fail('An operator');
    return value;
  }

  expression(cursor: Cursor, scope: Scope, level = 0): Value {
    if (level === operators.length) return this.allowance.nested(() => this.operand(cursor, scope));
    let value = this.expression(cursor, scope, level + 1);
    for (let operator; (operator = cursor.take(operators[level]));)
      value = this.counted(combine(operator, value, this.expression(cursor, scope, level + 1)));
    return value;
  }

  private counted(value: Value): Value {
    const text = this.allowance.text(textOf(value));
    if (typeof value === 'object') followBrackets(text);
    return value;
  }

  private operand(cursor: Cursor, scope: Scope): Value {
    const quoted = cursor.quoted();
    if (quoted !== undefined) return quoted;
    if (cursor.skip('(')) {
      const value = this.expression(cursor, scope);
      cursor.expect(')');
      return value;
    }
    if (/^[[{]/.test(cursor.rest)) {
      const json = cursor.rest.slice(0, followBrackets(cursor.rest).end);
      cursor.at += json.length;
      return parseJson(json);
    }
    const number = cursor.take(/-?\d+(?![\w.])/y);
    if (number !== undefined) return Number(number);
    const from = cursor.at;
    const name = cursor.take(word) ?? '';
    const value = name && cursor.rest.startsWith('(') ? this.call(name, cursor, scope) : this.path(name, cursor, scope);
    if (value !== undefined) return this.counted(value);
    // A word that names nothing stands for itself.
    if (this.hasUnknownNames && name.startsWith('$')) this.guesses++;
    cursor.at = from;
    return cursor.take(bareWord) ?? cursor.fail('A value');
  }

  /** A variable, or the member of it that the dots and brackets at the cursor select. */
  private path(name: string, cursor: Cursor, scope: Scope): Value | undefined {
    let value = this.variable(name, scope);
    while (typeof value === 'object') {
      let key = cursor.take(field);
      if (key === undefined && cursor.take(/\[/y)) {
        key = textOf(this.expression(cursor, scope));
        cursor.expect(']');
      }
      if (key === undefined) break;
      value = fromJson(memberOf(value, key));
    }
    return value;
  }

  private isBuiltin(name: string): boolean {
    const bare = name.slice(1);
    return name[0] === '%' && (pureBuiltin(bare) ?? this.ownBuiltin(bare) ?? standIn(bare, [])) !== undefined;
  }

  /** The cursor is at the opening bracket. */
  private call(name: string, cursor: Cursor, scope: Scope): Value {
    const from = cursor.at++;
    const overloads = this.macros.get(name);
    const values: Value[] = [];
    const named: Scope = new Map();
    return this.allowance.nested(() => {
      this.allowance.step();
      cursor.list(() => {
        const [start, { guesses }] = [cursor.at, this];
        const key = cursor.take(argumentName);
        const isNamed =
          key !== undefined && (key[0] === '$' || overloads?.some(({ parameters }) => parameters.has(key)));
        if (!isNamed) cursor.at = start;
        const value = overloads?.[0].isUnquoted
          ? this.substitute(cursor.quoted() ?? cursor.bareArgument(), scope)
          : this.expression(cursor, scope);
        if (guesses !== this.guesses)
          for (const { parameters } of overloads ?? [])
            this.guessed.add(isNamed ? key : [...parameters.keys()][values.length]);
        if (isNamed) named.set(key, value);
        else values.push(value);
      });
      if (!name.startsWith('%') && (overloads || !this.hasUnknownNames)) return this.invoke(name, values, named);
      const bare = name.replace(/^%/, '');
      const builtin = name === bare ? undefined : (pureBuiltin(bare) ?? this.ownBuiltin(bare));
      if (builtin) return builtin(values, scope);
      this.guesses++;
      return standIn(bare, values) ?? name + cursor.text.slice(from, cursor.at);
    });
  }

  private invoke(name: string, values: readonly Value[], named: Scope = new Map()): Value {
    const overloads = this.macros.get(name);
    if (!overloads) throw new Fault(`There is no function or procedure “${name}”.`);
    const exact = overloads.filter(({ parameters }) => parameters.size === values.length + named.size);
    for (const macro of [...exact, ...overloads]) {
      const left = [...values];
      const scope: Scope = new Map();
      for (const [parameter, fallback] of macro.parameters) {
        const value = named.get(parameter) ?? left.shift() ?? fallback;
        if (value !== undefined) scope.set(parameter, value);
      }
      if (left.length === 0 && scope.size === macro.parameters.size && [...named.keys()].every((key) => scope.has(key)))
        return this.run(macro, scope);
    }
    throw new Fault(`These arguments do not fit ${name}(${[...overloads[0].parameters.keys()].join(', ')}).`);
  }

  /** The builtin functions that reach the variables and macros. */
  private ownBuiltin(name: string): ((values: Value[], scope: Scope) => Value) | undefined {
    switch (name) {
      case 'variable_exists':
        return ([key = ''], scope) => Number(this.variable(textOf(key), scope) !== undefined);
      case 'function_exists':
        return ([key = '']) => Number(this.macros.has(textOf(key)) || this.isBuiltin(textOf(key)));
      case 'get_variable_value':
        return ([key = ''], scope) => this.variable(textOf(key), scope) ?? '';
      case 'set_variable_value':
        return ([key = '', value = '']) => {
          this.globals.set(textOf(key), value);
          return '';
        };
      case 'invoke_procedure':
      case 'call_user_func':
      case 'retrieve_procedure':
        return ([key = '', ...values]) => this.invoke(textOf(key), values);
      case 'eval':
        return ([text = ''], scope) => this.evaluate(textOf(text), scope);
      default:
        return undefined;
    }
  }
}
