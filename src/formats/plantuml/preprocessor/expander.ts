import { isTheme, type Include, type IncludedFile } from '../../includes';
import { Allowance, expansionLimits, Fault, OverLimit } from './allowance';
import { assignment, blocksOf, name as namePattern, type Block, type Directive, type Line } from './blocks';
import { Cursor } from './cursor';
import { Evaluator, type Macro, type Scope } from './evaluator';
import { diagramIn, linesOf, partsIn } from './included-text';
import { c4Part, c4Sequence, c4Styling, isAddress, isForOtherKinds, isLibrary } from './libraries';
import { fromJson, isTrue, keysOf, parseJson, type Value } from './values';

/** Takes the text that a line gives. */
type Emit = (text: string, line: Line) => void;

export interface Listener {
  /** Gets only lines of the document: the one that is expanded, or the call, loop or include that leads to it. */
  readonly emit: Emit;
  comment(line: Line): void;
  fail(message: string, line: Line): void;
}

const name = new RegExp(String.raw`\s*(${namePattern})`, 'uy');
const loopHead = new RegExp(String.raw`^(${namePattern})\s+in\b(.*)$`, 'su');

/** Carries out the directives of one diagram. One that it cannot carry out is emitted as it stands. */
export class Expander {
  readonly missing = new Set<string>();
  hasOtherLibrary = false;
  hasC4Sequence = false;
  private readonly allowance = new Allowance();
  private readonly evaluator = new Evaluator(this.allowance, (macro, scope) => this.call(macro, scope));
  private readonly files = new Map<string, IncludedFile>();
  private readonly included = new Set<string>();
  /** The files, and parts of files, that are being included. */
  private readonly including: string[] = [];
  /** What functions could not carry out. They give no lines, so the calling statement does. */
  private readonly undone: string[] = [];
  private hasStopped = false;

  constructor(
    private readonly lines: readonly Line[],
    private readonly include: Include | undefined,
    private readonly listener: Listener,
  ) {}

  expand(): void {
    this.run(blocksOf(this.lines), this.evaluator.globals, this.listener.emit);
  }

  /** Gives the value of a `!return`, if it meets one. */
  private run(blocks: readonly Block[], scope: Scope, emit: Emit): Value | undefined {
    const isDocument = emit === this.listener.emit;
    for (const block of blocks) {
      const { line } = block;
      if (this.hasStopped) break;
      try {
        if (!isDocument) {
          this.allowance.step();
          this.allowance.text(block.kind === 'directive' ? block.rest : line.text);
        }
        if (block.kind === 'directive') {
          const result = this.allowance.nested(() => this.carryOut(block, scope, emit));
          if (result !== undefined) return result;
        } else if (block.kind === 'comment') {
          if (isDocument) this.listener.comment(line);
        } else if (!this.hasC4Sequence || !this.isC4Styling(line.text))
          emit(this.evaluator.substitute(line.text, scope), line);
        if (isDocument && this.undone.length > 0) emit(this.undone.splice(0)[0], line);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        if (line.file) error.place ??= `${line.file}, line ${line.start}`;
        if (!isDocument) throw error;
        this.listener.fail(error.place ? `In ${error.place}: ${error.message}` : error.message, line);
        this.hasStopped = error instanceof OverLimit;
      }
    }
    return undefined;
  }

  private isC4Styling(text: string): boolean {
    return c4Styling.test(text) && !this.evaluator.macros.has(text.slice(0, text.indexOf('(')));
  }

  private call({ body, isFunction }: Macro, scope: Scope): Value {
    const texts: string[] = [];
    const result = this.run(body, scope, (text) => texts.push(text));
    if (!isFunction) return texts.join('\n');
    if (result === undefined) throw new Fault('The function ends without “!return”.');
    this.undone.push(...texts.filter((text) => text.startsWith('!')).slice(0, 1));
    return result;
  }

  private carryOut(directive: Directive, scope: Scope, emit: Emit): Value | undefined {
    const { word, rest, line, fault } = directive;
    const { evaluator } = this;
    if (fault) throw new Fault(fault);
    switch (word) {
      case 'if':
      case 'ifdef':
      case 'ifndef': {
        const taken = [directive, ...directive.others].find((branch) => this.holds(branch, scope, emit));
        return taken && this.run(taken.body, scope, emit);
      }
      case 'while':
      case 'foreach':
        return this.loop(directive, scope, emit);
      case 'return':
        if (scope === evaluator.globals) throw new Fault('This “!return” is in no function.');
        return evaluator.evaluate(rest, scope);
      case '=':
        this.assign(rest, scope);
        break;
      case 'define':
      case 'definelong':
      case 'procedure':
      case 'function':
        this.define(directive, scope);
        break;
      case 'undef':
        for (const variables of [scope, evaluator.globals]) variables.delete(rest);
        break;
      case 'assert': {
        const cursor = new Cursor(rest.replace(/\s:\s/, ' , '));
        const guesses = evaluator.guesses;
        if (!isTrue(evaluator.expression(cursor, scope)) && guesses === evaluator.guesses)
          throw new Fault(`This assertion fails: ${rest}`);
        break;
      }
      case 'include':
      case 'include_once':
      case 'include_many':
      case 'includeurl':
      case 'includesub':
        this.includeFile(directive, scope, emit);
        break;
      case 'startsub':
      case 'endsub':
      case 'log':
      case 'dump_memory':
      case 'option':
      case 'import':
        break;
      default:
        evaluator.hasUnknownNames ||= word === 'theme';
        emit(line.text, line);
    }
    return undefined;
  }

  /** Evaluates what decides which lines there are. If that rests on a guess, the directive is emitted to say so. */
  private decide({ line }: Directive, expression: string, scope: Scope, emit: Emit): Value {
    const { guesses } = this.evaluator;
    const value = this.evaluator.evaluate(expression, scope);
    if (guesses !== this.evaluator.guesses) emit(line.text, line);
    return value;
  }

  private holds(branch: Directive, scope: Scope, emit: Emit): boolean {
    const { word, rest } = branch;
    if (word === 'else') return true;
    if (!word.endsWith('def')) return isTrue(this.decide(branch, rest, scope, emit));
    const tests = rest.replace(/(!\s*)?([$\p{L}\p{N}_]+)|!\s*\(/gu, (_, not?: string, key?: string) => {
      if (key === undefined) return '%not(';
      const isDefined = this.evaluator.variable(key, scope) !== undefined || this.evaluator.macros.has(key);
      return isDefined === !not ? '1' : '0';
    });
    return isTrue(this.evaluator.evaluate(tests, scope)) === (word === 'ifdef');
  }

  private loop(directive: Directive, scope: Scope, outer: Emit): Value | undefined {
    const { word, rest, line, end, body } = directive;
    const whole = { ...line, end };
    const emit: Emit = (text) => outer(text, whole);
    const round = (): Value | undefined => {
      this.allowance.step();
      this.allowance.text(rest);
      return this.run(body, scope, emit);
    };
    let result: Value | undefined;
    if (word === 'while') {
      while (result === undefined && isTrue(this.decide(directive, rest, scope, emit))) result = round();
      return result;
    }
    const head = loopHead.exec(rest);
    if (!head) throw new Fault('Write this as “!foreach $item in $list”.');
    const given = this.decide(directive, head[2], scope, emit);
    const list = typeof given === 'string' && /^[[{]/.test(given) ? parseJson(given) : given;
    if (typeof list !== 'object' && !this.evaluator.hasUnknownNames && this.evaluator.guesses === 0)
      throw new Fault(`“${head[2].trim()}” is no JSON array or object.`);
    for (const item of Array.isArray(list) ? list : keysOf(list)) {
      scope.set(head[1], fromJson(item));
      if ((result = round()) !== undefined) break;
    }
    return result;
  }

  /** Sets a variable, and remembers whether its value rests on a guess. */
  private set(key: string, target: Scope, workOut: () => Value): void {
    const { evaluator } = this;
    const { guesses } = evaluator;
    target.set(key, workOut());
    if (guesses !== evaluator.guesses) evaluator.guessed.add(key);
    else if (target === evaluator.globals) evaluator.guessed.delete(key);
  }

  private assign(statement: string, scope: Scope): void {
    const { evaluator } = this;
    const { globals } = evaluator;
    const [, place, key, isDefault, expression] = assignment.exec(statement) as RegExpExecArray;
    if (isDefault && (scope.has(key) || globals.has(key))) return;
    const isGlobal = place ? place === 'global' : !scope.has(key) && globals.has(key);
    this.set(key, isGlobal ? globals : scope, () => evaluator.evaluate(expression, scope));
  }

  private define({ word, rest, line, body }: Directive, scope: Scope): void {
    const { evaluator } = this;
    const cursor = new Cursor(rest);
    const modifiers = cursor.take(/(?:(?:unquoted|final)\s+)*/y) ?? '';
    const key = cursor.take(name) ?? cursor.fail('A name');
    if (word === 'define' && !cursor.rest.startsWith('('))
      return this.set(key, evaluator.globals, () => evaluator.substitute(cursor.rest.trim(), scope));
    const parameters = new Map<string, Value | undefined>();
    if (cursor.skip('('))
      cursor.list(() =>
        parameters.set(
          cursor.take(name) ?? cursor.fail('A parameter'),
          cursor.skip('=') ? evaluator.expression(cursor, scope) : undefined,
        ),
      );
    const text = cursor.rest.trim().replace(/^(?=return\b)/, word === 'function' ? '!' : '');
    const macro: Macro = {
      parameters,
      isUnquoted: word.startsWith('define') || modifiers.includes('unquoted'),
      isFunction: word === 'function',
      body:
        word === 'define'
          ? [{ kind: 'text', line: { ...line, text } }]
          : text.startsWith('!return')
            ? blocksOf([{ ...line, text }])
            : body,
    };
    const others = evaluator.macros.get(key)?.filter((other) => other.parameters.size !== parameters.size) ?? [];
    evaluator.macros.set(key, [macro, ...others]);
  }

  /** Returns false if the name is that of no library. */
  private includeLibrary(target: string, emit: Emit): boolean {
    const part = c4Part(target);
    if (part === undefined && !isLibrary(target)) return false;
    this.evaluator.hasUnknownNames = true;
    this.hasOtherLibrary ||= part !== undefined || isForOtherKinds(target);
    if (part === 'c4_sequence' && !this.hasC4Sequence) {
      this.hasC4Sequence = true;
      this.run(blocksOf(linesOf(c4Sequence(), '')), this.evaluator.globals, emit);
    }
    return true;
  }

  private includeFile({ word, rest, line }: Directive, scope: Scope, outer: Emit): void {
    const emit: Emit = (text) => outer(text, line);
    const written = this.evaluator.substitute(rest, scope).replaceAll('"', '').trim();
    if (!written) throw new Fault('Say which file to include.');
    if (this.includeLibrary(written, emit)) return;
    const isPart = word === 'includesub';
    const [, target, choice] = /^(.*)!([^!/]+)$/s.exec(written) ?? (isPart ? ['', '', written] : ['', written]);
    const file = target && !isAddress(target) ? this.include?.(target, line.file) : undefined;
    if (target && !file) {
      this.evaluator.hasUnknownNames = true;
      if (isTheme(target)) return;
      this.missing.add(target);
      return emit(line.text, line);
    }
    const source = file ?? (line.file === undefined ? undefined : this.files.get(line.file));
    const key = `${source?.path ?? ''}!${choice ?? ''}`;
    // Files may include each other.
    if (this.including.includes(key) || (word === 'include_once' && this.included.has(key))) return;
    if (this.including.length >= expansionLimits.includeDepth)
      throw new OverLimit(`Includes nest deeper here than the limit of ${expansionLimits.includeDepth}.`);
    if (source) this.files.set(source.path, source);
    this.allowance.text(source?.text ?? this.lines.map(({ text }) => text).join(''));
    const lines = source ? linesOf(source.text, source.path) : this.lines;
    this.included.add(key);
    this.including.push(key);
    try {
      this.run(blocksOf(isPart ? partsIn(lines, choice ?? '') : diagramIn(lines, choice)), scope, emit);
    } finally {
      this.including.pop();
    }
  }
}
