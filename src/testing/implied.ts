import { orderOf, closeOver } from './runs';

// Implied scenarios by definition: every lifeline may have any history that it has in some run.

const letterOf = ({ kind, other, label }) =>
  `${kind === 'send' ? '!' : kind === 'receive' ? '?' : '.'}${label}@${other?.lifeline ?? ''} `;

/** For each lifeline, every order in which it can go through a run. */
export function historiesIn(run) {
  const { events, all, edges } = orderOf(run);
  const own = closeOver(all.length, edges.lifelines);
  const orders = (left) =>
    left.length === 0
      ? ['']
      : left
          .filter((event) => !left.some((other) => own[other.index][event.index]))
          .flatMap((first) => orders(left.filter((event) => event !== first)).map((rest) => letterOf(first) + rest));
  return Object.fromEntries(
    ['A', 'B', 'C', 'D'].map((name) => [
      name,
      [...new Set(orders(events.filter(({ lifeline }) => lifeline === name)))],
    ]),
  );
}

export function bruteForce(runs, channels) {
  const specified = runs.map(historiesIn);
  const names = Object.keys(specified[0]);
  const words = Object.fromEntries(names.map((name) => [name, [...new Set(specified.flatMap((run) => run[name]))]]));
  const lettersOf = (history) => history.split(' ').slice(0, -1);
  const waiting = (state, from, to) => {
    const sent = lettersOf(state[from])
      .filter((letter) => letter[0] === '!' && letter.endsWith(`@${to}`))
      .map((letter) => `?${letter.slice(1, -1)}${from}`);
    for (const taken of lettersOf(state[to])) if (sent.includes(taken)) sent.splice(sent.indexOf(taken), 1);
    return sent;
  };
  const enabled = (state) =>
    names.flatMap((name) => {
      const next = new Set(
        words[name]
          .filter((word) => word.startsWith(state[name]))
          .map((word) => word.slice(state[name].length).split(' ')[0]),
      );
      const canTake = (letter) =>
        waiting(state, letter.at(-1), name)
          .slice(0, channels === 'fifo' ? 1 : undefined)
          .includes(letter);
      return [...next]
        .filter((letter) => letter && (letter[0] !== '?' || letter.endsWith('@') || canTake(letter)))
        .map((letter) => [name, letter]);
    });
  const fault = (state) => {
    const fits = (test) =>
      specified.some((run) => names.every((name) => run[name].some((word) => test(word, state[name]))));
    if (!fits((word, history) => word.startsWith(history))) return 'unspecified';
    const hasEnded = names.every(
      (name) => words[name].includes(state[name]) && names.every((from) => waiting(state, from, name).length === 0),
    );
    if (hasEnded) return fits((word, history) => word === history) ? undefined : 'ended-early';
    return enabled(state).length === 0 ? 'stuck' : undefined;
  };
  const start = Object.fromEntries(names.map((name) => [name, '']));
  const after = (state, [name, letter]) => ({ ...state, [name]: `${state[name]}${letter} ` });
  return {
    /** The length of a shortest faulty execution, if there is one of at most `longest` events. */
    shortest(longest = Infinity) {
      for (let [length, layer] = [0, [start]]; layer.length > 0 && length <= longest; length++) {
        if (layer.some(fault)) return length;
        layer = [
          ...new Map(
            layer
              .flatMap((state) => enabled(state).map((move) => after(state, move)))
              .map((state) => [JSON.stringify(state), state]),
          ).values(),
        ];
      }
      return undefined;
    },
    /** Runs a witness on the lifelines' histories, and says what is wrong with where it ends. */
    replay({ items, lifelines }) {
      const nameOf = (id) => lifelines.find((lifeline) => lifeline.id === id)?.name;
      let state = start;
      for (const { kind, label, lifeline, partner, outside } of items.filter((item) => item.kind !== 'note')) {
        const peer = outside?.boundFor ?? nameOf(items.find(({ id }) => id === partner)?.lifeline);
        const move = [nameOf(lifeline), letterOf({ kind, label, other: peer && { lifeline: peer } }).trim()];
        if (!enabled(state).some((other) => String(other) === String(move))) return `impossible: ${move}`;
        state = after(state, move);
      }
      return fault(state);
    },
  };
}
