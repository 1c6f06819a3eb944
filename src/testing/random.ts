import fc from 'fast-check';

/** Draws choices from a list of numbers, so that fast-check can shrink whatever is built from them. */
export const dice = fc.array(fc.nat(9999), { minLength: 160, maxLength: 160 }).map((numbers) => () => {
  let next = 0;
  const roll = (sides) => numbers[next++ % numbers.length] % sides;
  return Object.assign(roll, { pick: (options) => options[roll(options.length)] });
});

export const lifelineNames = ['A', 'B', 'C', 'D'];

/**
 * The statements of a random chart: slanted, overtaking, self, lost and found messages, actions and coregions,
 * and with `links` shared conditions and general orderings. Its order is acyclic unless `anyOrder` is set.
 */
export function randomChart(roll, { size = 12, links = false, anyOrder = false, prefix = 'm' } = {}) {
  const names = lifelineNames.slice(0, 2 + roll(3));
  const rows = [];
  const inFlight = [];
  const open = new Set();
  const labelled = [];
  const event = (lifeline, text) => {
    const after = links && labelled.length > 0 && roll(5) === 0 ? ` after ${roll.pick(labelled)}` : '';
    labelled.push(`e${prefix}${labelled.length}`);
    rows.push(`${lifeline}: ${links ? `label ${labelled.at(-1)}; ` : ''}${text}${after};`);
  };
  const arrive = (index) => event(...inFlight.splice(index, 1)[0]);
  for (let count = 0, end = 1 + roll(size); count < end; count++) {
    const [from, to, label] = [roll.pick(names), roll.pick(names), `${prefix}${count}`];
    const kind = roll(14);
    if (kind < 8) {
      const ends = [
        [from, `out ${label} to ${to}`],
        [to, `in ${label} from ${from}`],
      ];
      if (anyOrder && roll(4) === 0) ends.reverse();
      event(...ends[0]);
      inFlight.push(ends[1]);
    } else if (kind < 11) {
      rows.push(`${from}: ${open.delete(from) ? 'endconcurrent' : open.add(from) && 'concurrent'};`);
    } else if (kind === 11)
      event(from, roll.pick([`action '${label}'`, `in ${label} from env`, `out ${label} to lost`]));
    else if (links && from !== to && !open.has(from) && !open.has(to)) rows.push(`${from}, ${to}: condition ${label};`);
    while (inFlight.length > 0 && roll(3) > 0) arrive(roll(inFlight.length));
  }
  while (inFlight.length > 0) arrive(roll(inFlight.length));
  return [...rows, ...[...open].map((lifeline) => `${lifeline}: endconcurrent;`)].join('\n');
}

export function randomMessages(roll, label, most = 2, lifelines = 3) {
  return Array.from({ length: roll(most + 1) }, (_, index) => {
    const from = roll(lifelines);
    return `${lifelineNames[from]}>${lifelineNames[(from + 1 + roll(lifelines - 1)) % lifelines]}:${label(index)}`;
  }).join(' ');
}

/** A graph for `graphText`, with cycles unless `acyclic` is set. */
export function randomGraph(
  roll,
  { size = 4, acyclic = false, body = (name) => randomMessages(roll, (index) => `${name}m${index}`) } = {},
) {
  const names = Array.from({ length: 1 + roll(size) }, (_, index) => `N${index}`);
  const targets = (options) => [...new Set([roll.pick(options), roll.pick(options)])].join(' ');
  const nodes = names.map((name, index) => [
    name,
    [body(name.toLowerCase()), targets([...names.slice(acyclic ? index + 1 : 0), 'end'])],
  ]);
  return { initial: roll(3) ? 'N0' : targets(names), ...Object.fromEntries(nodes) };
}

/** A tree of messages and fragments. Every message has a name of its own. */
export function randomProgram(roll, operators = ['alt', 'opt', 'loop', 'par', 'break'], depth = 2) {
  let count = 0;
  const sequence = (level) =>
    Array.from({ length: 1 + roll(3) }, () => {
      if (level === 0 || count > 7 || roll(2)) {
        const from = roll(3);
        return { from: lifelineNames[from], to: lifelineNames[(from + 1 + roll(2)) % 3], label: `m${count++}` };
      }
      const operator = roll.pick(operators);
      const operands = Array.from({ length: operator === 'alt' || operator === 'par' ? 2 : 1 }, () =>
        sequence(level - 1),
      );
      return { operator, operands };
    });
  return sequence(depth);
}

export const programText = (program, bounds = () => '') =>
  program
    .map(({ operator, operands, from, to, label }) => {
      if (!operator) return `${from}>${to}:${label}`;
      const word = operator === 'break' ? 'exc' : operator;
      const inner = operands.map((operand) => programText(operand, bounds)).join(`\n${word};\n`);
      return `A, B, C: ${word}${operator === 'loop' ? bounds() : ''} begin;\n${inner}\n${word} end;`;
    })
    .join('\n');

/** The same behaviour as a graph, with a node for each message and each choice. It has no `par`. */
export function programGraph(program) {
  const nodes = {};
  const add = (body, next) => {
    const name = `N${Object.keys(nodes).length}`;
    nodes[name] = [body, next];
    return name;
  };
  const wire = (items, after, escape) =>
    items.reduceRight((next, { operator, operands, from, to, label }) => {
      if (!operator) return add(`${from}>${to}:${label}`, next);
      if (operator === 'break') return add(null, `${wire(operands[0], escape, escape)} ${next}`);
      if (operator !== 'loop')
        return add(
          null,
          [...operands.map((operand) => wire(operand, next, escape)), ...(operator === 'opt' ? [next] : [])].join(' '),
        );
      const again = add(null, '');
      const head = wire(operands[0], again, next);
      nodes[again][1] = `${head} ${next}`;
      return head;
    }, after);
  return { initial: wire(program, 'end', 'end'), ...nodes };
}
