// Rules and faults by definition: each lifeline follows one of its words, and every order of events is tried.

export const names = ['A', 'B', 'C'];

/** A tree of messages, drawn losses, actions and fragments. Labels repeat, so that lifelines can mistake them. */
export function randomDesign(roll, operators = ['alt', 'opt', 'par', 'par']) {
  let count = 0;
  const labels = ['w', 'x', 'y', 'z'].slice(0, 1 + roll(4));
  const sequence = (level) =>
    Array.from({ length: count > 4 ? 1 : 1 + roll(2) + (level === 2 ? 1 : 0) }, () => {
      if (level > 0 && count < 4 && roll(2)) {
        const operator = roll.pick(operators);
        const length = operator === 'alt' || operator === 'par' ? 2 : 1;
        return { operator, operands: Array.from({ length }, () => sequence(level - 1)) };
      }
      count++;
      const [from, kind] = [roll(3), roll(10)];
      const to = kind < 2 ? undefined : names[(from + 1 + roll(2)) % 3];
      return { from: names[from], to, label: roll.pick(labels), isLost: kind === 2 };
    });
  return sequence(2);
}

export const designLines = (design) =>
  design.flatMap(({ operator, operands, from, to = from, label, isLost }) => {
    if (!operator) return isLost ? ['%% mscope: lost', `${from}-x${to}: ${label}`] : `${from}->>${to}: ${label}`;
    const between = operator === 'par' ? 'and' : 'else';
    return [...operands.flatMap((operand, index) => [index ? between : operator, ...designLines(operand)]), 'end'];
  });

/** An event is four characters: its lifeline, one of `!?.`, its label, and its peer. */
export const eventsIn = (design) =>
  design.flatMap(({ operands, from, to, label, isLost }) => {
    if (operands) return operands.flatMap(eventsIn);
    return to ? [`${from}!${label}${to}`, ...(isLost ? [] : [`${to}?${label}${from}`])] : [`${from}.${label}${from}`];
  });

const messagesIn = (design) => design.flatMap((item) => item.operands?.flatMap(messagesIn) ?? item);

const shuffles = (one, other) =>
  one && other
    ? [
        ...shuffles(one.slice(4), other).map((rest) => one.slice(0, 4) + rest),
        ...shuffles(one, other.slice(4)).map((rest) => other.slice(0, 4) + rest),
      ]
    : [one + other];

function wordsOf(design, name) {
  const ofItem = (item) => {
    if (!item.operator)
      return [
        eventsIn([item])
          .filter((event) => event[0] === name)
          .join(''),
      ];
    const [first, second = ['']] = item.operands.map((operand) => wordsOf(operand, name));
    return item.operator === 'par'
      ? first.flatMap((one) => second.flatMap((other) => shuffles(one, other)))
      : [...first, ...second];
  };
  return design
    .map(ofItem)
    .reduce((words, ends) => [...new Set(words.flatMap((word) => ends.map((end) => word + end)))], ['']);
}

const mostDrawn = (design) =>
  design.reduce((sum, { operator, operands, isLost }) => {
    if (!operator) return sum + Number(isLost);
    const [one, other = 0] = operands.map(mostDrawn);
    return sum + (operator === 'par' ? one + other : Math.max(one, other));
  }, 0);

const matches = (pattern, event) =>
  pattern?.lifeline === event[0] &&
  pattern.verb === { '!': 'sends', '?': 'receives', '.': 'does' }[event[1]] &&
  ['*', event[2]].includes(pattern.label);

function breaks({ form, first, second, without, count }, trace, canEnd) {
  const [as, bs, cs] = [first, second, without].map((pattern) =>
    [...trace.keys()].filter((at) => matches(pattern, trace[at])),
  );
  if (form === 'at-most') return as.length > count;
  if (form === 'before') return bs.some((b) => !as.some((a) => a < b));
  if (form === 'leads-to') return canEnd && as.length > 0 && !bs.some((b) => b > as.at(-1));
  return as.some((a) => !second || bs.some((b) => a < b && !cs.some((c) => a < c && c < b)));
}

const opposite = (event) => `${event[3]}${event[1] === '!' ? '?' : '!'}${event[2]}${event[0]}`;
const without = (list, item) => list.toSpliced(list.indexOf(item), 1);

export function bruteForce(design, { channels, kinds, most = Math.max(1, mostDrawn(design)) }, rule) {
  const words = Object.fromEntries(names.map((name) => [name, wordsOf(design, name)]));
  const drawn = messagesIn(design).flatMap((item) => (item.isLost ? eventsIn([item]) : []));
  const restsOf = (name, history) =>
    words[name].filter((word) => word.startsWith(history)).map((word) => word.slice(history.length));
  const can = (state, event) => restsOf(event[0], state[event[0]]).some((rest) => rest.startsWith(event));
  const isAtEnd = (state, name) => words[name].includes(state[name]);
  const movesOf = (state) => {
    const moves = [];
    const hasFault = state.faults.length < most;
    for (const event of new Set([...eventsIn(design), ...drawn.map(opposite)])) {
      if (!can(state, event)) continue;
      const add = (kind, events = [event]) => moves.push({ kind, events });
      const deliver = (kind, events) => {
        add(kind, events);
        if (hasFault && kinds.includes('duplicate')) add('duplicate', events);
      };
      if (event[1] === '?') {
        const queue = state.waiting.filter((other) => other[0] === event[0] && other[3] === event[3]);
        if (channels === 'async' ? queue.includes(event) : queue[0] === event) deliver('receive', [event]);
        if (state.copies.includes(event)) add('copy');
      } else if (channels !== 'token-ring' || !state.waiting.some((other) => other[3] === event[0])) {
        if (event[1] === '.') add('action');
        else if (channels !== 'sync') add('send');
        else if (can(state, opposite(event))) deliver('rendezvous', [event, opposite(event)]);
        if (event[1] === '!' && hasFault && (kinds.includes('lose') || drawn.includes(event))) add('lose');
      }
    }
    return moves;
  };
  const after = (state, { kind, events }) => {
    const next = { ...state };
    for (const event of events) next[event[0]] += event;
    const byChannel = (one, other) => (one[0] + one[3]).localeCompare(other[0] + other[3]);
    // A lifeline without events has no inbox.
    if (kind === 'send' && words[events[0][3]].some(Boolean))
      next.waiting = [...state.waiting, opposite(events[0])].sort(byChannel);
    if (kind === 'copy') next.copies = without(state.copies, events[0]);
    else if (events[0][1] === '?') next.waiting = without(state.waiting, events[0]);
    if (kind === 'duplicate') next.copies = [...state.copies, events.at(-1)].sort();
    if (kind === 'duplicate' || kind === 'lose') next.faults = [...state.faults, events.at(-1)].sort();
    const isWatched = (event) => [rule.first, rule.second, rule.without].some((pattern) => matches(pattern, event));
    return { ...next, trace: [...state.trace, ...events.filter(isWatched)] };
  };
  const canEnd = (state) =>
    movesOf(state).every(
      ({ kind, events }) =>
        ['lose', 'duplicate', 'copy'].includes(kind) || (kind !== 'receive' && isAtEnd(state, events[0][0])),
    );
  const isBroken = (state) => breaks(rule, state.trace, canEnd(state));
  const start = { A: '', B: '', C: '', waiting: [], copies: [], faults: [], trace: [] };

  let shortest;
  const [stuck, duplicates] = [[], new Map()];
  for (let [length, layer] = [0, [start]]; layer.length > 0; length++) {
    const next = new Map();
    for (const state of layer) {
      if (isBroken(state)) shortest ??= length;
      for (const name of canEnd(state) ? names.filter((name) => !isAtEnd(state, name)) : [])
        stuck.push({ place: name + restsOf(name, state[name]).sort(), faults: state.faults });
      for (const move of movesOf(state)) {
        const [later, taken] = [after(state, move), move.events.at(-1)];
        next.set(JSON.stringify(later), later);
        const isOnly = () =>
          !state[taken[0]].includes(taken) && !restsOf(taken[0], later[taken[0]]).some((rest) => rest.includes(taken));
        if (move.kind === 'duplicate' && !duplicates.has(opposite(taken)) && isOnly())
          duplicates.set(opposite(taken), length + 1);
      }
    }
    layer = [...next.values()];
  }
  const isFewer = (some, all) =>
    some.length < all.length &&
    some.reduce((left, fault) => (left?.includes(fault) ? without(left, fault) : undefined), all);
  const endings = [...new Map(stuck.map((one) => [JSON.stringify(one), one])).values()];
  const blamed = endings.filter(
    (one) => !endings.some(({ place, faults }) => place === one.place && isFewer(faults, one.faults)),
  );
  return {
    /** The moves of a shortest execution that breaks the rule, counted. */
    shortest,
    /** These two go by the message's send. A duplicate has the length of its shortest execution. */
    losses: [...new Set(blamed.flatMap(({ faults }) => faults.filter((fault) => fault[1] === '!')))].sort(),
    duplicates,
    /** What is wrong after some moves, or nothing if one cannot be made. */
    replay(moves) {
      let state = start;
      for (const move of moves) {
        if (!movesOf(state).some(({ kind, events }) => kind === move.kind && String(events) === String(move.events)))
          return undefined;
        state = after(state, move);
      }
      return {
        isBroken: isBroken(state),
        isStuck: canEnd(state) && !names.every((name) => isAtEnd(state, name)),
        faults: state.faults,
      };
    },
  };
}
