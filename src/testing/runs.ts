import { rowsOf } from '../model/rows';

// The papers' definitions, taken literally: list the runs, and close each one's order transitively.

/** A run is a list of `{ chart, item }` and `{ parallel: runs }`. Loops go round at most `rounds` times. */
export function runsOfChart(chart, rounds = 2) {
  const then = (firsts, seconds) =>
    firsts.flatMap((first) =>
      first.broken ? [first] : seconds.map((second) => ({ run: [...first.run, ...second.run], broken: second.broken })),
    );
  const nothing = [{ run: [] }];
  const ofItems = (items) => items.reduce((runs, item) => then(runs, ofItem(item)), nothing);
  const ofItem = (item) => {
    if (item.kind !== 'fragment') return [{ run: [{ chart, item }] }];
    const operands = item.operands.map(({ items }) => ofItems(items));
    if (item.operator === 'seq') return operands.reduce(then);
    if (item.operator === 'alt') return operands.flat();
    if (item.operator === 'opt') return [...operands[0], ...nothing];
    if (item.operator === 'break') return [...operands[0].map(({ run }) => ({ run, broken: true })), ...nothing];
    if (item.operator === 'par')
      return operands
        .reduce((all, runs) => all.flatMap((earlier) => runs.map(({ run }) => [...earlier, run])), [[]])
        .map((parallel) => ({ run: [{ parallel }] }));
    const min = Number(item.bounds?.min ?? 1);
    const max = item.bounds && item.bounds.max !== 'inf' ? Number(item.bounds.max) : Math.max(min, rounds);
    const all = min === 0 ? [...nothing] : [];
    for (let [round, runs] = [1, operands[0]]; round <= max; round++) {
      all.push(...runs.filter(({ broken }) => broken || round >= min).map(({ run }) => ({ run })));
      if (all.length > 3000) throw new RangeError('too many runs');
      if (round < max)
        runs = then(
          runs.filter(({ broken }) => !broken),
          operands[0],
        );
    }
    return all;
  };
  return ofItems(chart.items).map(({ run }) => run);
}

/** Every path of at most `length` nodes from a node. */
export function pathsFrom(graph, start, length, simple = false) {
  const paths = [[start]];
  for (const path of paths) {
    for (const { to } of path.length < length ? path.at(-1).next : []) {
      const next = graph.nodes.find(({ id }) => id === to);
      if (!simple || !path.slice(1).includes(next)) paths.push([...path, next]);
    }
  }
  return paths;
}

export const runOfPath = (document, path) =>
  path.flatMap(({ expression }) => {
    const chart = document.diagrams.find(({ name }) => name === expression?.name);
    return chart ? chart.items.map((item) => ({ chart, item })) : [];
  });

export function closeOver(size, edges) {
  const less = Array.from({ length: size }, () => new Array(size).fill(false));
  for (const [from, to] of edges) less[from][to] = true;
  for (let via = 0; via < size; via++) {
    for (let from = 0; from < size; from++)
      if (less[from][via]) for (let to = 0; to < size; to++) less[from][to] ||= less[via][to];
  }
  return less;
}

/** A run's events, with the edges of its lifelines, messages, and links (conditions and orderings). */
export function orderOf(run) {
  const events = [];
  const edges = { lifelines: [], messages: [], links: [] };
  const latest = new Map();
  const waiting = new Map();
  const walk = (entries, past) => {
    const coregions = new Map();
    for (const { chart, item, parallel } of entries) {
      if (parallel) {
        const ends = parallel.map((operand) => walk(operand, new Map(past)));
        for (const end of ends)
          for (const [name, indexes] of end) past.set(name, [...new Set([...(past.get(name) ?? []), ...indexes])]);
        continue;
      }
      const nameOf = (id) => chart.lifelines.find((lifeline) => lifeline.id === id).name;
      const add = (lifeline, fields) => {
        const index =
          events.push({
            id: item.id,
            index: events.length,
            lifeline,
            label: item.label,
            coregion: coregions.get(lifeline),
            ...fields,
          }) - 1;
        for (const earlier of coregions.get(lifeline)?.past ?? past.get(lifeline) ?? [])
          edges.lifelines.push([earlier, index]);
        past.set(lifeline, [...(past.get(lifeline) ?? []), index]);
        return events[index];
      };
      if (item.kind === 'condition') {
        const [arrivals, departures] = [0, 1].map(() =>
          item.lifelines.map((id) => add(nameOf(id), { kind: 'mark' }).index),
        );
        for (const from of arrivals) for (const to of departures) edges.links.push([from, to, item.id]);
      } else if (item.kind === 'coregion')
        coregions.set(nameOf(item.lifeline), { id: item.id, past: past.get(nameOf(item.lifeline)) ?? [] });
      else if (item.kind === 'coregion-end') coregions.delete(nameOf(item.lifeline));
      else if (item.kind !== 'note') {
        const lane = rowsOf(chart).filter((row) => row.lifeline === item.lifeline);
        const neighbour = lane[lane.indexOf(item) + (item.kind === 'send' ? 1 : -1)];
        const immediate = item.partner !== undefined && neighbour?.id === item.partner;
        if (immediate && item.kind === 'receive') latest.set(item.id, latest.get(item.partner));
        else {
          const event = add(nameOf(item.lifeline), {
            kind: immediate || !['send', 'receive'].includes(item.kind) ? 'action' : item.kind,
          });
          latest.set(item.id, event);
          const other = waiting.get(item.partner);
          if (other) {
            [event.other, other.other] = [other, event];
            edges.messages.push(item.kind === 'send' ? [event.index, other.index] : [other.index, event.index]);
            waiting.delete(item.partner);
          } else if (!immediate && item.partner !== undefined) waiting.set(item.id, event);
        }
      }
    }
    return past;
  };
  walk(run, new Map());
  for (const { id, from, to } of new Set(run.flatMap(({ chart }) => chart?.orderings ?? []))) {
    if (latest.get(from) !== latest.get(to)) edges.links.push([latest.get(from).index, latest.get(to).index, id]);
  }
  const less = closeOver(events.length, Object.values(edges).flat());
  return {
    events: events.filter(({ kind }) => kind !== 'mark'),
    all: events,
    edges,
    less,
    precedes: (one, other) => less[one.index][other.index],
  };
}

/** Baker's blocking conditions on one lifeline, with the excuses of FIFO channels. */
export function racesIn({ events, precedes }, channels) {
  return events.flatMap((receive) => {
    const send = receive.kind === 'receive' && receive.other;
    if (!send) return [];
    const excused = (event) =>
      channels === 'fifo' &&
      event.kind === 'receive' &&
      event.other?.lifeline === send.lifeline &&
      precedes(event.other, send);
    const rivals = events.filter(
      (event) =>
        event.lifeline === receive.lifeline && precedes(event, receive) && event !== send && !precedes(event, send),
    );
    return rivals
      .filter((event) => !excused(event))
      .map((event) => ({
        event,
        receive,
        resolvable: events.some(
          (cause) => precedes(cause, event) && (precedes(cause, send) || cause.lifeline === send.lifeline),
        ),
      }));
  });
}

/** The lifelines that each lifeline's messages reach, itself included. */
export function reachIn({ events }, names) {
  const sends = events.filter(({ kind, other }) => kind === 'send' && other);
  const less = closeOver(
    names.length,
    sends.map((send) => [names.indexOf(send.lifeline), names.indexOf(send.other.lifeline)]),
  );
  return { sends, reaches: (from, to) => from === to || less[names.indexOf(from)][names.indexOf(to)] };
}
