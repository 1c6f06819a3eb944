import { Alphabet, type Letter } from '../../automata/alphabet';
import { mostDrawnTransitions, type StateMachine } from '../../automata/dfa';
import { deriveMachine } from '../../automata/machines';
import { Network, type Standing } from '../../automata/network';
import { cached, distinct } from '../../basics/collections';
import type { Diagram, Document } from '../../model/document';
import { Budget, GaveUp } from '../../semantics/budget';
import { lowerExactly } from '../../semantics/lowering/flow';
import type { Witness } from '../../semantics/witness';
import { accountOf, type Account } from './account';

// The automata behind implied scenarios, as plain data for the user to look at and drive. All of it may throw `GaveUp`.

const inspectionBudget = 500_000;
const spelled = ({ kind, label, peer }: Letter, names: readonly string[]): string =>
  peer < 0 ? label : `${label} ${kind === 'send' ? 'to' : 'from'} ${names[peer]}`;

export function stateMachine(document: Document, diagram: Diagram, lifeline: string): StateMachine {
  const { lifelineTable, roots } = lowerExactly(document, diagram);
  const alphabet = new Alphabet();
  const machine = deriveMachine(roots[0], lifelineTable.indexOf(lifeline), alphabet, new Budget(inspectionBudget));
  const sources = machine.sources();
  const transitions = machine.arcs.flatMap((own, from) =>
    own.map(({ label: symbol, to }) => {
      const letter = alphabet.letters[symbol];
      const events = distinct([...(sources[from].get(symbol) ?? [])].map(({ step }) => step.id));
      return {
        from,
        to,
        events,
        label: `${{ send: '! ', receive: '? ', action: '' }[letter.kind]}${spelled(letter, lifelineTable.names)}`,
      };
    }),
  );
  if (transitions.length > mostDrawnTransitions)
    throw new GaveUp(
      `it has ${machine.finals.length} states and ${transitions.length} transitions, and at most ${mostDrawnTransitions} transitions are drawn`,
    );
  return {
    title: `${lifeline} in ${diagram.name}`,
    legend: '! sends and ? receives. A double ring is an end.',
    finals: machine.finals,
    transitions,
  };
}

export interface Simulation {
  readonly run: Witness;
  readonly standing: Standing;
  readonly enabled: readonly { readonly move: number; readonly lifeline: string; readonly text: string }[];
}

const networksOf = cached((document: Document) =>
  cached((diagram: Diagram) => {
    const [flow, budget] = [lowerExactly(document, diagram), new Budget(inspectionBudget)];
    const network = new Network(flow, flow.roots[0], budget);
    // From here on the user takes each step.
    budget.lift();
    return network;
  }),
);

/** The execution that the moves make, and the moves that can follow. */
export function simulate(document: Document, diagram: Diagram, moves: readonly number[]): Simulation {
  const network = networksOf(document)(diagram);
  const { names } = network.flow.lifelineTable;
  const account = accountOf(network, moves, true) ?? (accountOf(network, []) as Account);
  const enabled = network.allEnabled(account.state).map((move) => {
    const letter = network.letter(move.symbol);
    return {
      move: move.id,
      lifeline: names[letter.lifeline],
      text: `${letter.kind === 'action' ? 'do' : letter.kind} ${spelled(letter, names)}`,
    };
  });
  return { run: account.witness(), standing: account.standing, enabled };
}
