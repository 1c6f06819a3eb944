import type { Transition } from '../../automata/automaton';
import { distinct } from '../../basics/collections';
import { verbOf } from '../../model/event-rules';
import { isBag, isExclusive, isUnbounded, type Channel } from './channels';
import { callsFor, type Watcher } from './rules';
import type { Process, System } from './system';
import { comment, indented, plainWords, typeFor } from './words';

/** What all the processes of a model share. */
export interface Shared extends System {
  readonly channels: ReadonlyMap<number, Channel>;
  readonly watchers: readonly Watcher[];
  readonly messageName: (label: string) => string;
  readonly processName: (name: string) => string;
}

const choice = (options: readonly string[]): string[] => ['if', ...options, 'fi'];

const nested = (guard: string, remark: string, options: readonly string[]): string[] => [
  `:: ${guard} -> ${comment(remark)}`,
  ...indented(choice(options)),
];

function option(statements: readonly string[], target: string, remark?: string): string {
  const step = statements.length > 1 ? `atomic { ${statements.join('; ')} }` : statements[0];
  return `:: ${step} -> goto ${target}${remark ? ` ${comment(remark)}` : ''}`;
}

/**
 * Writes a lifeline with a label for each state. At one of its ends it may rest, and then only takes messages. So
 * Spin's `timeout` holds just where an execution can end.
 */
export class ProcessWriter {
  private readonly channels: Channel[];

  constructor(
    private readonly shared: Shared,
    private readonly process: Process,
  ) {
    this.channels = distinct(shared.channels.values());
  }

  lines(): string[] {
    const { lifeline, name, automaton } = this.process;
    const symbols = distinct(automaton.arcs.flat().map(({ label }) => label));
    const copies = symbols.filter((symbol) => this.takes(symbol) && this.shared.mayDuplicate(symbol));
    const exclusive = this.channels.filter(isExclusive);
    const states = [...automaton.arcs.keys()].flatMap((state) => this.stateLines(state));
    return [
      comment(name),
      `active proctype ${this.shared.processName(name)}() {`,
      ...indented([
        ...exclusive.filter(({ from }) => from === lifeline).map((channel) => `xs ${channel.name};`),
        ...exclusive.filter(({ to }) => to === lifeline).map((channel) => `xr ${channel.name};`),
        ...copies.map((symbol) => `${typeFor(this.shared.mostFaults)} ${this.copiesOf(symbol)};`),
      ]),
      ...states,
      '}',
    ];
  }

  private takes(symbol: number): boolean {
    return this.shared.network.isDelivery(symbol);
  }

  private copiesOf(symbol: number): string {
    return `copies_${symbol}_of_${this.shared.messageName(this.shared.network.letter(symbol).label)}`;
  }

  private onlyTakes(state: number): boolean {
    return this.process.automaton.arcs[state].every(({ label }) => this.takes(label));
  }

  /** Spin takes a label that begins with `end` for a place where a process may stay. */
  private labelOf(state: number): string {
    return this.process.automaton.finals[state] && this.onlyTakes(state) ? `end_s${state}` : `s${state}`;
  }

  private stateLines(state: number): string[] {
    const { lifeline, automaton } = this.process;
    const labelled = (label: string, options: readonly string[]): string[] =>
      options.length > 0 ? [`${label}:`, ...indented(choice(options).with(-1, 'fi;'))] : [`${label}:`, '  false;'];
    const arcs = automaton.arcs[state];
    const receives = arcs.filter(({ label }) => this.takes(label)).flatMap((arc) => this.receiveOptions(arc));
    if (this.onlyTakes(state)) return labelled(this.labelOf(state), receives);
    const isFinal = automaton.finals[state];
    const always = isFinal ? [...receives, option(['skip'], `end_s${state}`, 'rests')] : receives;
    const own = arcs.filter(({ label }) => !this.takes(label));
    const lossy = own.filter(({ label }) => this.shared.channels.has(label) && this.shared.mayLose(label));
    const faultless = [...own.map((arc) => this.ownOption(arc)), ...always];
    const all = [...faultless, ...lossy.map((arc) => this.lossOption(arc))];
    // Where a rendezvous is refused, a loss would be the only way on, and no loss has to happen.
    if (!isFinal && lossy.some(({ label }) => this.shared.channels.get(label)?.delivery.isRendezvous))
      all.push(...nested('skip', 'loses nothing here', faultless));
    const tokens = this.channels
      .filter(({ from, delivery }) => from === lifeline && delivery.holdsToken)
      .map(({ name }) => `empty(${name})`);
    const options = tokens.length > 0 ? [...nested(tokens.join(' && '), 'has its token', all), ...always] : all;
    return [...labelled(`s${state}`, options), ...(isFinal ? labelled(`end_s${state}`, receives) : [])];
  }

  private calls(symbol: number): string[] {
    const { network, watchers } = this.shared;
    const letter = network.letter(symbol);
    return callsFor(watchers, network.flow.lifelineTable.names[letter.lifeline], letter);
  }

  /** The label, where the message's name does not spell it. */
  private remarkOn(symbol: number): string | undefined {
    const { label } = this.shared.network.letter(symbol);
    return this.shared.messageName(label) === `m_${label.replaceAll(' ', '_')}` ? undefined : label;
  }

  private ownOption({ label: symbol, to }: Transition<number>): string {
    const { network, channels, messageName } = this.shared;
    const [letter, channel, target] = [network.letter(symbol), channels.get(symbol), this.labelOf(to)];
    const calls = this.calls(symbol);
    if (!channel) {
      const words = plainWords(letter.label);
      const print = `printf("${plainWords(this.process.name)} ${verbOf(letter)} ${words}\\n")`;
      return option([print, ...calls], target, words === letter.label ? undefined : letter.label);
    }
    const send = [
      ...(isUnbounded(channel) ? [`assert(len(${channel.name}) < CAPACITY)`] : []),
      `${channel.name}${isBag(channel) ? '!!' : '!'}${messageName(letter.label)}`,
      ...(channel.delivery.isRendezvous ? [] : calls),
    ];
    return option(send, target, this.remarkOn(symbol));
  }

  private lossOption({ label: symbol, to }: Transition<number>): string {
    const { label } = this.shared.network.letter(symbol);
    return option(['fault()', ...this.calls(symbol)], this.labelOf(to), `${label} is lost`);
  }

  private receiveOptions({ label: symbol, to }: Transition<number>): string[] {
    const { network, channels, messageName } = this.shared;
    const [{ label }, channel, target] = [network.letter(symbol), channels.get(symbol) as Channel, this.labelOf(to)];
    const calls = this.calls(symbol);
    const take = [
      `${channel.name}${isBag(channel) ? '??' : '?'}${messageName(label)}`,
      // In a rendezvous, control passes to the receiver, which therefore reports both events.
      ...(channel.delivery.isRendezvous ? this.calls(network.alphabet.counterpart(symbol)) : []),
      ...calls,
    ];
    if (!this.shared.mayDuplicate(symbol)) return [option(take, target, this.remarkOn(symbol))];
    const copies = this.copiesOf(symbol);
    return [
      option([...take, `may_duplicate(${copies})`], target, this.remarkOn(symbol)),
      option([`${copies} > 0`, `${copies}--`, ...calls], target, `a copy of ${label}`),
    ];
  }
}
