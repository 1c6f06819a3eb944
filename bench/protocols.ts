// Behavior protocols of any size, and the same systems in Promela.

interface Term {
  readonly kind: 'event' | 'seq' | 'alt' | 'par' | 'star';
  readonly parts: readonly Term[];
  readonly text: string;
}

type Component = readonly [name: string, threads: readonly Term[]];

const grouped = ({ text, parts }: Term): string => (parts.length > 1 ? `(${text})` : text);
const nary =
  (kind: Term['kind'], sign: string) =>
  (...parts: Term[]): Term =>
    parts.length === 1 ? parts[0] : { kind, parts, text: parts.map(grouped).join(` ${sign} `) || 'NULL' };
const [seq, alt, par] = [nary('seq', ';'), nary('alt', '+'), nary('par', '|')];
const star = (term: Term): Term => ({ kind: 'star', parts: [term], text: `${grouped(term)}*` });
const event = (text: string): Term => ({ kind: 'event', parts: [], text });
const call = (method: string): Term => ({ ...seq(event(`!${method}^`), event(`?${method}$`)), text: `!${method}` });
const serve = (method: string, body?: Term): Term => ({
  ...seq(event(`?${method}^`), body ?? seq(), event(`!${method}$`)),
  text: body ? `?${method}{${body.text}}` : `?${method}`,
});
const range = (count: number): number[] => [...Array(count).keys()];

/** Each gives a list of components, as a name and the operands of its top-level `|`. */
const families = {
  /** 14^n states in independent sessions. The faulty store refuses a ninth write. */
  sessions(count: number, isBad: boolean): Component[] {
    const session = (step: (method: string) => Term): Term =>
      star(seq(step('open'), star(alt(step('read'), step('write'))), step('close')));
    const store = (index: number): Term => {
      const step = (method: string): Term => serve(`d${index}.${method}`);
      const limited = range(8).flatMap(() => [alt(step('write'), seq()), star(step('read'))]);
      return isBad && index === count - 1
        ? star(seq(step('open'), star(step('read')), ...limited, step('close')))
        : session(step);
    };
    return [
      ...range(count).map((index): Component => [`Client${index}`, [session((method) => call(`s${index}.${method}`))]]),
      [
        'Server',
        range(count).map((index) => session((method) => serve(`s${index}.${method}`, call(`d${index}.${method}`)))),
      ],
      ['Store', range(count).map(store)],
    ];
  },
  /** One-place buffers in a ring, half of them full. The faulty last one is once deaf while it passes a token on. */
  ring(count: number, isBad: boolean): Component[] {
    const tokens = count >> 1;
    return range(count).map((index) => {
      const [input, output] = [`r${index}.put`, `r${(index + 1) % count}.put`];
      const hold = seq(par(call(output), event(`?${input}^`)), event(`!${input}$`));
      const relay = star(seq(serve(input), star(hold), call(output)));
      const faulty = alt(seq(), seq(serve(input), ...range(tokens).map(() => hold), call(output), relay));
      return [
        `Node${index}`,
        [index % 2 === 0 && index < 2 * tokens ? star(hold) : isBad && index === count - 1 ? faulty : relay],
      ];
    });
  },
  /** A binary tree of n nodes, each of which asks both children at once before it answers. */
  tree(count: number): Component[] {
    const asking = (index: number): Term[] =>
      [2 * index + 1, 2 * index + 2].filter((child) => child < count).map((child) => call(`n${child}.ask`));
    const bodyOf = (index: number): Term | undefined => (asking(index).length > 0 ? par(...asking(index)) : undefined);
    return range(count).map((index) => [
      `Node${index}`,
      [star(index === 0 ? par(...asking(0)) : serve(`n${index}.ask`, bodyOf(index)))],
    ]);
  },
};

export type ProtocolFamily = keyof typeof families;

export const protocolFamily = (name: ProtocolFamily, size: number, isBad = false): Component[] =>
  families[name](size, isBad);

export const protocolText = (components: readonly Component[]): string =>
  components.map(([name, threads]) => `component ${name} = ${threads.map(grouped).join('\n  | ')}\n`).join('');

const mayEnd = ({ kind, parts }: Term): boolean =>
  kind !== 'event' && (kind === 'star' || (kind === 'alt' ? parts.some(mayEnd) : parts.every(mayEnd)));

/** Each event that a term can begin with, and what is then left. */
function derivatives(term: Term): [word: string, left: Term][] {
  const { kind, parts } = term;
  const then = ([first, ...rest]: readonly Term[]): [string, Term][] =>
    derivatives(first).map(([word, left]) => [word, seq(...[left, ...rest].filter(({ text }) => text !== 'NULL'))]);
  if (kind === 'event') return [[term.text, seq()]];
  if (kind === 'alt') return parts.flatMap(derivatives);
  if (kind === 'star') return then([parts[0], term]);
  if (kind === 'par')
    return parts.flatMap((part, at) =>
      derivatives(part).map(([word, left]): [string, Term] => [word, par(...parts.with(at, left))]),
    );
  return parts.length === 0 ? [] : [...then(parts), ...(mayEnd(parts[0]) ? derivatives(seq(...parts.slice(1))) : [])];
}

/** A thread's minimal automaton, so that Spin has no more states than it must. */
function automaton(term: Term): { isFinal: boolean; next: Map<string, number> }[] {
  const numbers = new Map<string, number>();
  const sets: Term[][] = [];
  const numberOf = (terms: readonly Term[]): number => {
    const byText = new Map(terms.map((one) => [one.text, one]));
    const key = [...byText.keys()].sort().join('\n');
    if (!numbers.has(key)) numbers.set(key, sets.push([...byText.values()]) - 1);
    return numbers.get(key) as number;
  };
  numberOf([term]);
  const rows: [word: string, to: number][][] = [];
  for (const terms of sets) {
    const steps = terms.flatMap(derivatives);
    rows.push(
      [...new Set(steps.map(([word]) => word))]
        .sort()
        .map((word) => [word, numberOf(steps.flatMap(([other, left]) => (other === word ? [left] : [])))]),
    );
  }
  let classes = sets.map((terms) => Number(terms.some(mayEnd)));
  for (let count = 0; count < (count = new Set(classes).size);) {
    const keys = rows.map((row, state) => `${classes[state]} ${row.map(([word, to]) => word + classes[to])}`);
    const kinds = [...new Set(keys)];
    classes = keys.map((key) => kinds.indexOf(key));
  }
  return [...new Set(classes)]
    .map((kind) => classes.indexOf(kind))
    .map((state) => ({
      isFinal: sets[state].some(mayEnd),
      next: new Map(rows[state].map(([word, to]) => [word, classes[to]])),
    }));
}

/** One process with a byte for each thread. A thread's emits share a `d_step`, so that Spin tries few guards. */
export function promela(components: readonly Component[]): string {
  const threads = components.flatMap(([name, terms]) =>
    terms.map((term, index) => ({ name: `${name}_${index}`, states: automaton(term) })),
  );
  const steps = threads.flatMap(({ name, states }) => {
    const emits = states.map(({ next }) => [...next].filter(([word]) => word[0] === '!'));
    return range(Math.max(...emits.map(({ length }) => length))).map((slot) => {
      const cases = emits.flatMap((row, state) => {
        if (!row[slot]) return [];
        const wanted = `?${row[slot][0].slice(1)}`;
        const peer = threads.find((other) => other.states.some(({ next }) => next.has(wanted)));
        if (!peer) throw new Error(`Nobody accepts ${wanted}.`);
        const accepts = peer.states.flatMap(({ next }, from) =>
          next.has(wanted) ? `:: ${peer.name} == ${from} -> ${peer.name} = ${next.get(wanted)}` : [],
        );
        return {
          guard: `${name} == ${state}`,
          body: `${name} = ${row[slot][1]}; if ${accepts.join(' ')} :: else -> assert(false) fi`,
        };
      });
      return `d_step { ${cases.map(({ guard }) => guard).join(' || ')} -> if ${cases.map(({ guard, body }) => `:: ${guard} -> ${body}`).join('\n')} fi }`;
    });
  });
  const finished = threads.map(
    ({ name, states }) =>
      `(${states.flatMap(({ isFinal }, state) => (isFinal ? `${name} == ${state}` : [])).join(' || ')})`,
  );
  return `byte ${threads.map(({ name }) => name)};\nactive proctype all() {\ndo\n${[...steps, finished.join(' && ')].map((step) => `:: ${step}\n`).join('')}od\n}\n`;
}
