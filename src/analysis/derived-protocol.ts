import { Alphabet } from '../automata/alphabet';
import { Table } from '../automata/automaton';
import { deriveMachine } from '../automata/machines';
import { regexOf, regexText, type Regex } from '../automata/regex';
import { addTo, reachable } from '../basics/collections';
import { spellProtocolName } from '../formats/protocols/terms';
import type { Diagram, Document } from '../model/document';
import { eventWord } from '../model/protocol';
import { Budget } from '../semantics/budget';
import { lowerExactly } from '../semantics/lowering/flow';

const exportBudget = 500_000;

/** The sends and receives of a lifeline's automaton as a protocol. Throws `GaveUp` where that is too long. */
export function protocolOf(
  document: Document,
  diagram: Diagram,
  lifeline: string,
  form: 'contract' | 'component',
): string {
  const {
    lifelineTable: { names },
    lifelineTable,
    roots: [root],
  } = lowerExactly(document, diagram);
  const alphabet = new Alphabet();
  const machine = deriveMachine(root, lifelineTable.indexOf(lifeline), alphabet, new Budget(exportBudget));
  // A run that never ends is still allowed, though a protocol can say so only by letting it stop.
  const sources = new Map<number, number[]>();
  machine.arcs.forEach((own, from) => own.forEach(({ to }) => addTo(sources, to, from)));
  const ending = reachable(
    [...machine.finals.keys()].filter((state) => machine.finals[state]),
    (state) => sources.get(state) ?? [],
  );
  const finals = machine.finals.map((isFinal, state) => isFinal || !ending.has(state));
  // Between components, a message to or from the environment would have no partner.
  const isHidden = (symbol: number): boolean => {
    const { kind, peer, lifeline: own } = alphabet.letters[symbol];
    return kind === 'action' || (form === 'component' && (peer < 0 || peer === own));
  };
  const spell = (symbol: number): string => {
    const { kind, label, lifeline: own, peer } = alphabet.letters[symbol];
    const ends = peer < 0 ? [] : form === 'contract' ? [peer] : kind === 'send' ? [own, peer] : [peer, own];
    const name = [...ends.map((end) => names[end]), label].map(spellProtocolName).join('.');
    return eventWord({ emits: kind === 'send', name }) + (form === 'component' ? '^' : '');
  };
  const text = regexText(regexOf(new Table(finals, machine.arcs), isHidden) as Regex, {
    seq: ' ; ',
    alt: ' + ',
    empty: 'NULL',
    spell,
  });
  return form === 'contract' ? text : `component ${spellProtocolName(lifeline)} = ${text}\n`;
}
